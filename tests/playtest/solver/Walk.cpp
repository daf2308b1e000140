#include "Walk.h"

namespace jibarm::test {

Walk walkIn(const std::shared_ptr<const Level> &level, unsigned seed, int seconds)
{
    constexpr double step = 1.0 / 60;
    Playtest playtest(camerasOf({mode("m")}), {.level = level, .hasLayout = false, .hasProps = false});
    Random random(seed);
    Rotation aim{-10, level->spawnYaw(), 0};
    Rotation wanted = aim;
    Rotation rate;
    double flick = 0;
    Walk walk;
    for (int frame = 0; frame <= 60 * seconds; ++frame) {
        const Subject subject = playtest.subject();
        if (frame % 50 == 0) {
            const Vec3 home = level->spawn() - subject.position;
            wanted.pitch = random.between(-35, 15);
            wanted.yaw += glm::length(subject.velocity) < 100 ? random.between(60, 200) : random.between(-50, 50);
            // Open ground would flatter any camera.
            if (glm::length(home) > 2500)
                wanted.yaw = aim.yaw + wrapAngle(headingOf(home).yaw - aim.yaw);
            playtest.holdSticks(random.chance(0.8) ? Vec2(1, 0) : Vec2(random.offset(1)), {});
        }
        if (frame % 600 == 300)
            flick = random.between(60, 140) * (random.chance(0.5) ? 1 : -1);
        if (const int into = frame % 600 - 300; into >= 0 && into < 20) {
            const double turn =
                flick * (glm::smoothstep(0.0, 20.0, into + 1.0) - glm::smoothstep(0.0, 20.0, into + 0.0));
            aim.yaw += turn;
            wanted.yaw += turn;
        }
        rate = limitTurn(rate + ((wanted - aim) * 16 - rate * 8) * step, 180);
        aim = aim + rate * step;
        playtest.camera().setControlRotation(aim);
        playtest.advanceTo(frame * step);
        // It ends where the character falls out of the level.
        if (playtest.falls() > 0 || playtest.subject().velocity.z < -1500)
            break;
        walk.push_back({playtest.subject(), aim});
    }
    return walk;
}

Sights watch(const std::shared_ptr<const CameraSet> &cameras, const Walk &walk, const Collision *collision, double step,
             double aspect)
{
    Camera camera;
    camera.setAssets(cameras);
    camera.setCollision(collision);
    apply(camera, requests::Aspect{aspect});
    Sights sights;
    for (int frame = 0; frame * step * 60 < double(walk.size()) - 1.001; ++frame) {
        const double at = frame * step * 60 + 1e-9;
        const Stride &from = walk[size_t(at)];
        const Stride &to = walk[size_t(at) + 1];
        Subject subject = from.subject;
        subject.position = lerp(from.subject.position, to.subject.position, at - std::floor(at));
        camera.setSubject(subject);
        camera.setControlRotation(lerp(from.aim, to.aim, at - std::floor(at)));
        camera.update(frame > 0 ? step : 0);
        sights.push_back({frame * step, camera.view(), subject.position + worldUp * 70.0,
                          frame > 0 && camera.director().result().cut});
    }
    return sights;
}

std::vector<double> unexplainedMoves(const Sights &seen, const Sights &free)
{
    const auto rest = [](const Vec3 &move, const Vec3 &freeMove) {
        return glm::distance(move, nearestOnSegment(move, {}, freeMove));
    };
    std::vector<double> moves;
    for (size_t i = 1; i < seen.size(); ++i) {
        const auto inWorld = [&](const Sights &of) { return of[i].view.position - of[i - 1].view.position; };
        const auto fromHead = [&](const Sights &of) {
            return axesOf(free[i].view.rotation).toLocal(of[i].view.position - of[i].head) -
                   axesOf(free[i - 1].view.rotation).toLocal(of[i - 1].view.position - of[i - 1].head);
        };
        moves.push_back(std::min(rest(inWorld(seen), inWorld(free)), rest(fromHead(seen), fromHead(free))));
    }
    return moves;
}

int jumpsIn(const Sights &seen, const Sights &free)
{
    int jumps = 0;
    bool wasJumping = false;
    for (const double move : unexplainedMoves(seen, free))
        jumps += !std::exchange(wasJumping, move > 15) && move > 15;
    return jumps;
}

std::optional<Hit> EnginePhysics::sweep(const Vec3 &from, const Vec3 &to, double radius,
                                        const CollisionFilter &filter) const
{
    ++queries;
    std::optional<Hit> hit = m_exact.sweep(from, to, radius, filter);
    if (hit && hit->beganInside && missesStart)
        hit = m_exact.sweep(from, to, 0, filter);
    else if (hit && !hit->beganInside && radius > 0) {
        const double noise = std::sin(from.x * 12.9898 + to.y * 78.233 + from.z * 37.719) * 43758.5453;
        hit->fraction =
            saturate(hit->fraction + (2 * (noise - std::floor(noise)) - 1) * error / glm::distance(from, to));
        hit->center = lerp(from, to, hit->fraction);
        hit->beganInside = hit->fraction == 0;
    }
    if (hit && !hasNormals) {
        hit->normal = unitOr(from - to, worldUp);
        hit->knowsNormal = false;
    }
    return hit;
}

std::optional<Contact> EnginePhysics::overlap(const Pyramid &pyramid, const CollisionFilter &filter) const
{
    ++queries;
    if (hasOverlap)
        return m_exact.overlap(pyramid, filter);
    // Fewer rays than the C API puts in its place.
    for (const Vec3 &corner : pyramid.base) {
        if (const std::optional<Hit> hit = m_exact.sweep(pyramid.apex, corner, 0, filter))
            return Contact(*hit);
    }
    return std::nullopt;
}

} // namespace jibarm::test
