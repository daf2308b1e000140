#pragma once

#include "runtime/math/Rotation.h"

namespace jibarm {

/// The fraction of a gap that exponential decay at `speed` per second closes in `dt`.
inline double decayFraction(double speed, double dt)
{
    return -std::expm1(-speed * dt);
}

/// Moves `x` after a goal that went from `previousGoal` to `goal` during the step. It is exact for a goal that moves
/// steadily, so the trail is the same at any frame rate. A speed that is not positive means no lag.
double follow(double x, double previousGoal, double goal, double speed, double dt);
Rotation follow(const Rotation &x, const Rotation &previousGoal, const Rotation &goal, double speed, double dt);
/// The same by the shortest turn, which holds in any attitude but may tilt the horizon.
Rotation followTurn(const Rotation &x, const Rotation &previousGoal, const Rotation &goal, double speed, double dt);
/// Follows each axis of a frame at its own speed.
Vec3 follow(const Vec3 &x, const Vec3 &previousGoal, const Vec3 &goal, const Vec3 &speeds, const Axes &frame,
            double dt);

/// A critically damped spring's exact step.
template <typename T>
void dampedStep(T &value, T &speed, const T &goal, double rate, double dt)
{
    const T gap = value - goal;
    const T push = (speed + gap * rate) * dt;
    const double decay = std::exp(-rate * dt);
    value = goal + (gap + push) * decay;
    speed = (speed - push * rate) * decay;
}

/// Moves linearly to each new goal, taking 1 / rate seconds however far it is.
struct Ramp
{
    void snap(double to) { *this = {to, to}; }
    double update(double to, double rate, double dt);

    double start = 0;
    double goal = 0;
    double progress = 1;
};

} // namespace jibarm
