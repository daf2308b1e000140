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
