#pragma once

#include "runtime/host/Subject.h"

namespace jibarm {

/// Asks the host about geometry on behalf of one body, and looks past whatever the camera may pass through.
class Probe
{
public:
    /// `collision` may be null, which is an empty world.
    Probe(const Collision *collision, const Subject &subject, std::span<const ObjectId> ignored);

    /// The body that the camera keeps in sight.
    const SubjectBody &body() const { return m_body; }

    bool hasWorld() const { return m_collision != nullptr; }

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius, CollisionFilter filter = {});
    /// A sphere that begins inside something says nothing of the way ahead, so this then tries a ray.
    std::optional<Hit> sweepOrRay(const Vec3 &from, const Vec3 &to, double radius, CollisionFilter filter = {});
    bool overlaps(const Pyramid &pyramid, CollisionFilter filter);

    static constexpr size_t maxIgnored = 256;

private:
    bool skipIfPassable(const Contact &contact, const Vec3 &where, CollisionFilter &filter);

    /// Beyond this many passable objects along one query, the next one counts as solid.
    static constexpr size_t maxPassed = 64;

    const Collision *m_collision;
    SubjectBody m_body;
    std::array<ObjectId, 2 + maxIgnored + maxPassed> m_skipped;
    size_t m_alwaysSkipped = 0;
};

} // namespace jibarm
