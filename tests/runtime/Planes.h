#pragma once

#include "runtime/host/Collision.h"

#include <vector>

namespace jibarm::test {

/// Solid half-spaces, as a game with its own collision might supply.
class Planes : public Collision
{
public:
    struct Plane
    {
        Vec3 normal;
        double offset = 0; ///< The solid is where dot(normal, x) < offset.
        ObjectKind kind = ObjectKind::World;
    };

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                             const CollisionFilter &filter) const override
    {
        std::optional<Hit> first;
        for (size_t i = 0; i < planes.size(); ++i) {
            const Plane &plane = planes[i];
            const double start = glm::dot(plane.normal, from) - plane.offset - radius;
            const double end = glm::dot(plane.normal, to) - plane.offset - radius;
            if (!filter.accepts({i, plane.kind}) || (start >= 0 && end >= 0))
                continue;
            const double fraction = start < 0 ? 0 : start / (start - end);
            if (!first || fraction < first->fraction)
                first = Hit{{i, plane.kind}, fraction, lerp(from, to, fraction), plane.normal, start < 0};
        }
        return first;
    }

    std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const override
    {
        for (const Vec3 &corner : pyramid.base) {
            if (const std::optional<Hit> hit = sweep(pyramid.apex, corner, 0, filter))
                return Contact{hit->object, hit->kind};
        }
        return std::nullopt;
    }

    std::string_view objectName(ObjectId) const override { return "plane"; }

    std::vector<Plane> planes;
};

} // namespace jibarm::test
