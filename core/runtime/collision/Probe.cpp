#include "runtime/collision/Probe.h"

#include "runtime/collision/Blockers.h"
#include "runtime/support/Text.h"

namespace jibarm {

Probe::Probe(const Surroundings &surroundings, const Subject &subject)
    : m_surroundings(&surroundings), m_collision(surroundings.collision),
      m_body(subject.protectedBody ? *subject.protectedBody : subject)
{
    for (const std::optional<ObjectId> &own : {subject.object, m_body.object}) {
        if (own && surroundings.isGames)
            m_skipped[m_alwaysSkipped++] = *own;
    }
}

Probe Probe::around(const SubjectBody &body, const SubjectBody *partner) const
{
    Subject pair{partner ? *partner : SubjectBody()};
    pair.protectedBody = body;
    return {*m_surroundings, pair};
}

bool Probe::isIgnored(ObjectId object) const
{
    const std::vector<std::string> *patterns = m_surroundings->ignored.get();
    return patterns && std::any_of(patterns->begin(), patterns->end(), [&](const std::string &pattern) {
               return matchesPattern(pattern, m_collision->objectName(object));
           });
}

std::optional<Hit> Probe::sweep(const Vec3 &from, const Vec3 &to, double radius, CollisionFilter filter)
{
    std::optional<Hit> first = sweepHost(from, to, radius, filter);
    const LevelLayout *level = filter.world && m_collision ? m_surroundings->blockers : nullptr;
    for (size_t i = 0; level && i < level->zones.size(); ++i) {
        const Zone &zone = level->zones[i].value;
        // The subject may walk into one, and its camera must then follow.
        if (!zone.blocks || glm::distance(zone.nearestTo(m_body.position), m_body.position) < m_body.radius / 2)
            continue;
        const std::optional<Hit> hit = sweepBlocker(zone, from, to, radius);
        if (hit && (!first || hit->fraction < first->fraction) && !isInFront(hit->center)) {
            first = hit;
            first->object = firstBlockerId + i;
        }
    }
    return first;
}

bool Probe::isInFront(const Vec3 &point) const
{
    const Horizon horizon = Horizon().carriedTo(m_body.up);
    return glm::dot(horizon.axesOf({0, horizon.toLocal(m_body.rotation).yaw, 0}).forward, point - m_body.position) > 0;
}

std::optional<Hit> Probe::sweepHost(const Vec3 &from, const Vec3 &to, double radius, CollisionFilter filter)
{
    filter.skipped = {m_skipped.data(), m_alwaysSkipped};
    while (m_collision) {
        std::optional<Hit> hit = m_collision->sweep(from, to, radius, filter);
        if (!hit || !std::isfinite(hit->fraction))
            break;
        hit->fraction = saturate(hit->fraction);
        if (skipIfPassable(*hit, hit->center, filter))
            continue;
        if (radius > 0 && hit->knowsNormal)
            sharpen(*hit, from, to, radius, filter);
        return hit;
    }
    return std::nullopt;
}

void Probe::sharpen(Hit &hit, const Vec3 &from, const Vec3 &to, double radius, const CollisionFilter &filter) const
{
    const double length = glm::distance(from, to);
    const double steepness = length > 0 ? glm::dot(from - to, hit.normal) / length : 0;
    if (steepness <= 0)
        return;
    // It follows the point of the sphere that touches, a hair deeper so that it cannot miss an edge.
    constexpr double hair = 0.01;
    const Vec3 touching = -hit.normal * (radius + hair);
    const double first = saturate(hit.fraction - (skin + 1) / length);
    const double last = hit.fraction + (skin + 1) / length;
    const auto exact = m_collision->sweep(lerp(from, to, first) + touching, lerp(from, to, last) + touching, 0, filter);
    if (!exact || exact->beganInside || !std::isfinite(exact->fraction))
        return;
    const double fraction = lerp(first, last, exact->fraction) + hair / steepness / length;
    if (std::abs(fraction - hit.fraction) * length > 0.1 + 4 * hair / steepness) {
        hit.fraction = saturate(fraction);
        hit.center = lerp(from, to, hit.fraction);
        hit.beganInside = hit.fraction == 0;
    }
}

std::optional<Hit> Probe::sweepOrRay(const Vec3 &from, const Vec3 &to, double radius, CollisionFilter filter)
{
    const std::optional<Hit> hit = sweep(from, to, radius, filter);
    return hit && hit->beganInside && radius > 0 ? sweep(from, to, 0, filter) : hit;
}

std::span<const ObjectId> Probe::objectsBetween(const Vec3 &from, const Vec3 &to)
{
    constexpr size_t most = 8;
    size_t count = m_alwaysSkipped;
    size_t unseen = count;
    while (m_collision && count < m_alwaysSkipped + most) {
        const auto hit = m_collision->sweep(from, to, 0, {.skipped = {m_skipped.data(), count}});
        if (!hit)
            break;
        m_skipped[count++] = hit->object;
        if (hit->kind == ObjectKind::Blocker)
            std::swap(m_skipped[unseen++], m_skipped[count - 1]);
    }
    return {m_skipped.data() + unseen, count - unseen};
}

bool Probe::overlaps(const Pyramid &pyramid, CollisionFilter filter)
{
    filter.skipped = {m_skipped.data(), m_alwaysSkipped};
    while (m_collision) {
        const std::optional<Contact> contact = m_collision->overlap(pyramid, filter);
        if (!contact)
            break;
        if (!skipIfPassable(*contact, pyramid.apex, filter))
            return true;
    }
    return false;
}

bool Probe::skipIfPassable(const Contact &contact, const Vec3 &where, CollisionFilter &filter)
{
    const bool passable = contact.kind == ObjectKind::Ignored ||
                          (contact.kind == ObjectKind::Blocker && isInFront(where)) || isIgnored(contact.object);
    const size_t count = filter.skipped.size();
    if (!passable || count == m_alwaysSkipped + maxPassed)
        return false;
    m_skipped[count] = contact.object;
    filter.skipped = {m_skipped.data(), count + 1};
    return true;
}

} // namespace jibarm
