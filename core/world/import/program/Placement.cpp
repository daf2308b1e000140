#include "world/import/program/Placement.h"

#include "runtime/support/Text.h"
#include "world/import/program/Roles.h"

#include <glm/matrix.hpp>

#include <stdexcept>

namespace jibarm {

namespace {

Convention chosenConvention(const Convention &declared, std::optional<double> scale, std::optional<UpAxis> up)
{
    Convention convention = declared;
    if (up)
        convention = up == UpAxis::Z ? Convention{.forward = {0, 1, 0}, .up = {0, 0, 1}} : Convention{};
    convention.scale = scale.value_or(declared.scale);
    if (!std::isfinite(convention.scale) || convention.scale <= 0)
        throw std::runtime_error("the scale must be above 0; set it to the centimeters in one of the scene's units");
    if (glm::dot(glm::cross(convention.forward, convention.right), convention.up) == 0)
        throw std::runtime_error("the file's axes contradict each other; set the up axis to y or z");
    return convention;
}

UpAxis upAxisOf(const Convention &convention)
{
    return convention.up.z != 0 ? UpAxis::Z : UpAxis::Y;
}

void placePiece(LevelMesh &level, const Piece &piece, const Matrix &transform)
{
    std::vector<Vec3> points;
    points.reserve(piece.mesh->points.size());
    for (const Point &point : piece.mesh->points) {
        points.emplace_back(transform * glm::dvec4(point, 1));
        if (!(glm::dot(points.back(), points.back()) <= maxLevelCoordinate * maxLevelCoordinate))
            throw std::runtime_error("the object " + inQuotes(level.objects.back().name) +
                                     " has a coordinate that is not finite or is absurdly large; check the scale, "
                                     "or fix the object and export again");
    }
    const std::size_t first = level.triangles.size();
    level.addSurface(points, piece.mesh->faces,
                     isFinite(piece.color) ? glm::clamp(piece.color, 0.0, 1.0) : defaultSurfaceColor);
    if (glm::determinant(glm::dmat3(transform)) < 0) {
        for (Face &face : std::span(level.triangles).subspan(first))
            std::swap(face[1], face[2]);
    }
}

} // namespace

LevelMesh placeScene(Scene &scene, std::optional<double> scale, std::optional<UpAxis> up)
{
    const Convention convention = chosenConvention(scene.convention, scale, up);
    const Matrix toOurs(glm::transpose(glm::dmat3(convention.forward, convention.right, convention.up)) *
                        convention.scale);
    LevelMesh level{.scale = convention.scale,
                    .up = upAxisOf(convention),
                    .declaredScale = scene.convention.scale,
                    .declaredUp = upAxisOf(scene.convention)};
    level.vertices.reserve(scene.counts().vertices);
    level.triangles.reserve(scene.counts().triangles);

    const std::vector<ObjectRole> roles = rolesOf(scene);
    for (NodeId id = 0; id < scene.nodes.size(); ++id) {
        const SceneNode &node = scene.nodes[id];
        if (node.pieces.empty())
            continue;
        level.objects.push_back({.name = scene.nameOf(id), .role = roles[id]});
        if (roles[id] == ObjectRole::CoarserDetail)
            continue;
        for (const Piece &piece : node.pieces)
            placePiece(level, piece, piece.isSkinned ? toOurs : toOurs * node.place);
        if (level.objects.back().surfaces.empty())
            level.objects.pop_back();
    }
    return level;
}

} // namespace jibarm
