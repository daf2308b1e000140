#pragma once

#include "runtime/fields/Shape.h"
#include "runtime/framing/Staging.h"
#include "runtime/modes/Roles.h"

namespace jibarm {

struct ViewedShot
{
    Json stage;
    bool isAcrossLine = false; ///< From the side that the sequence keeps to.
};

/// The stage that shows the roles as this view does; none when it shows no role's head. `side` is the sequence's.
/// With `mayCross`, a view from across the line is told as from that side, and otherwise by an angle below 0.
std::optional<ViewedShot> shotFromView(const View &view, double screenAspect, std::span<const Roles::Actor> roles,
                                       const Vec3 &side, bool mayCross);

} // namespace jibarm
