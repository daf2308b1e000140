#include "runtime/math/Follow.h"

namespace jibarm {

double follow(double x, double previousGoal, double goal, double speed, double dt)
{
    if (speed <= 0)
        return goal;
    if (speed * dt <= 0)
        return x;
    const double closed = decayFraction(speed, dt);
    return goal + (x - previousGoal) * (1 - closed) - (goal - previousGoal) * (closed / (speed * dt));
}

Rotation follow(const Rotation &x, const Rotation &previousGoal, const Rotation &goal, double speed, double dt)
{
    if (speed <= 0)
        return wrapped(goal);
    const Rotation trail = wrapped(x - previousGoal);
    const Rotation turn = wrapped(goal - previousGoal);
    return wrapped(previousGoal + Rotation{follow(trail.pitch, 0, turn.pitch, speed, dt),
                                           follow(trail.yaw, 0, turn.yaw, speed, dt),
                                           follow(trail.roll, 0, turn.roll, speed, dt)});
}

Rotation followTurn(const Rotation &x, const Rotation &previousGoal, const Rotation &goal, double speed, double dt)
{
    if (speed <= 0)
        return wrapped(goal);
    const Axes end = axesOf(goal);
    Vec3 trail = turnBetween(end, axesOf(x));
    const Vec3 previous = turnBetween(end, axesOf(previousGoal));
    for (int axis = 0; axis < 3; ++axis)
        trail[axis] = follow(trail[axis], previous[axis], 0, speed, dt);
    return rotationOf(turned(end, trail));
}

Vec3 follow(const Vec3 &x, const Vec3 &previousGoal, const Vec3 &goal, const Vec3 &speeds, const Axes &frame, double dt)
{
    Vec3 trail = frame.toLocal(x - goal);
    const Vec3 previous = frame.toLocal(previousGoal - goal);
    for (int axis = 0; axis < 3; ++axis)
        trail[axis] = follow(trail[axis], previous[axis], 0, speeds[axis], dt);
    return goal + frame.toWorld(trail);
}

double Ramp::update(double to, double rate, double dt)
{
    if (to != goal)
        *this = {lerp(start, goal, progress), to, 0};
    progress = rate > 0 ? std::min(1.0, progress + rate * dt) : 1;
    return lerp(start, goal, progress);
}

} // namespace jibarm
