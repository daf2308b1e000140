#include "world/character/Mantle.h"

namespace jibarm {

namespace {

constexpr double reach = 60;
constexpr double lowLimit = 125.5;
constexpr double highLimit = 225.5;
constexpr double clearance = 1;
constexpr double risingShare = 0.65;
/// The cosine of the widest angle between the way ahead and the way into the wall.
constexpr double leastAlignment = 0.6;

/// The lowest floor in a column that is above a step and within reach, and that holds the capsule.
std::optional<Capsule> roomOnTop(const Mover &mover, const Capsule &capsule, const Vec3 &column)
{
    std::optional<Capsule> room;
    const double lowest = capsule.feet.z + mover.settings().stepHeight;
    double z = capsule.feet.z + highLimit;
    while (z > lowest) {
        const std::optional<Touch> top = mover.solids().probe({column.x, column.y, z}, worldUp * (lowest - z));
        if (!top)
            break;
        if (mover.isWalkable(top->normal)) {
            const double lift = capsule.radius / top->normal.z - capsule.radius + clearance;
            const Capsule above{top->point + worldUp * lift, capsule.radius, capsule.halfHeight};
            if (mover.solids().fits(above))
                room = above;
        }
        z = top->point.z - clearance;
    }
    return room;
}

/// Whether the floor just before the surface is within a step of its top, so that walking would get there.
bool isStair(const Mover &mover, const Capsule &capsule, const Touch &touch)
{
    const Vec3 before = touch.point + bearingOf(touch.normal) * (capsule.radius / 4);
    const std::optional<Touch> floor = mover.solids().probe(before, worldUp * -highLimit);
    return floor && mover.isStep({.capsule = capsule, .floorHeight = floor->point.z}, touch);
}

} // namespace

Vec3 Mantle::feetAt(double progress) const
{
    return progress < risingShare ? lerp(start, corner, glm::smoothstep(0.0, risingShare, progress))
                                  : lerp(corner, end, glm::smoothstep(risingShare, 1.0, progress));
}

std::optional<Mantle> findMantle(const Mover &mover, const Body &body, const Vec3 &direction)
{
    const Solids &solids = mover.solids();
    const Capsule &capsule = body.capsule;
    // Looking from a little above the floor passes over bumps and gentle slopes on the way to the wall.
    const Vec3 hop = worldUp * (capsule.radius / 2);
    const Capsule raised = solids.sweep(capsule, hop) ? capsule : capsule.movedBy(hop);
    const std::optional<Touch> wall = solids.sweep(raised, direction * reach);
    if (!wall || mover.isWalkable(wall->normal) ||
        isStair(mover, raised.movedBy(direction * (reach * wall->fraction)), *wall))
        return std::nullopt;
    const Vec3 inward = -bearingOf(wall->normal);
    if (glm::dot(inward, direction) < leastAlignment)
        return std::nullopt;

    // The second depth finds the top of a thin wall.
    for (const double depth : {capsule.radius, capsule.radius / 8}) {
        const std::optional<Capsule> top = roomOnTop(mover, capsule, wall->point + inward * depth);
        if (!top)
            continue;
        const Vec3 rise = worldUp * (top->feet.z - capsule.feet.z);
        // Closing in on the wall while rising looks better, but an overhang may allow only the straight way up.
        for (const double approach : {reach * wall->fraction - clearance, 0.0}) {
            const Vec3 firstLeg = rise + direction * std::max(approach, 0.0);
            const Capsule corner = capsule.movedBy(firstLeg);
            if (!solids.sweep(capsule, firstLeg) && !solids.sweep(corner, top->feet - corner.feet))
                return Mantle{capsule.feet, corner.feet, top->feet, rise.z - clearance > lowLimit};
        }
    }
    return std::nullopt;
}

} // namespace jibarm
