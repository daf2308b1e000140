#pragma once

#include "runtime/settings/Effects.h"
#include "runtime/view/View.h"

namespace jibarm {

/// Moves, turns and zooms the view by `scale` times the offset. `given` is the frame for OffsetSpace::Given.
void applyOffset(View &view, const ViewOffset &offset, double scale = 1, OffsetSpace space = OffsetSpace::Camera,
                 const Vec3 &given = {});

/// What applyOffset() needs to turn one view into the other.
ViewOffset offsetBetween(const View &from, const View &to);

} // namespace jibarm
