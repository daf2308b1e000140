#include "editor/render/Frustum.h"

namespace jibarm {

Frustum::Frustum(const View &view, double aspect)
    : eye(view.position), axes(axesOf(view.rotation)), perspective(view.projection == Projection::Perspective),
      nearDistance(std::max(view.nearPlane(), 0.01)), offset(2.0 * view.shift)
{
    // With no perspective the eye may stand anywhere on its axis, so it steps back to show what is behind it.
    const double back = perspective ? 0 : nearDistance - view.nearPlane();
    eye -= axes.forward * back;
    farDistance = std::max(view.farPlane() + back, nearDistance + 1);
    const Picture picture = pictureOf(view, aspect);
    const double halfWidth = perspective ? std::tan(radians(picture.horizontalFov) / 2) : picture.orthoWidth / 2;
    halfExtent = {halfWidth, halfWidth / picture.aspect};
}

QMatrix4x4 Frustum::lens() const
{
    const double scale = -(perspective ? nearDistance : 1) / (farDistance - nearDistance);
    const double shift = -scale * farDistance;
    QMatrix4x4 matrix;
    matrix.scale(float(1 / halfExtent.x), float(1 / halfExtent.y));
    matrix.setRow(2, {0, 0, float(scale), float(shift)});
    if (perspective)
        matrix.setRow(3, {0, 0, 1, 0});
    for (const int axis : {0, 1})
        matrix.setRow(axis, matrix.row(axis) - matrix.row(3) * float(offset[axis]));
    return matrix;
}

bool Frustum::maySee(const Vec3 &low, const Vec3 &high) const
{
    const Vec3 center = (low + high) / 2.0 - eye;
    const Vec3 halfSize = (high - low) / 2.0;
    const auto beyond = [&](const Vec3 &outward, double distance) {
        return glm::dot(center, outward) - glm::dot(halfSize, glm::abs(outward)) > distance;
    };
    const auto beyondSide = [&](const Vec3 &side, double extent) {
        return perspective ? beyond(side - axes.forward * extent, 0) : beyond(side, extent);
    };
    const Vec2 highest = halfExtent * (1.0 + offset);
    const Vec2 lowest = halfExtent * (1.0 - offset);
    return !(beyond(-axes.forward, 0) || beyond(axes.forward, farDistance) || beyondSide(axes.right, highest.x) ||
             beyondSide(-axes.right, lowest.x) || beyondSide(axes.up, highest.y) || beyondSide(-axes.up, lowest.y));
}

} // namespace jibarm
