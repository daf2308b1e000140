#include "runtime/director/Fading.h"

#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

/// From the capsule's surface.
constexpr double goneAt = 5;
constexpr double subjectFadeTime = 0.15;
constexpr double occluderFadeTime = 0.25;

double approach(double value, double goal, double step)
{
    return std::clamp(goal, value - step, value + step);
}

} // namespace

void Fading::fadeSubject(const SubjectBody &body, const Vec3 &eye, bool hides, double dt)
{
    const double goal = hides ? 0 : glm::smoothstep(goneAt, wholeAt, body.distanceTo(eye));
    m_subjectOpacity = approach(m_subjectOpacity, goal, dt / subjectFadeTime);
}

void Fading::lookAway()
{
    for (Occluder &occluder : m_occluders)
        occluder.hides = false;
}

void Fading::look(Probe &probe, const Vec3 &eye)
{
    lookAway();
    const SubjectBody &body = probe.body();
    for (const ObjectId object : probe.objectsBetween(eye, body.position + body.spine())) {
        if (Occluder *known = m_occluders.find([&](const Occluder &other) { return other.object == object; }))
            known->hides = true;
        else
            m_occluders.append({object});
    }
}

void Fading::fadeOccluders(double dt)
{
    for (Occluder &occluder : m_occluders)
        occluder.opacity = approach(occluder.opacity, occluder.hides ? 0 : 1, dt / occluderFadeTime);
    m_occluders.removeIf([](const Occluder &occluder) { return !occluder.hides && occluder.opacity == 1; });
}

void Fading::keep(Archive &archive)
{
    // An object's number means nothing in a replay, so the occluders are found again.
    archive.keep("subjectOpacity", m_subjectOpacity, 0.0, 1.0);
}

} // namespace jibarm
