#include "runtime/settings/LevelLayout.h"

#include "runtime/math/Rotation.h"

namespace jibarm {

Vec3 Zone::nearestTo(const Vec3 &point) const
{
    const Vec3 offset = point - position;
    if (shape == ZoneShape::Sphere) {
        const double distance = glm::length(offset);
        return distance <= radius ? point : position + offset * (radius / distance);
    }
    const Axes axes = axesOf({0, yaw, 0});
    const Vec3 local = axes.toLocal(offset);
    return point + axes.toWorld(glm::clamp(local, size * -0.5, size * 0.5) - local);
}

} // namespace jibarm
