#pragma once

#include "world/LevelMesh.h"

#include <glm/vec3.hpp>

namespace jibarm {

/// A vertex as files store it.
using Point = glm::vec3;
/// Indices of points, in their order around a face or a hole.
using Outline = std::vector<std::uint32_t>;

/// Appends triangles that cover a nearly flat face and nothing else, wound as its outline is. The outline may be
/// concave, repeat points and touch itself. False if it crosses itself, so that the triangles are only a guess.
bool triangulate(std::span<const Point> points, const Outline &outline, std::span<const Outline> holes,
                 std::vector<Face> &faces);

} // namespace jibarm
