#pragma once

#include "world/character/Mover.h"

namespace jibarm {

/// A climb onto a ledge: up, then over. The capsule is free of geometry all along it.
struct Mantle
{
    Vec3 start{};
    Vec3 corner{};
    Vec3 end{};
    bool high = false;

    Vec3 feetAt(double progress) const;
};

/// The climb onto a ledge just ahead in a level direction, if it is within reach and the capsule fits on top.
std::optional<Mantle> findMantle(const Mover &mover, const Body &body, const Vec3 &direction);

} // namespace jibarm
