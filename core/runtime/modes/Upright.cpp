#include "runtime/modes/Upright.h"

#include "runtime/math/Follow.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

/// How fast a turn that goes on comes to count as steady.
constexpr double steadying = radians(360);

} // namespace

void Upright::arrive(const Vec3 &up)
{
    const Vec3 unit = unitOr(up, m_goal.up());
    m_shown = m_goal = unit == worldUp ? Horizon() : m_goal.carriedTo(unit);
    m_goalRate = m_trailRate = {};
}

void Upright::update(const Vec3 &up, double yaw, double speed, double dt)
{
    const Horizon before = std::exchange(m_goal, m_goal.carriedTo(unitOr(up, m_goal.up()), yaw));
    const Vec3 turn = before == m_goal ? Vec3() : turnBetween(before.axes, m_goal.axes);
    // Only what goes on from the last step passes as it is, and the rest is eased.
    const Vec3 axis = unitOr(turn, {});
    const double rate = dt > 1e-9 ? glm::length(turn) / dt : 0;
    const double carried = std::clamp(glm::dot(m_goalRate, axis), 0.0, rate);
    const double reached = std::min(rate, carried + steadying * dt);
    const double steady = reached * dt - (reached - carried) * (reached - carried) / (2 * steadying);
    if (dt > 1e-9)
        m_goalRate = axis * reached;
    if (m_shown == m_goal && m_trailRate == Vec3(0))
        return;

    // The rest came, on average, in the middle of the step.
    Vec3 trail = turnBetween(before.axes, m_shown.axes);
    dampedStep(trail, m_trailRate, Vec3(0), speed, dt / 2);
    trail = turnBetween(m_goal.axes, turned(turned(before.axes, trail), axis * steady));
    dampedStep(trail, m_trailRate, Vec3(0), speed, dt / 2);
    const bool hasArrived = speed <= 0 || glm::length(trail) + glm::length(m_trailRate) < 1e-7;
    m_shown = hasArrived ? m_goal : Horizon{turned(m_goal.axes, trail)};
    m_trailRate = hasArrived ? Vec3() : m_trailRate;
}

void Upright::keep(Archive &archive)
{
    archive.keep("goal", m_goal);
    archive.keep("shown", m_shown);
    archive.keep("goalRate", m_goalRate);
    archive.keep("trailRate", m_trailRate);
}

} // namespace jibarm
