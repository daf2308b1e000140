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

struct Face
{
    glm::vec3 center;
    uint32_t triangle;
};

Batch batchOf(const Mesh &mesh, const Vec3 &origin, std::span<Face> faces)
{
    // Where faces coincide the first one drawn wins, so the mesh's own order is kept.
    std::ranges::sort(faces, {}, &Face::triangle);
    Batch batch{.low = Vec3(infinity), .high = Vec3(-infinity)};
    std::unordered_map<uint64_t, uint32_t> vertexOf;
    for (const Face &face : faces) {
        const QRgb color = face.triangle < mesh.colors.size() ? mesh.colors[face.triangle] : missingColor;
        for (const uint32_t corner : mesh.triangles[face.triangle]) {
            const auto [entry, isNew] = vertexOf.try_emplace(uint64_t(color) << 32 | corner, batch.vertices.size());
            batch.indices.push_back(entry->second);
            if (!isNew)
                continue;
            const Vec3 position = mesh.positions[corner] - origin;
            batch.vertices.push_back({position, glm::vec3(qRed(color), qGreen(color), qBlue(color)) / 255.0F});
            batch.low = glm::min(batch.low, position);
            batch.high = glm::max(batch.high, position);
        }
    }
    return batch;
}

int longestAxis(std::span<const Face> faces)
{
    glm::vec3 low = faces.front().center;
    glm::vec3 high = low;
    for (const Face &face : faces) {
        low = glm::min(low, face.center);
        high = glm::max(high, face.center);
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
    std::vector<Face> faces;
    for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        const Mesh::Triangle &corners = mesh.triangles[i];
        if (!std::ranges::all_of(corners, usable))
            continue;
        const Vec3 sum = mesh.positions[corners[0]] + mesh.positions[corners[1]] + mesh.positions[corners[2]];
        faces.push_back({sum / 3.0 - origin, i});
    }
    if (faces.empty())
        return {};

    const size_t limit = std::max(minBatchTriangles, faces.size() / maxBatches + 1);
    std::vector<Batch> batches;
    std::vector<std::span<Face>> pending{faces};
    while (!pending.empty()) {
        const std::span<Face> group = pending.back();
        pending.pop_back();
        if (group.size() <= limit) {
            batches.push_back(batchOf(mesh, origin, group));
            continue;
        }
        const int axis = longestAxis(group);
        const ptrdiff_t half = std::ssize(group) / 2;
        std::ranges::nth_element(group, group.begin() + half, {}, [axis](const Face &f) { return f.center[axis]; });
        pending.push_back(group.first(half));
        pending.push_back(group.subspan(half));
    }
    return batches;
}

} // namespace jibarm
