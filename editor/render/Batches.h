#pragma once

#include "editor/render/Mesh.h"

namespace jibarm {

/// A triangle takes its color and normal from its last vertex.
struct Vertex
{
    glm::vec3 position;
    glm::vec3 color;
    glm::vec3 normal;

    bool operator==(const Vertex &) const = default;
};

/// Triangles that lie near each other, ready to be drawn in one call.
struct Batch
{
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
};

/// A point in the thick of the mesh, wherever its stray parts are.
Vec3 medianPoint(const Mesh &mesh);

/// Positions become relative to `origin`. Triangles with no area, or a missing or non-finite corner, are left out.
std::vector<Batch> splitIntoBatches(Mesh mesh, const Vec3 &origin, size_t mostBatches = 1);

} // namespace jibarm
