#pragma once

#include "world/collision/Hierarchy.h"
#include "world/collision/Triangle.h"

namespace jibarm {

/// Exact queries on a mesh. They allocate and change nothing.
class TriangleTree
{
public:
    /// The mesh must outlive the tree.
    explicit TriangleTree(const LevelMesh &mesh) : TriangleTree(mesh, buildHierarchy(mesh)) {}
    TriangleTree(const LevelMesh &mesh, Hierarchy hierarchy);

    const LevelMesh &mesh() const { return m_mesh; }
    const Hierarchy &hierarchy() const { return m_hierarchy; }
    Triangle triangle(std::size_t index) const
    {
        const Face &face = m_mesh.triangles[index];
        return {m_mesh.vertices[face[0]], m_mesh.vertices[face[1]], m_mesh.vertices[face[2]]};
    }
    ObjectId objectOf(std::size_t index) const { return m_objects[index]; }
    ObjectMark markOf(std::size_t index) const { return m_mesh.objects[objectOf(index)].mark; }

    /// Calls `visit(index)` for at least every triangle that a box touches as its center moves along the path.
    template <typename Visit>
    void forEachNear(const Vec3 &from, const Vec3 &to, const Vec3 &halfSize, const Visit &visit) const
    {
        m_hierarchy.search(from, to, halfSize, [&](std::size_t index) {
            visit(index);
            return 1.0;
        });
    }

    struct SphereHit : Hit
    {
        std::size_t triangle = 0;
    };

    /// The first touch among the triangles for which `counts(index)` holds. Of several at the start, the deepest.
    template <typename Counts>
    std::optional<SphereHit> sweep(const Vec3 &from, const Vec3 &to, double radius, const Counts &counts) const
    {
        std::optional<SphereHit> first;
        double limit = 1;
        m_hierarchy.search(from, to, Vec3(std::max(radius, 0.0)), [&](std::size_t index) {
            const Triangle nearby = triangle(index);
            if (staysClearOf(nearby, from, (to - from) * limit, radius) || !counts(index))
                return limit;
            const std::optional<Hit> hit = sweepSphere(nearby, from, to, radius);
            if (hit && (!first || comesFirst({*hit, index}, *first))) {
                first = {*hit, index};
                limit = hit->fraction;
            }
            return limit;
        });
        return first;
    }

private:
    bool comesFirst(const SphereHit &hit, const SphereHit &other) const;

    const LevelMesh &m_mesh;
    std::vector<std::uint32_t> m_objects;
    Hierarchy m_hierarchy;
};

} // namespace jibarm
