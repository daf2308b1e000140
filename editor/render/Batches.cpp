#include "editor/render/Batches.h"

#include <limits>
#include <span>
#include <unordered_map>

namespace jibarm {

namespace {

constexpr size_t minBatchTriangles = 2048;
/// Each batch costs Qt 3D time in every frame, drawn or not.
constexpr size_t maxBatches = 64;
constexpr QRgb missingColor = qRgb(190, 190, 190);
constexpr double infinity = std::numeric_limits<double>::infinity();

struct Facet
{
    glm::vec3 center;
    glm::vec3 normal;
    uint32_t triangle;
};

Batch batchOf(const Mesh &mesh, const Vec3 &origin, std::span<Facet> facets)
{
    // Where triangles coincide the first one drawn wins, so the mesh's own order is kept.
    std::ranges::sort(facets, {}, &Facet::triangle);
    Batch batch{.low = Vec3(infinity), .high = Vec3(-infinity)};
    std::unordered_map<uint32_t, uint32_t> vertexOf;
    for (const Facet &facet : facets) {
        const QRgb rgb = facet.triangle < mesh.colors.size() ? mesh.colors[facet.triangle] : missingColor;
        const glm::vec3 color = glm::vec3(qRed(rgb), qGreen(rgb), qBlue(rgb)) / 255.0F;
        const Mesh::Triangle &corners = mesh.triangles[facet.triangle];
        for (const uint32_t corner : corners) {
            const Vec3 position = mesh.positions[corner] - origin;
            const Vertex vertex{position, color, facet.normal};
            const auto [entry, isNew] = vertexOf.try_emplace(corner);
            if (isNew || (corner == corners.back() && batch.vertices[entry->second] != vertex)) {
                entry->second = batch.vertices.size();
                batch.vertices.push_back(vertex);
            }
            batch.indices.push_back(entry->second);
            batch.low = glm::min(batch.low, position);
            batch.high = glm::max(batch.high, position);
        }
    }
    return batch;
}

int longestAxis(std::span<const Facet> facets)
{
    glm::vec3 low = facets.front().center;
    glm::vec3 high = low;
    for (const Facet &facet : facets) {
        low = glm::min(low, facet.center);
        high = glm::max(high, facet.center);
    }
    const glm::vec3 size = high - low;
    return int(std::max_element(&size.x, &size.x + 3) - &size.x);
}

} // namespace

Vec3 medianPoint(const Mesh &mesh)
{
    std::vector<Vec3> points = mesh.positions;
    std::erase_if(points, [](const Vec3 &point) { return !isFinite(point); });
    Vec3 median{};
    for (int axis = 0; axis < 3 && !points.empty(); ++axis) {
        const auto middle = points.begin() + std::ssize(points) / 2;
        std::ranges::nth_element(points, middle, {}, [axis](const Vec3 &point) { return point[axis]; });
        median[axis] = (*middle)[axis];
    }
    return median;
}

std::vector<Batch> splitIntoBatches(const Mesh &mesh, const Vec3 &origin)
{
    const auto usable = [&](uint32_t i) { return i < mesh.positions.size() && isFinite(mesh.positions[i]); };
    std::vector<Facet> facets;
    for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        const Mesh::Triangle &corners = mesh.triangles[i];
        if (!std::ranges::all_of(corners, usable))
            continue;
        const Vec3 &a = mesh.positions[corners[0]];
        const Vec3 &b = mesh.positions[corners[1]];
        const Vec3 &c = mesh.positions[corners[2]];
        const Vec3 normal = glm::normalize(glm::cross(b - a, c - a));
        if (isFinite(normal))
            facets.push_back({(a + b + c) / 3.0 - origin, normal, i});
    }
    if (facets.empty())
        return {};

    const size_t limit = std::max(minBatchTriangles, facets.size() / maxBatches + 1);
    std::vector<Batch> batches;
    std::vector<std::span<Facet>> pending{facets};
    while (!pending.empty()) {
        const std::span<Facet> group = pending.back();
        pending.pop_back();
        if (group.size() <= limit) {
            batches.push_back(batchOf(mesh, origin, group));
            continue;
        }
        const int axis = longestAxis(group);
        const ptrdiff_t half = std::ssize(group) / 2;
        std::ranges::nth_element(group, group.begin() + half, {}, [axis](const Facet &f) { return f.center[axis]; });
        pending.push_back(group.first(half));
        pending.push_back(group.subspan(half));
    }
    return batches;
}

} // namespace jibarm
