#pragma once

#include "runtime/collision/Probe.h"

namespace jibarm {

struct Slid
{
    Vec3 position;
    std::optional<Hit> contact; ///< The first surface that changed the move.
    bool wasPushed = false;
};

/// Moves a sphere toward `to` in `dt`. It brakes ahead of surfaces and slides along them, and crosses none. One that
/// has moved into the sphere pushes it out.
Slid slide(Probe &probe, const Vec3 &from, const Vec3 &to, double radius, double dt);

} // namespace jibarm
