#pragma once

#include "runtime/math/Vector.h"

#include <array>

namespace jibarm {

/// The surfaces that one move has met so far.
class Planes
{
public:
    static constexpr std::size_t capacity = 8;

    void add(const Vec3 &normal) { m_normals.at(m_count++) = normal; }
    /// The motion nearest to `wanted` that enters none of them: along one, along a crease, or none.
    Vec3 clip(const Vec3 &wanted) const;

private:
    std::array<Vec3, capacity> m_normals{};
    std::size_t m_count = 0;
};

} // namespace jibarm
