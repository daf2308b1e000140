#include "bindings/c/HostCollision.h"

namespace jibarm::capi {

namespace {

jibarm_filter filterOut(const CollisionFilter &filter)
{
    return {.world = filter.world,
            .characters = filter.characters,
            .skipped_count = std::uint32_t(filter.skipped.size()),
            .skipped = filter.skipped.data()};
}

} // namespace

Contact HostCollision::contactIn(const jibarm_hit &hit) const
{
    m_hitName = hit.name ? hit.name : "";
    // A kind that does not exist is solid, which is the safer guess.
    const bool isKnown = hit.kind >= JIBARM_OBJECT_WORLD && hit.kind <= JIBARM_OBJECT_IGNORED;
    return {hit.object, isKnown ? ObjectKind(hit.kind) : ObjectKind::World};
}

std::optional<Hit> HostCollision::sweep(const Vec3 &from, const Vec3 &to, double radius,
                                        const CollisionFilter &filter) const
{
    const jibarm_sweep path{m_space.pointOut(from), m_space.pointOut(to), m_space.lengthOut(radius)};
    const jibarm_filter counted = filterOut(filter);
    jibarm_hit hit{.size = sizeof hit};
    if (!callbacks.sweep(callbacks.user, &path, &counted, &hit) || !std::isfinite(hit.fraction))
        return std::nullopt;
    const double fraction = saturate(hit.fraction);
    const Vec3 given = unitOr(m_space.directionIn(hit.normal), {});
    const Vec3 normal = given != Vec3(0) ? given : unitOr(from - to, worldUp);
    return Hit{contactIn(hit), fraction, lerp(from, to, fraction), normal, fraction == 0, given != Vec3(0)};
}

std::optional<Contact> HostCollision::overlap(const Pyramid &pyramid, const CollisionFilter &filter) const
{
    if (!callbacks.overlap)
        return overlapByRays(pyramid, filter);
    jibarm_pyramid solid{.apex = m_space.pointOut(pyramid.apex)};
    for (size_t i = 0; i < pyramid.base.size(); ++i)
        solid.base[i] = m_space.pointOut(pyramid.base[i]);
    const jibarm_filter counted = filterOut(filter);
    jibarm_hit hit{.size = sizeof hit};
    if (!callbacks.overlap(callbacks.user, &solid, &counted, &hit))
        return std::nullopt;
    return contactIn(hit);
}

std::optional<Contact> HostCollision::overlapByRays(const Pyramid &pyramid, const CollisionFilter &filter) const
{
    const std::array<Vec3, 4> &base = pyramid.base;
    for (size_t i = 0; i < base.size(); ++i) {
        std::optional<Hit> hit = sweep(pyramid.apex, base[i], 0, filter);
        if (!hit)
            hit = sweep(base[i], base[(i + 1) % 4], 0, filter);
        if (!hit && i < 2)
            hit = sweep(base[i], base[i + 2], 0, filter);
        if (hit)
            return Contact(*hit);
    }
    return std::nullopt;
}

} // namespace jibarm::capi
