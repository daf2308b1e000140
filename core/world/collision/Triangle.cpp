#include "world/collision/Triangle.h"

#include <limits>

namespace jibarm {

namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// A sphere that an earlier sweep stopped on a surface is not inside it, whichever way that was rounded.
constexpr double touchTolerance = 1e-8;

struct Edge
{
    Vec3 from;
    Vec3 to;
};

std::array<Edge, 3> edgesOf(const Triangle &triangle)
{
    return {{{triangle.a, triangle.b}, {triangle.b, triangle.c}, {triangle.c, triangle.a}}};
}

double squared(const Vec3 &v)
{
    return glm::dot(v, v);
}

bool liesOverFace(const Triangle &triangle, const Vec3 &normal, const Vec3 &point)
{
    const auto inside = [&](const Vec3 &from, const Vec3 &to) {
        return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
    };
    return inside(triangle.a, triangle.b) && inside(triangle.b, triangle.c) && inside(triangle.c, triangle.a);
}

Vec3 closestOnEdge(const Edge &edge, const Vec3 &point)
{
    const Vec3 along = edge.to - edge.from;
    const double length2 = squared(along);
    return length2 > 0 ? edge.from + along * saturate(glm::dot(point - edge.from, along) / length2) : edge.from;
}

ClosestPoints closestBetween(const Edge &segment, const Edge &edge)
{
    const Vec3 along = segment.to - segment.from;
    const Vec3 across = glm::cross(along, edge.to - edge.from);
    const double skew = squared(across);
    const double start =
        skew > 0 ? saturate(glm::dot(glm::cross(edge.from - segment.from, edge.to - edge.from), across) / skew) : 0;
    const Vec3 onEdge = closestOnEdge(edge, segment.from + along * start);
    return {closestOnEdge(segment, onEdge), onEdge};
}

/// When a point that starts at the origin comes within `radius` of `center`. Working back from the closest approach
/// keeps the precision that the quadratic formula loses on a thin sphere.
double timeToReach(const Vec3 &center, const Vec3 &path, double radius)
{
    const double approach = glm::dot(center, path);
    if (approach <= 0)
        return never;
    const double speed2 = squared(path);
    const double closestTime = approach / speed2;
    const double depth2 = radius * radius - squared(center - path * closestTime);
    return depth2 < 0 ? never : std::max(0.0, closestTime - std::sqrt(depth2 / speed2));
}

double timeToReachEdge(const Edge &edge, const Vec3 &path, double radius)
{
    const double length = glm::distance(edge.from, edge.to);
    const Vec3 axis = (edge.to - edge.from) / length;
    const auto across = [&](const Vec3 &v) { return v - axis * glm::dot(v, axis); };
    const double time = timeToReach(across(edge.from), across(path), radius);
    if (time > 1)
        return never;
    const double along = glm::dot(path * time - edge.from, axis);
    return along >= 0 && along <= length ? time : never;
}

} // namespace

Vec3 closestPoint(const Triangle &triangle, const Vec3 &point)
{
    const Vec3 normal = triangle.normal();
    if (liesOverFace(triangle, normal, point))
        return point - normal * glm::dot(point - triangle.a, normal);
    Vec3 best = triangle.a;
    for (const Edge &edge : edgesOf(triangle)) {
        const Vec3 candidate = closestOnEdge(edge, point);
        if (squared(candidate - point) < squared(best - point))
            best = candidate;
    }
    return best;
}

ClosestPoints closestPoints(const Triangle &triangle, const Vec3 &from, const Vec3 &to)
{
    const Vec3 normal = triangle.normal();
    const double fromHeight = glm::dot(from - triangle.a, normal);
    const double toHeight = glm::dot(to - triangle.a, normal);
    if (fromHeight * toHeight < 0) {
        const Vec3 crossing = lerp(from, to, fromHeight / (fromHeight - toHeight));
        if (liesOverFace(triangle, normal, crossing))
            return {crossing, crossing};
    }

    // Nothing on a triangle is nearer than its plane.
    const bool isFromLower = std::abs(fromHeight) <= std::abs(toHeight);
    if (const Vec3 &lower = isFromLower ? from : to;
        fromHeight * toHeight >= 0 && liesOverFace(triangle, normal, lower))
        return {lower, lower - normal * (isFromLower ? fromHeight : toHeight)};

    ClosestPoints best{from, triangle.a};
    const auto consider = [&](const ClosestPoints &pair) {
        if (squared(pair.onSegment - pair.onTriangle) < squared(best.onSegment - best.onTriangle))
            best = pair;
    };
    if (liesOverFace(triangle, normal, from))
        consider({from, from - normal * fromHeight});
    if (liesOverFace(triangle, normal, to))
        consider({to, to - normal * toHeight});
    for (const Edge &edge : edgesOf(triangle))
        consider(closestBetween({from, to}, edge));
    return best;
}

