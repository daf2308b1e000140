#include "runtime/modes/Upright.h"

#include "runtime/math/Follow.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

constexpr double fastestSteady = radians(180);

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
    // What goes on from the last step is steady, and only the rest is eased.
    const double expected = glm::dot(limited(m_goalRate, fastestSteady) * dt, turn);
    const double steady = saturate(expected / std::max(glm::dot(turn, turn), 1e-30));
    if (dt > 1e-9)
        m_goalRate = turn / dt;
    if (m_shown == m_goal && m_trailRate == Vec3(0))
        return;

    Vec3 trail = turnBetween(m_goal.axes, turned(m_shown.axes, turn * steady));
    dampedStep(trail, m_trailRate, Vec3(0), speed, dt);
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
