#pragma once

#include "runtime/host/Subject.h"

#include <memory>
#include <string>
#include <vector>

namespace jibarm {

struct LevelLayout;

/// What a camera may run into.
struct Surroundings
{
    const Collision *collision = nullptr; ///< Null is an empty world.
    /// Name patterns of objects to pass through.
    std::shared_ptr<const std::vector<std::string>> ignored;
    /// False in the replay of a game's recording, where an object's number says nothing of the game's own.
    bool isGames = true;
    const LevelLayout *blockers = nullptr; ///< The level, if any of its zones blocks.
};

/// The gap that the eye keeps from a surface beyond its own radius. An engine's sweeps may be wrong by this much.
inline constexpr double skin = 6;
/// What the eye itself may not enter.
inline constexpr CollisionFilter solids{.characters = false};

/// Asks the host about geometry on behalf of one body, and looks past whatever the camera may pass through.
class Probe
{
public:
    /// `surroundings` must outlive it.
    Probe(const Surroundings &surroundings, const Subject &subject);

    /// One for another body in the same surroundings, which also looks past its partner.
    Probe around(const SubjectBody &body, const SubjectBody *partner) const;

    /// The body that the camera keeps in sight.
    const SubjectBody &body() const { return m_body; }

    bool hasWorld() const { return m_collision != nullptr; }
    bool isOfGame(const Contact &contact, ObjectId id) const { return m_surroundings->isGames && contact.object == id; }

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius, CollisionFilter filter = {});
    /// A sphere that begins inside something says nothing of the way ahead, so this then tries a ray.
    std::optional<Hit> sweepOrRay(const Vec3 &from, const Vec3 &to, double radius, CollisionFilter filter = {});
    /// All that can be seen along a ray, also what the camera passes through. It lasts until the next query.
    std::span<const ObjectId> objectsBetween(const Vec3 &from, const Vec3 &to);
    bool overlaps(const Pyramid &pyramid, CollisionFilter filter);

private:
    std::optional<Hit> sweepHost(const Vec3 &from, const Vec3 &to, double radius, CollisionFilter filter);
    bool isInFront(const Vec3 &point) const;
    /// Engines search for a sphere's contact but solve for a ray's, so a ray corrects the hit.
    void sharpen(Hit &hit, const Vec3 &from, const Vec3 &to, double radius, const CollisionFilter &filter) const;
    bool isIgnored(ObjectId object) const;
    bool skipIfPassable(const Contact &contact, const Vec3 &where, CollisionFilter &filter);

    /// Beyond this many passable objects along one query, the next one counts as solid.
    static constexpr size_t maxPassed = 64;

    const Surroundings *m_surroundings;
    const Collision *m_collision;
    SubjectBody m_body;
    std::array<ObjectId, 2 + maxPassed> m_skipped;
    size_t m_alwaysSkipped = 0;
};

} // namespace jibarm
