#include "runtime/math/Follow.h"

namespace jibarm {

namespace {

/// One step of follow(), for a speed and a time that are both positive.
class FollowStep
{
public:
    FollowStep(double speed, double dt) : m_closed(decayFraction(speed, dt)), m_meanOpen(m_closed / (speed * dt)) {}

    double operator()(double x, double previousGoal, double goal) const
    {
        return goal + (x - previousGoal) * (1 - m_closed) - (goal - previousGoal) * m_meanOpen;
    }

private:
    double m_closed;
    double m_meanOpen;
};

} // namespace

double follow(double x, double previousGoal, double goal, double speed, double dt)
{
    if (speed <= 0)
        return goal;
    if (speed * dt <= 0)
        return x;
    return x == goal && previousGoal == goal ? goal : FollowStep(speed, dt)(x, previousGoal, goal);
}

Rotation follow(const Rotation &x, const Rotation &previousGoal, const Rotation &goal, double speed, double dt)
{
    if (speed <= 0)
        return wrapped(goal);
    const Rotation trail = wrapped(x - previousGoal);
    if (speed * dt <= 0)
        return wrapped(previousGoal + trail);
    const Rotation turn = wrapped(goal - previousGoal);
    const FollowStep step(speed, dt);
    return wrapped(previousGoal + Rotation{step(trail.pitch, 0, turn.pitch), step(trail.yaw, 0, turn.yaw),
                                           step(trail.roll, 0, turn.roll)});
}

Vec3 follow(const Vec3 &x, const Vec3 &previousGoal, const Vec3 &goal, const Vec3 &speeds, double yaw, double dt)
{
    if (speeds == Vec3(0))
        return goal;
    const Axes frame = axesOf({0, yaw, 0});
    Vec3 trail = frame.toLocal(x - goal);
    const Vec3 previous = frame.toLocal(previousGoal - goal);
    for (int axis = 0; axis < 3; ++axis)
        trail[axis] = follow(trail[axis], previous[axis], 0, speeds[axis], dt);
    return goal + frame.toWorld(trail);
}

void Ramp::snap(double goal)
{
    m_start = m_goal = goal;
    m_progress = 1;
}

double Ramp::update(double goal, double rate, double dt)
{
    if (goal != m_goal) {
        m_start = lerp(m_start, m_goal, m_progress);
        m_goal = goal;
        m_progress = 0;
    }
    m_progress = rate > 0 ? std::min(1.0, m_progress + rate * dt) : 1;
    return lerp(m_start, m_goal, m_progress);
}

} // namespace jibarm
