#pragma once

#include "runtime/host/Collision.h"

namespace jibarm {

/// A ray is a sphere of this radius, so that rounding cannot carry it between two triangles.
inline constexpr double rayRadius = 1e-6;

/// Every test below counts both sides, and needs a triangle with an area.
struct Triangle
{
    Vec3 a{};
    Vec3 b{};
    Vec3 c{};

    /// Out of the front face.
    Vec3 normal() const { return glm::normalize(glm::cross(b - a, c - a)); }
    Vec3 min() const { return glm::min(a, glm::min(b, c)); }
    Vec3 max() const { return glm::max(a, glm::max(b, c)); }
    Triangle relativeTo(const Vec3 &origin) const { return {a - origin, b - origin, c - origin}; }
};

struct ClosestPoints
{
    Vec3 onSegment{};
    Vec3 onTriangle{};

    double distance() const { return glm::distance(onSegment, onTriangle); }
};

Vec3 closestPoint(const Triangle &triangle, const Vec3 &point);
ClosestPoints closestPoints(const Triangle &triangle, const Vec3 &from, const Vec3 &to);

/// A quick test that spares most exact ones. True only when a sphere that moves along the path cannot touch.
bool staysClearOf(const Triangle &triangle, const Vec3 &from, const Vec3 &path, double radius);
/// The first touch of a moving sphere, with no object filled in.
std::optional<Hit> sweepSphere(const Triangle &triangle, const Vec3 &from, const Vec3 &to, double radius);

bool reachesInto(const Triangle &triangle, const Pyramid &pyramid);

} // namespace jibarm
