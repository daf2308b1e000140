#include "runtime/framing/ScreenSpace.h"

#include "runtime/settings/Mode.h"

namespace jibarm {

ScreenSpace::ScreenSpace(const View &view, double screenAspect)
    : m_offset(2.0 * view.shift), m_isOrthographic(view.projection == Projection::Orthographic)
{
    const Picture picture = pictureOf(view, screenAspect);
    const Vec2 shape(1, 1 / picture.aspect);
    m_tangents = shape * std::tan(radians(picture.horizontalFov) / 2);
    m_halfSize = shape * (picture.orthoWidth / 2);
}

Vec2 ScreenSpace::project(const Vec3 &local) const
{
    return Vec2(local.y, local.z) / halfSizeAt(std::max(local.x, 1e-6)) - m_offset;
}

Rotation ScreenSpace::rotationShowing(const Vec3 &way, const Vec2 &screen) const
{
    const double distance = glm::length(way);
    const Vec3 local = glm::normalize(unproject(screen, distance));
    // Pitch alone decides how high that direction points, and yaw then turns it about the vertical.
    const double height = std::clamp(way.z / distance / std::hypot(local.x, local.z), -1.0, 1.0);
    const double pitch =
        std::clamp(std::asin(height) - std::atan2(local.z, local.x), -radians(steepestPitch), radians(steepestPitch));
    const double aside = std::atan2(local.y, local.x * std::cos(pitch) - local.z * std::sin(pitch));
    return {degrees(pitch), wrapAngle(degrees(std::atan2(way.y, way.x) - aside)), 0};
}

Rotation ScreenSpace::rotationKeeping(const Rotation &rotation, const Vec3 &way, const Vec2 &edge) const
{
    const Axes axes = axesOf(rotation);
    const Vec2 shown = project(axes.toLocal(way));
    const double beyond = std::max(std::abs(shown.x) / edge.x, std::abs(shown.y) / edge.y);
    if (beyond <= 1 || glm::length(way) < 1)
        return rotation;
    // Straight toward it, which needs no bearing and so holds at a pole.
    const double distance = glm::length(way);
    const Vec3 place = axes.toWorld(glm::normalize(unproject(shown / beyond, distance)));
    const Rotation swung = rotationOf(turned(axes, swingBetween(place, way / distance, axes.up)));
    return {swung.pitch, swung.yaw, rotation.roll};
}

} // namespace jibarm
