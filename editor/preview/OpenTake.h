#pragma once

#include "editor/document/Document.h"
#include "editor/preview/Rehearsal.h"

namespace jibarm {

/// The take that the preview plays, as it last compiled.
struct OpenTake
{
    AssetId asset = AssetId::None; ///< None while it is unsaved.
    Asset source;
    Take take;
    std::optional<double> soughtTime; ///< Where to go once it has been replayed.
    double owed = 0;                  ///< How far the clock is past the recorded frame that is shown.

    std::optional<Rehearsal> rehearsal; ///< What an unsaved one is made from.

    /// False when the take is gone, or is unsaved and no longer fits the project.
    bool follow(const Document &document);
};

/// A take that is in no file.
Asset looseTake(const std::string &id, const Json &fields);
/// None, with the first error, when the take does not fit these names.
std::optional<Take> checkedTake(const Asset &asset, const Symbols &symbols, QString &problem);

} // namespace jibarm
