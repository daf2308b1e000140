#include "editor/render/LevelLook.h"

#include <QColor>

namespace jibarm {

namespace {

constexpr double darkest = 0.42;
constexpr double lightest = 0.82;
constexpr double maxChroma = 0.30;

/// Without their textures, materials are often black, white or garish. This keeps the hue and the order of
/// lightness, and leaves room for shading on both sides.
QRgb tamed(const Vec3 &material)
{
    const Vec3 color = isFinite(material) ? glm::clamp(material, 0.0, 1.0) : defaultSurfaceColor;
    const double high = std::max({color.x, color.y, color.z});
    const double low = std::min({color.x, color.y, color.z});
    const double lightness = (high + low) / 2;
    const Vec3 tint = (color - lightness) * (maxChroma / std::max(high - low, maxChroma));
    const Vec3 result = glm::clamp(lerp(darkest, lightest, lightness * (2 - lightness)) + tint, 0.0, 1.0);
    return QColor::fromRgbF(float(result.x), float(result.y), float(result.z)).rgb();
}

} // namespace

Mesh meshOf(const LevelMesh &level)
{
    Mesh mesh{level.vertices};
    for (const LevelObject &object : level.objects) {
        if (!isDrawn(object.mark))
            continue;
        for (const Surface &surface : object.surfaces) {
            const auto faces = std::span(level.triangles).subspan(surface.firstTriangle, surface.triangleCount);
            mesh.triangles.insert(mesh.triangles.end(), faces.begin(), faces.end());
            mesh.colors.resize(mesh.triangles.size(), tamed(surface.color));
        }
    }
    return mesh;
}

} // namespace jibarm
