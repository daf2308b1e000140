#pragma once

#include "editor/document/Edit.h"
#include "runtime/takes/Take.h"

namespace jibarm {

/// A take that does nothing but play one sequence from end to end, which is how the editor shows and scrubs it.
struct Rehearsal
{
    /// How long play shows before the first shot.
    static constexpr double lead = 0.5;

    AssetId sequence = AssetId::None;
    Take start; ///< Where the character stands.
    LineSide side = LineSide::Auto;

    void moveTo(const Vec3 &feet);
    /// A held shot goes on when its duration is up, and a loop is played once.
    Json takeFields(const Sequence &settings) const;
};

/// A sequence whose roles this mode can be shown with; null when it needs none, or there is none.
const Sequence *sequenceForShowing(const CameraSet &cameras, int mode);

} // namespace jibarm
