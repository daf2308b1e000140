#include "runtime/collision/Chase.h"

#include "runtime/collision/Tether.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

constexpr double chaseSpeed = 750;
constexpr double chaseAcceleration = 15000;
/// It goes on for this long once the subject is back in sight, or the same edge would hide it again.
constexpr double followThrough = 0.1;
constexpr double edgeGap = 4;
constexpr double reached = 20;

} // namespace

std::optional<Hit> Chase::look(Probe &probe, const Vec3 &eye, const Vec3 &anchor)
{
    std::optional<Hit> hit = probe.sweep(eye, anchor, 0, solids);
    m_hidden = hit ? m_hidden + Ticks::step : 0;
    if (hit)
        return hit;
    m_timeLeft = std::max(0.0, m_timeLeft - Ticks::step);
    m_seenFrom = eye;
    m_seenAt = anchor;
    m_knowsCorner = false;
    if (!isOn() || !m_corner || glm::dot(*m_corner - eye, anchor - eye) <= 0 || glm::distance(eye, *m_corner) < reached)
        m_corner.reset();
    m_goal = m_corner.value_or(anchor);
    m_stopsAtGoal = !m_corner;
    return hit;
}

void Chase::pursue(Probe &probe, const Hit &hit, const Vec3 &eye, const Vec3 &anchor, double radius)
{
    m_timeLeft = followThrough;
    if (!std::exchange(m_knowsCorner, true)) {
        // The edge is near the last line of sight, and the way around it is on that side.
        const Vec3 nearest = nearestOnSegment(hit.center, m_seenFrom, m_seenAt);
        const std::optional<Hit> edge = probe.sweep(m_seenFrom, m_seenAt, radius, solids);
        const Vec3 line = unitOr(m_seenAt - m_seenFrom, {});
        const Vec3 away = edge && !edge->beganInside && edge->knowsNormal ? edge->normal : nearest - hit.center;
        m_corner = nearest + unitOr(away - line * glm::dot(away, line), {}) * (radius + skin + edgeGap);
    }
    if (m_corner && glm::distance(eye, *m_corner) < reached)
        m_corner.reset();
    if (!m_corner && glm::distance(eye, m_seenAt) < 2 * reached) {
        m_seenFrom = std::exchange(m_seenAt, anchor);
        m_knowsCorner = false;
    }

    // It heads only for what it can see, since sliding toward anything else may lead deeper behind the wall.
    const auto sees = [&](const Vec3 &point) { return !probe.sweep(eye, point, 0, solids); };
    const bool seesCorner = m_corner && sees(*m_corner);
    const bool isCornerAhead = seesCorner && glm::dot(*m_corner - eye, m_seenAt - eye) > 0;
    m_stopsAtGoal = !isCornerAhead && sees(m_seenAt);
    if (m_stopsAtGoal) {
        m_corner.reset();
        m_goal = m_seenAt;
    } else if (seesCorner) {
        m_goal = *m_corner;
    } else {
        const Vec3 onLine = nearestOnSegment(eye, m_seenFrom, m_seenAt);
        m_goal = sees(onLine) ? onLine : m_seenFrom;
    }
}

Vec3 Chase::steer(const Vec3 &eye, const Vec3 &velocity, double subjectSpeed, double dt) const
{
    constexpr double sprint = 650;
    constexpr double arrivalRate = 8;
    const double fastest = chaseSpeed + std::max(0.0, subjectSpeed - sprint);
    const double speed = m_stopsAtGoal ? std::min(fastest, glm::distance(eye, m_goal) * arrivalRate) : fastest;
    const Vec3 slowed = limited(velocity, fastest);
    return slowed + limited(unitOr(m_goal - eye, {}) * speed - slowed, chaseAcceleration * fastest / chaseSpeed * dt);
}

void Chase::carry(const Displacement &displacement)
{
    for (Vec3 *point : {&m_seenFrom, &m_seenAt, &m_goal})
        *point = displacement.apply(*point);
    if (m_corner)
        m_corner = displacement.apply(*m_corner);
}

void Chase::keep(Archive &archive)
{
    archive.keep("hidden", m_hidden);
    archive.keep("timeLeft", m_timeLeft, 0.0, 1.0);
    archive.keep("seenFrom", m_seenFrom);
    archive.keep("seenAt", m_seenAt);
    archive.keep("knowsCorner", m_knowsCorner);
    archive.keep("corner", m_corner);
    archive.keep("goal", m_goal);
    archive.keep("stopsAtGoal", m_stopsAtGoal);
}

} // namespace jibarm
