#include "editor/render/Batches.h"

#include <optional>
#include <span>
#include <unordered_map>

namespace jibarm {

namespace {

constexpr size_t minBatchTriangles = 2048;
constexpr double longestWholeEdge = 50000;
constexpr size_t maxAddedTriangles = 20000;
constexpr QRgb missingColor = qRgb(190, 190, 190);

struct Facet
{
    glm::vec3 center;
    glm::vec3 normal;
    uint32_t triangle;
};

/// Clipping a triangle many kilometers long in floats leaves gaps in the picture, so long edges near the origin are
/// halved. Each edge is judged alone, so the triangles on its two sides agree and no crack opens.
void divideGiants(Mesh &mesh, const Vec3 &origin)
{
    const size_t budget = mesh.triangles.size() + maxAddedTriangles;
    for (size_t i = 0; i < mesh.triangles.size() && mesh.triangles.size() < budget;) {
        const Mesh::Triangle whole = mesh.triangles[i];
        std::optional<Mesh::Triangle> longEdgeFirst;
        Vec3 middle{};
        double longest = longestWholeEdge;
        for (int edge = 0; edge < 3; ++edge) {
            const Mesh::Triangle corners{whole[edge], whole[(edge + 1) % 3], whole[(edge + 2) % 3]};
            const Vec3 &from = mesh.positions[corners[0]];
            const Vec3 &to = mesh.positions[corners[1]];
            const double length = glm::distance(from, to);
            if (length > longest && length > glm::distance((from + to) / 2.0, origin)) {
                longest = length;
                longEdgeFirst = corners;
                middle = (from + to) / 2.0;
            }
        }
        if (!longEdgeFirst) {
            ++i;
            continue;
        }
        const auto [a, b, c] = *longEdgeFirst;
        const auto added = uint32_t(mesh.positions.size());
        mesh.positions.push_back(middle);
        mesh.triangles[i] = {a, added, c};
        mesh.triangles.push_back({added, b, c});
        mesh.colors.push_back(mesh.colors[i]);
    }
}

Batch batchOf(const Mesh &mesh, const Vec3 &origin, std::span<Facet> facets)
{
    // Where triangles coincide the first one drawn wins, so the mesh's own order is kept.
    std::ranges::sort(facets, {}, &Facet::triangle);
    Batch batch;
    std::unordered_map<uint32_t, uint32_t> vertexOf;
    for (const Facet &facet : facets) {
        const QRgb rgb = mesh.colors[facet.triangle];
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
        const auto ranked = [&](ptrdiff_t rank) {
            std::ranges::nth_element(points, points.begin() + rank, {}, [axis](const Vec3 &p) { return p[axis]; });
            return points[rank][axis];
        };
        median[axis] = (ranked((std::ssize(points) - 1) / 2) + ranked(std::ssize(points) / 2)) / 2;
    }
    return median;
}

std::vector<Batch> splitIntoBatches(Mesh mesh, const Vec3 &origin, size_t mostBatches)
{
    mesh.colors.resize(mesh.triangles.size(), missingColor);
    const auto missing = [&](uint32_t i) { return i >= mesh.positions.size() || !isFinite(mesh.positions[i]); };
    for (Mesh::Triangle &corners : mesh.triangles) {
        if (std::ranges::any_of(corners, missing))
            corners = {};
    }
    if (mesh.positions.empty())
        return {};
    divideGiants(mesh, origin);

    std::vector<Facet> facets;
    for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        const Mesh::Triangle &corners = mesh.triangles[i];
        const Vec3 &a = mesh.positions[corners[0]];
        const Vec3 &b = mesh.positions[corners[1]];
        const Vec3 &c = mesh.positions[corners[2]];
        const Vec3 normal = glm::normalize(glm::cross(b - a, c - a));
        if (isFinite(normal))
            facets.push_back({(a + b + c) / 3.0 - origin, normal, i});
    }
    if (facets.empty())
        return {};

    const size_t limit = std::max(minBatchTriangles, facets.size() / mostBatches + 1);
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