bool staysClearOf(const Triangle &triangle, const Vec3 &from, const Vec3 &path, double radius)
{
    const Triangle local = triangle.relativeTo(from);
    const Vec3 low = local.min();
    const Vec3 high = local.max();
    const Vec3 size = glm::max(high, -low) + glm::abs(path);
    const double reach = std::max(radius, 0.0) + 1e-4 + 1e-14 * (size.x + size.y + size.z);
    const Vec3 apart = glm::max(glm::max(low - glm::max(path, 0.0), glm::min(path, 0.0) - high), 0.0);
    if (squared(apart) > reach * reach)
        return true;

    // Any direction in which the two lie apart proves it, however that direction was rounded.
    const auto separates = [&](const Vec3 &axis) {
        const double a = glm::dot(local.a, axis);
        const double b = glm::dot(local.b, axis);
        const double c = glm::dot(local.c, axis);
        const double end = glm::dot(path, axis);
        const double gap = std::max(std::min(a, std::min(b, c)) - std::max(end, 0.0),
                                    std::min(end, 0.0) - std::max(a, std::max(b, c)));
        return gap * std::abs(gap) > reach * reach * squared(axis);
    };
    return separates(glm::cross(local.b - local.a, local.c - local.a)) ||
           separates(glm::cross(path, local.b - local.a)) || separates(glm::cross(path, local.c - local.b)) ||
           separates(glm::cross(path, local.a - local.c));
}

std::optional<Hit> sweepSphere(const Triangle &triangle, const Vec3 &from, const Vec3 &to, double radius)
{
    const bool isRay = radius <= rayRadius;
    radius = std::max(radius, rayRadius);
    const Triangle local = triangle.relativeTo(from);
    const Vec3 path = to - from;
    const Vec3 front = local.normal();
    const Vec3 facing = glm::dot(local.a, front) <= 0 ? front : -front;
    const double height = -glm::dot(local.a, facing);
    const double descent = -glm::dot(path, facing);
    if (height > radius && height - descent > radius)
        return std::nullopt;

    const auto hitAt = [&](double time, bool beganInside) {
        const Vec3 center = path * time;
        const Vec3 away = isRay ? Vec3(0) : center - closestPoint(local, center);
        const Vec3 normal = glm::length(away) > touchTolerance ? glm::normalize(away) : facing;
        return Hit{{}, time, from + center, normal, beganInside};
    };
    if (height < radius - touchTolerance) {
        if (glm::length(closestPoint(local, Vec3(0))) < radius - touchTolerance)
            return hitAt(0, true);
    } else if (descent > 0) {
        const double time = saturate((height - radius) / descent);
        if (liesOverFace(local, front, path * time))
            return hitAt(time, false);
    }

    double time = never;
    for (const Edge &edge : edgesOf(local))
        time = std::min({time, timeToReach(edge.from, path, radius), timeToReachEdge(edge, path, radius)});
    return time <= 1 ? std::optional(hitAt(time, false)) : std::nullopt;
}

bool reachesInto(const Triangle &triangle, const Pyramid &pyramid)
{
    const Triangle local = triangle.relativeTo(pyramid.apex);
    std::array<Vec3, 4> base = pyramid.base;
    for (Vec3 &corner : base)
        corner -= pyramid.apex;

    // Two convex solids are apart exactly when a face's normal, or the cross of two edges, separates them.
    const auto separates = [&](const Vec3 &axis) {
        const auto along = [&](const Vec3 &point) { return glm::dot(point, axis); };
        const auto ours = std::minmax({along(local.a), along(local.b), along(local.c)});
        const auto theirs = std::minmax({0.0, along(base[0]), along(base[1]), along(base[2]), along(base[3])});
        return ours.first > theirs.second || theirs.first > ours.second;
    };
    if (separates(glm::cross(local.b - local.a, local.c - local.a)) ||
        separates(glm::cross(base[2] - base[0], base[3] - base[1])))
        return false;
    for (std::size_t i = 0; i < base.size(); ++i) {
        const Vec3 &next = base[(i + 1) % base.size()];
        if (separates(glm::cross(base[i], next)))
            return false;
        for (const Edge &edge : edgesOf(local)) {
            const Vec3 along = edge.to - edge.from;
            if (separates(glm::cross(along, base[i])) || separates(glm::cross(along, next - base[i])))
                return false;
        }
    }
    return true;
}

} // namespace jibarm
