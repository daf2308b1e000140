#include "runtime/framing/Twist.h"

#include "runtime/math/Follow.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

/// Degrees a second: a spin that passes as it is, and the fastest that the rest is given back.
constexpr double freeSpin = 40;
constexpr double fastestUnwinding = 110;
constexpr double unwindingRate = 5;

} // namespace

Rotation Twist::update(const Rotation &level, const Vec3 &way, const Rotation &arm, bool orbits, double dt)
{
    const bool begins = !m_level;
    const Rotation before = std::exchange(m_level, level).value_or(Rotation{level.pitch, arm.yaw, level.roll});
    const Rotation armTurn = wrapped(arm - std::exchange(m_arm, arm));
    const Rotation orbit = orbits && !begins ? armTurn : Rotation();
    const Vec3 line = unitOr(way, axesOf(level).forward);
    const double steepness = std::max({std::abs(headingOf(line).pitch), std::abs(level.pitch), std::abs(before.pitch)});
    // Right at the pole no way is up, so the picture stays as it lies.
    const double hurry = 1 - glm::smoothstep(70.0, 82.0, steepness);
    if (const double share = begins ? 1 - hurry : glm::smoothstep(50.0, 70.0, steepness);
        share > 0 && before != level) {
        // What is left of the turn once the line itself has been swung to its new place.
        const Axes from = axesOf(before + Rotation{0, orbit.yaw, orbit.roll});
        const Axes to = axesOf(level);
        const Axes swung = turned(from, swingBetween(from.toWorld(to.toLocal(line)), line, from.up));
        const double spin = degrees(glm::dot(turnBetween(swung, to), line));
        m_angle = wrapAngle(m_angle - (spin - std::clamp(spin, -freeSpin * hurry * dt, freeSpin * hurry * dt)) * share);
    }
    if (std::abs(m_angle) + std::abs(m_rate) < 1e-4) {
        m_angle = m_rate = 0;
        return level;
    }
    const double start = m_angle;
    dampedStep(m_angle, m_rate, 0.0, unwindingRate, hurry * dt);
    m_angle = std::clamp(m_angle, start - fastestUnwinding * hurry * dt, start + fastestUnwinding * hurry * dt);
    m_rate = std::clamp(m_rate, -fastestUnwinding, fastestUnwinding);
    return rotationOf(turned(axesOf(level), line * radians(m_angle)));
}

void Twist::carry(const Displacement &displacement)
{
    m_arm = displacement.apply(m_arm);
    if (m_level)
        m_level = displacement.apply(*m_level);
}

void Twist::keep(Archive &archive)
{
    archive.keep("rotation", m_level);
    archive.keep("arm", m_arm);
    archive.keep("angle", m_angle);
    archive.keep("rate", m_rate);
}

} // namespace jibarm
