#pragma once

#include "world/LevelMesh.h"
#include "world/collision/Triangle.h"

#include <memory>

class btQuantizedBvh;

namespace jibarm {

/// Finds the triangles near a path with Bullet's bounding volume hierarchy. Queries allocate and change nothing.
class TriangleTree
{
public:
    /// The mesh must outlive the tree.
    explicit TriangleTree(const LevelMesh &mesh);
    ~TriangleTree();

    const LevelMesh &mesh() const { return m_mesh; }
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
        search(from, to, halfSize, &visit,
               [](const void *context, std::size_t index) { (*static_cast<const Visit *>(context))(index); });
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
        forEachNear(from, to, Vec3(std::max(radius, 0.0)), [&](std::size_t index) {
            if (!counts(index))
                return;
            const std::optional<Hit> hit = sweepSphere(triangle(index), from, to, radius);
            if (hit && (!first || comesFirst({*hit, index}, *first)))
                first = {*hit, index};
        });
        return first;
    }

private:
    using Callback = void (*)(const void *context, std::size_t index);

    void search(const Vec3 &from, const Vec3 &to, const Vec3 &halfSize, const void *context, Callback callback) const;
    bool comesFirst(const SphereHit &hit, const SphereHit &other) const;

    const LevelMesh &m_mesh;
    std::vector<std::uint32_t> m_objects;
    std::unique_ptr<btQuantizedBvh> m_hierarchy; ///< Null when nothing collides, which Bullet cannot represent.
};

} // namespace jibarm
