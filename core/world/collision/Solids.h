#pragma once

#include "world/collision/TriangleTree.h"

namespace jibarm {

/// The gap that a moving capsule keeps from surfaces, so that rounding never puts it inside one.
inline constexpr double capsuleSkin = 0.005;

/// An upright capsule.
struct Capsule
{
    Vec3 feet{};
    double radius = 0;
    double halfHeight = 0; ///< At least the radius.

    Vec3 center() const { return feet + worldUp * halfHeight; }
    Vec3 lowerCenter() const { return feet + worldUp * radius; }
    Vec3 upperCenter() const { return feet + worldUp * (2 * halfHeight - radius); }
    Capsule movedBy(const Vec3 &offset) const { return {feet + offset, radius, halfHeight}; }
};

struct Touch
{
    Vec3 point{};        ///< On the surface.
    Vec3 normal{};       ///< From the surface toward what touched it.
    double fraction = 0; ///< Of a sweep's path.
    double gap = 0;      ///< Between a capsule and the surface; negative inside.
    bool backFace = false;
};

/// The objects that stop the character.
class Solids
{
public:
    explicit Solids(const TriangleTree &tree) : m_tree(tree) {}
    /// These and some more triangles, which are borrowed.
    Solids with(std::span<const Triangle> more) const
    {
        Solids both(m_tree);
        both.m_more = more;
        return both;
    }

    /// The first touch of a ray, or of a sphere if there is a radius.
    std::optional<Touch> probe(const Vec3 &from, const Vec3 &path, double radius = 0) const;
    /// Stops a skin short of the first surface that the capsule moves into. It may slide along or leave any.
    std::optional<Touch> sweep(const Capsule &capsule, const Vec3 &path) const;
    /// The surface that reaches farthest into the capsule. The normal is zero if it cuts the capsule's axis.
    std::optional<Touch> deepest(const Capsule &capsule) const;
    bool fits(const Capsule &capsule) const { return !deepest(capsule); }

    /// Calls `visit(triangle)` for at least every triangle that a box touches as its center moves along the path.
    template <typename Visit>
    void forEachNear(const Vec3 &from, const Vec3 &path, const Vec3 &halfSize, const Visit &visit) const
    {
        m_tree.forEachNear(from, from + path, halfSize, [&](std::size_t index) {
            if (stopsCharacter(m_tree.markOf(index)))
                visit(m_tree.triangle(index));
        });
        for (const Triangle &triangle : m_more)
            visit(triangle);
    }

private:
    const TriangleTree &m_tree;
    std::span<const Triangle> m_more;
};

/// How a triangle lies against a capsule of any direction, whose axis runs between two points.
Touch touchOf(const Triangle &triangle, const Vec3 &from, const Vec3 &to, double radius);

} // namespace jibarm
