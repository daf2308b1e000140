#include "world/import/MeshStream.h"

#include "world/LevelLimits.h"

#include <algorithm>

namespace jibarm {

namespace {

/// "JIBMESH" and the version, which changes with the layout.
constexpr std::uint64_t signature = 0x03'48'53'45'4D'42'49'4A;
constexpr std::uint64_t longestText = 1 << 16;

struct StreamHeader
{
    std::uint64_t signature = 0;
    std::uint64_t placedTriangles = 0;
    std::uint64_t isZUp = 0;
    std::uint64_t isDeclaredZUp = 0;
    double scale = 0;
    double declaredScale = 0;
    Vec3 min{};
    Vec3 max{};
};

bool isSound(const LevelMesh &mesh)
{
    std::size_t covered = 0;
    for (const LevelObject &object : mesh.objects) {
        if (object.role > ObjectRole::CoarserDetail)
            return false;
        for (const Surface &surface : object.surfaces) {
            if (surface.firstTriangle != covered || surface.triangleCount > mesh.triangles.size() - covered)
                return false;
            covered += surface.triangleCount;
        }
    }
    const auto isInReach = [](const Vec3 &point) {
        return glm::dot(point, point) <= maxLevelCoordinate * maxLevelCoordinate;
    };
    const auto hasVertices = [&](const Face &face) {
        return std::max(face[0], std::max(face[1], face[2])) < mesh.vertices.size();
    };
    return covered == mesh.triangles.size() && isFinite(mesh.min) && isFinite(mesh.max) &&
           std::all_of(mesh.vertices.begin(), mesh.vertices.end(), isInReach) &&
           std::all_of(mesh.triangles.begin(), mesh.triangles.end(), hasVertices);
}

} // namespace

bool writeMeshStream(const LevelMesh &mesh, const ByteWriter &write)
{
    const StreamHeader header{signature,
                              mesh.placedTriangles,
                              mesh.up == UpAxis::Z,
                              mesh.declaredUp == UpAxis::Z,
                              mesh.scale,
                              mesh.declaredScale,
                              mesh.min,
                              mesh.max};
    bool good = write(&header, sizeof header) && writeCount(mesh.sources, write);
    for (const MeshSource &source : mesh.sources)
        good = good && writeFlat(source.path, write) && write(&source.contents, sizeof source.contents);
    good =
        good && writeFlat(mesh.vertices, write) && writeFlat(mesh.triangles, write) && writeCount(mesh.objects, write);
    for (const LevelObject &object : mesh.objects)
        good = good && writeFlat(object.name, write) && write(&object.role, sizeof object.role) &&
               writeFlat(object.surfaces, write);
    good = good && writeCount(mesh.warnings, write);
    for (const LevelError &warning : mesh.warnings)
        good = good && writeFlat(warning.message, write);
    return good;
}

std::optional<LevelMesh> readMeshStream(const ByteReader &read, const SourcesListener &onSources)
{
    StreamHeader header;
    if (!read(&header, sizeof header) || header.signature != signature)
        return std::nullopt;
    LevelMesh mesh{.min = header.min,
                   .max = header.max,
                   .placedTriangles = header.placedTriangles,
                   .scale = header.scale,
                   .up = header.isZUp ? UpAxis::Z : UpAxis::Y,
                   .declaredScale = header.declaredScale,
                   .declaredUp = header.isDeclaredZUp ? UpAxis::Z : UpAxis::Y};
    bool good = readCount(mesh.sources, mostMeshSources, read);
    for (MeshSource &source : mesh.sources)
        good = good && readFlat(source.path, longestText, read) && read(&source.contents, sizeof source.contents);
    if (good && onSources)
        onSources(mesh.sources);
    good = good && readFlat(mesh.vertices, maxLevelVertices, read) &&
           readFlat(mesh.triangles, maxLevelTriangles, read) && readCount(mesh.objects, maxLevelObjects, read);
    for (LevelObject &object : mesh.objects)
        good = good && readFlat(object.name, longestText, read) && read(&object.role, sizeof object.role) &&
               readFlat(object.surfaces, mesh.triangles.size(), read);
    good = good && readCount(mesh.warnings, mostMeshWarnings, read);
    for (LevelError &warning : mesh.warnings)
        good = good && readFlat(warning.message, longestText, read);
    return good && isSound(mesh) ? std::optional(std::move(mesh)) : std::nullopt;
}

} // namespace jibarm
