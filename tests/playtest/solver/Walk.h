#pragma once

#include "playtest/Replay.h"

namespace jibarm::test {

/// What a game tells its camera at one moment.
struct Stride
{
    Subject subject;
    Rotation aim;
};

/// One for each 60th of a second.
using Walk = std::vector<Stride>;

/// The preview character runs about, along walls and into them, with smooth looks and a flick every ten seconds.
Walk walkIn(const std::shared_ptr<const Level> &level, unsigned seed, int seconds);

struct Seen
{
    double t = 0;
    View view;
    Vec3 head{};
    bool cut = false;
};

using Sights = std::vector<Seen>;

Sights watch(const std::shared_ptr<const CameraSet> &cameras, const Walk &walk, const Collision *collision,
             double step = 1.0 / 60, double aspect = referenceAspect);

/// How far the eye moved into each frame, beyond what the same camera does with no level. An eye that a wall holds
/// back has not jumped, and nor has a short arm that swings with a turn.
std::vector<double> unexplainedMoves(const Sights &seen, const Sights &free);
/// Moves of over 15 cm. Frames in a row count once.
int jumpsIn(const Sights &seen, const Sights &free);

/// Answers as a game engine's physics might, and counts the questions.
class EnginePhysics : public Collision
{
public:
    explicit EnginePhysics(const Collision &exact) : m_exact(exact) {}

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                             const CollisionFilter &filter) const override;
    std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const override;

    double error = 0; ///< A sphere stops up to this much too soon or too late.
    bool missesStart = false;
    bool hasNormals = true;
    bool hasOverlap = true;
    mutable int queries = 0;

private:
    const Collision &m_exact;
};

} // namespace jibarm::test
