#include "world/collision/TriangleTree.h"

namespace jibarm {

TriangleTree::TriangleTree(const LevelMesh &mesh, Hierarchy hierarchy) : m_mesh(mesh), m_hierarchy(std::move(hierarchy))
{
    m_objects.reserve(mesh.triangles.size());
    m_objects.resize(mesh.triangles.size());
    for (std::size_t object = 0; object < mesh.objects.size(); ++object) {
        for (const Surface &surface : mesh.objects[object].surfaces)
            std::fill_n(m_objects.data() + surface.firstTriangle, surface.triangleCount, std::uint32_t(object));
    }
}

/// A tie goes to the earlier triangle, so that no answer depends on the shape of the tree.
bool TriangleTree::comesFirst(const SphereHit &hit, const SphereHit &other) const
{
    if (hit.beganInside != other.beganInside)
        return hit.beganInside;
    const auto rank = [this](const SphereHit &each) {
        const double distance =
            each.beganInside ? glm::distance(each.center, closestPoint(triangle(each.triangle), each.center)) : 0;
        return std::tuple(each.fraction, distance, each.triangle);
    };
    return rank(hit) < rank(other);
}

} // namespace jibarm
