#include "runtime/math/Horizon.h"

namespace jibarm {

Horizon Horizon::carriedTo(const Vec3 &newUp, double yaw) const
{
    if (newUp == up())
        return *this;
    const Vec3 forward = turned(axes, swingBetween(up(), newUp, axesOf({0, yaw, 0}).forward)).forward;
    const Vec3 right = unitOr(glm::cross(newUp, forward), axes.right);
    // Back on the floor, rounding must not be all that is left of a walk on a wall.
    if (newUp == worldUp && glm::distance(right, Axes().right) < 1e-9)
        return {};
    return {{glm::cross(right, newUp), right, newUp}};
}

double Horizon::tiltFrom(const Horizon &other) const
{
    return glm::smoothstep(0.0, radians(20), glm::distance(up(), other.up()));
}

} // namespace jibarm
