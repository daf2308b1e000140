#include "runtime/settings/LevelLayout.h"

#include "runtime/math/Rotation.h"

namespace jibarm {

Vec3 Zone::nearestTo(const Vec3 &point, double softness, const Vec3 &inset) const
{
    const auto held = [&](double distance, double edge) {
        const double knee = std::min(softness, edge);
        const double into = distance - (edge - knee);
        return into <= 0 ? distance : into >= 2 * knee ? edge : distance - into * into / (4 * knee);
    };
    const Vec3 offset = point - position;
    if (shape == ZoneShape::Sphere) {
        const double distance = glm::length(offset);
        const double kept = held(distance, std::max(0.0, radius - glm::length(inset)));
        return kept == distance ? point : position + offset * (kept / distance);
    }
    const Axes axes = axesOf({0, yaw, 0});
    const Vec3 local = axes.toLocal(offset);
    Vec3 move{};
    for (int axis = 0; axis < 3; ++axis)
        move[axis] =
            std::copysign(held(std::abs(local[axis]), std::max(0.0, size[axis] / 2 - inset[axis])), local[axis]) -
            local[axis];
    return point + axes.toWorld(move);
}

} // namespace jibarm
