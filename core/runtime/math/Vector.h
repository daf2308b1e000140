#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace jibarm {

using Vec2 = glm::dvec2;
/// Centimeters. X is forward, Y right and Z up, which is left-handed.
using Vec3 = glm::dvec3;

inline constexpr Vec3 worldUp{0, 0, 1};

inline double saturate(double x)
{
    return std::clamp(x, 0.0, 1.0);
}

template <typename T>
T lerp(const T &from, const T &to, double weight)
{
    return from + (to - from) * weight;
}

inline Vec3 unitOr(const Vec3 &direction, const Vec3 &fallback)
{
    const double squared = glm::dot(direction, direction);
    return std::isnormal(squared) ? direction / std::sqrt(squared) : fallback;
}

inline Vec3 limited(const Vec3 &vector, double longest)
{
    const double length = glm::length(vector);
    return length > longest ? vector * (longest / length) : vector;
}

inline Vec3 nearestOnSegment(const Vec3 &point, const Vec3 &from, const Vec3 &to)
{
    const Vec3 way = to - from;
    return from + way * saturate(glm::dot(point - from, way) / std::max(glm::dot(way, way), 1e-12));
}

/// Leaves Z out.
inline double levelLength(const Vec3 &v)
{
    return std::sqrt(v.x * v.x + v.y * v.y);
}

/// Finite, and small enough that no arithmetic on it overflows.
inline bool isSane(double x)
{
    return std::abs(x) <= 1e12;
}

inline bool isSane(const Vec3 &v)
{
    return isSane(v.x) && isSane(v.y) && isSane(v.z);
}

inline bool isFinite(const Vec2 &v)
{
    return std::isfinite(v.x) && std::isfinite(v.y);
}

inline bool isFinite(const Vec3 &v)
{
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

} // namespace jibarm
