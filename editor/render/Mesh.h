#pragma once

#include "runtime/math/Rotation.h"

#include <QRgb>

#include <array>
#include <cstdint>
#include <vector>

namespace jibarm {

/// Drawn flat shaded and from both sides.
struct Mesh
{
    using Triangle = std::array<uint32_t, 3>;

    std::vector<Vec3> positions;
    std::vector<Triangle> triangles;
    std::vector<QRgb> colors; ///< One for each triangle.
};

/// Where a mesh stands. The lengths of the axes scale it.
struct Placement
{
    Vec3 position{};
    Axes axes;

    Vec3 toWorld(const Vec3 &local) const { return position + axes.toWorld(local); }
};

} // namespace jibarm
