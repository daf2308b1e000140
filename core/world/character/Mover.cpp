#include "world/character/Mover.h"

#include "runtime/math/Rotation.h"
#include "world/character/Planes.h"

namespace jibarm {

namespace {

constexpr double terminalSpeed = 5000;
constexpr double landingRange = 2;
constexpr double leastMove = 1e-6;
/// Levels store floats, so a step or a slope that was modeled at the limit may lie a little over it.
constexpr double heightTolerance = 0.05;
constexpr double angleTolerance = 0.05;

double limitAngleOf(const CharacterSettings &settings)
{
    return radians(std::clamp(settings.slopeLimit, 0.0, 89.0) + angleTolerance);
}

} // namespace

Mover::Mover(const Solids &solids, const CharacterSettings &settings)
    : m_solids(solids), m_settings(settings), m_leastFloorNormal(std::cos(limitAngleOf(settings))),
      m_steepestRise(std::tan(limitAngleOf(settings)))
{}

void Mover::move(Body &body, double dt) const
{
    if (body.grounded)
        walk(body, dt);
    else
        fall(body, dt);
}

void Mover::glide(Body &body, double dt) const
{
    Planes planes;
    const Vec3 wanted = body.velocity;
    for (std::size_t i = 0; i < Planes::capacity && glm::length(body.velocity * dt) > leastMove; ++i) {
        const std::optional<Touch> touch = travel(body.capsule, body.velocity * dt);
        if (!touch)
            break;
        planes.add(touch->normal);
        body.velocity = planes.clip(wanted);
        dt *= 1 - touch->fraction;
    }
    body.floorHeight = body.capsule.feet.z;
}

bool Mover::settle(Body &body) const
{
    // Feet far enough under the floor are pushed out below it, so try from higher up as well.
    const double step = m_settings.stepHeight;
    for (const double lift : {0.0, 0.5 * step, step + 1}) {
        Body trial{body.capsule.movedBy(worldUp * lift)};
        if (!pushOut(trial.capsule))
            continue;
        trial.floorHeight = trial.capsule.feet.z;
        snapDown(trial, lift + step + 1, trial.capsule.radius);
        body = trial;
        return true;
    }
    return false;
}

void Mover::land(Body &body) const
{
    body.grounded = false;
    body.floorHeight = body.capsule.feet.z;
    if (snapDown(body, landingRange, 0))
        body.velocity.z = 0;
}

void Mover::accelerateDownward(Body &body, double dt) const
{
    body.velocity.z = std::max(body.velocity.z - m_settings.gravity * dt, -terminalSpeed);
}

bool Mover::isStep(const Body &body, const Touch &touch) const
{
    const double top = body.floorHeight + m_settings.stepHeight + heightTolerance;
    const Vec3 inward = -bearingOf(touch.normal);
    if (touch.point.z > top || touch.normal.z < -0.01)
        return false;

    if (hasTread(touch))
        return true;

    // A wall or a long slope goes on as it began, up to the height of a step. A ridge or a bump does not.
    const Vec3 from(Vec2(body.capsule.feet), top);
    const double run = (top - touch.point.z) * touch.normal.z / glm::length(horizontal(touch.normal));
    return !m_solids.probe(from, horizontal(touch.point - from) + inward * (run + 2));
}

/// Whether the touch is on the rim of a walkable surface.
bool Mover::hasTread(const Touch &touch) const
{
    const Vec3 range = worldUp * (m_steepestRise + 0.1);
    const std::optional<Touch> tread = m_solids.probe(touch.point - bearingOf(touch.normal) + range, range * -2.0);
    return tread && isWalkable(tread->normal);
}

std::optional<Touch> Mover::travel(Capsule &capsule, const Vec3 &path) const
{
    std::optional<Touch> touch = m_solids.sweep(capsule, path);
    capsule.feet += path * (touch ? touch->fraction : 1);
    return touch;
}

void Mover::walk(Body &body, double dt) const
{
    const double length = glm::length(horizontal(body.velocity)) * dt;
    if (length <= leastMove)
        return;

    // A climb that ends with no footing is taken back, and the obstacle is treated as a wall.
    const Body before = body;
    for (const bool mayClimb : {true, false}) {
        body = before;
        advance(body, dt, mayClimb);
        const double climbed = body.capsule.feet.z - before.capsule.feet.z;
        const double reach = std::max(m_settings.stepHeight, length * m_steepestRise) + heightTolerance;
        if (snapDown(body, climbed + reach, length) || climbed == 0)
            break;
    }
    // Sliding back off what it just mounted would make the body tremble for as long as it pushes.
    if (body.grounded && glm::dot(body.capsule.feet - before.capsule.feet, horizontal(before.velocity)) < 0)
        body = {before.capsule, Vec3(0), true, before.floorHeight};
}

void Mover::fall(Body &body, double dt) const
{
    advance(body, dt, true);
    const double speedBefore = body.velocity.z;
    accelerateDownward(body, dt);
    const double rise = (speedBefore + body.velocity.z) / 2 * dt;
    if (rise > 0) {
        Body rising{body.capsule, worldUp * (rise / dt)};
        glide(rising, dt);
        body.capsule = rising.capsule;
        // A ceiling takes away the share of the speed that it stopped.
        body.velocity.z *= saturate(rising.velocity.z / (rise / dt));
        return;
    }
    body.floorHeight = std::min(body.floorHeight, body.capsule.feet.z);
    body.grounded = drop(body, -rise);
    if (body.grounded)
        body.velocity.z = 0;
}

/// Moves on the level. Whatever cannot be climbed acts as an upright wall, so pushing at it never gains height.
void Mover::advance(Body &body, double dt, bool mayClimb) const
{
    Planes walls;
    const Vec3 wanted = horizontal(body.velocity);
    Vec3 velocity = wanted;
    for (std::size_t i = 0; i < Planes::capacity && glm::length(velocity * dt) > leastMove; ++i) {
        const std::optional<Touch> touch = travel(body.capsule, velocity * dt);
        if (!touch)
            break;
        dt *= 1 - touch->fraction;
        if (mayClimb && climb(body, *touch, velocity * dt))
            continue;
        walls.add(bearingOf(touch->normal));
        // Clipping what the last wall left over would bounce between the sides of a wide corner.
        velocity = walls.clip(wanted);
    }
    body.velocity = velocity + worldUp * body.velocity.z;
}

/// Rises far enough for the rest of the path to clear a slope or a step.
bool Mover::climb(Body &body, const Touch &touch, const Vec3 &path) const
{
    const bool walkable = isWalkable(touch.normal);
    if (!walkable && !(body.grounded && isStep(body, touch)))
        return false;
    double rise = -glm::dot(path, touch.normal) / std::max(touch.normal.z, 1e-9) + capsuleSkin;
    if (!walkable)
        rise = std::min(rise, body.floorHeight + m_settings.stepHeight + heightTolerance - body.capsule.feet.z);
    if (rise <= leastMove)
        return false;
    const std::optional<Touch> ceiling = travel(body.capsule, worldUp * rise);
    return !ceiling || rise * ceiling->fraction > capsuleSkin;
}

/// Goes down, sliding off whatever is too steep. True when it comes to rest.
bool Mover::drop(Body &body, double distance) const
{
    Planes planes;
    Vec3 downhill = -worldUp;
    for (std::size_t i = 0; i < Planes::capacity; ++i) {
        const std::optional<Touch> touch = travel(body.capsule, downhill * distance);
        if (!touch)
            return false;
        if (isWalkable(touch->normal)) {
            body.floorHeight = touch->point.z;
            return true;
        }
        if (canPerchOn(body, *touch))
            return true;

        planes.add(touch->normal);
        downhill = planes.clip(-worldUp);
        distance *= 1 - touch->fraction;
        // Steep sides can form a gutter that is itself gentle enough to stand in.
        if (glm::length(downhill) <= m_steepestRise * m_leastFloorNormal) {
            body.floorHeight = body.capsule.feet.z;
            return true;
        }
    }
    return false;
}

bool Mover::snapDown(Body &body, double distance, double sidewaysLimit) const
{
    Body lowered = body;
    body.grounded = drop(lowered, distance) &&
                    glm::length(horizontal(lowered.capsule.feet - body.capsule.feet)) <= sidewaysLimit + capsuleSkin;
    if (body.grounded) {
        body.capsule = lowered.capsule;
        body.floorHeight = lowered.floorHeight;
    }
    return body.grounded;
}

/// The capsule's round end may rest on the edge of a step, but it does not hang from the brink of a drop.
bool Mover::canPerchOn(const Body &body, const Touch &touch) const
{
    if (touch.normal.z <= 0 || !isStep(body, touch))
        return false;
    const double probeRadius = body.capsule.radius / 4;
    if (body.grounded && touch.point.z > body.floorHeight + probeRadius)
        return true;
    const std::optional<Touch> below =
        m_solids.probe(body.capsule.feet + worldUp * probeRadius, worldUp * -m_settings.stepHeight, probeRadius);
    return below && (isWalkable(below->normal) || hasTread(*below));
}

bool Mover::pushOut(Capsule &capsule) const
{
    for (int i = 0; i < 32; ++i) {
        const std::optional<Touch> touch = m_solids.deepest(capsule);
        if (!touch)
            return true;
        // Leaving a floor straight upward keeps the position that was asked for.
        const Vec3 way = isWalkable(touch->normal) ? worldUp / touch->normal.z : touch->normal;
        capsule.feet += way * (capsuleSkin - touch->gap);
    }
    return false;
}

} // namespace jibarm
