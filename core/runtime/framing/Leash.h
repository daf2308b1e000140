#pragma once

#include "runtime/math/Vector.h"

namespace jibarm {

/// How far something may stray to each side along one axis. Each zone is (lowest, highest), and holds the one before.
struct Leash
{
    Vec2 dead{};
    Vec2 soft{};
    Vec2 hard{};

    /// How far it has strayed after a step in which it moved steadily by `drift`. A speed of 0 is no lag.
    double strayAfter(double stray, double drift, double speed, double dt) const;
};

} // namespace jibarm
