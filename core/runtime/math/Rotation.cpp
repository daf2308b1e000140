#include "runtime/math/Rotation.h"

namespace jibarm {

double wrapAngle(double angle)
{
    if (angle > -180 && angle <= 180)
        return angle;
    const double rest = std::remainder(angle, 360.0);
    return rest <= -180 ? 180 : rest;
}

Rotation wrapped(const Rotation &rotation)
{
    return {wrapAngle(rotation.pitch), wrapAngle(rotation.yaw), wrapAngle(rotation.roll)};
}

double limitAngle(double angle, double low, double high)
{
    const double span = high - low;
    if (span >= 360)
        return wrapAngle(angle);
    const double half = (span - 360 * std::floor(span / 360)) / 2;
    const double fromMiddle = wrapAngle(angle - low - half);
    // An angle inside the arc passes through untouched, so that limiting it every frame adds no drift.
    if (std::abs(fromMiddle) <= half)
        return wrapAngle(angle);
    return wrapAngle(fromMiddle < 0 ? low : high);
}

Rotation limitTurn(const Rotation &turn, double most)
{
    const double size = std::hypot(turn.pitch, turn.yaw);
    return size > most ? turn * (most / size) : turn;
}

Axes axesOf(const Rotation &rotation)
{
    const double sinPitch = std::sin(radians(rotation.pitch));
    const double cosPitch = std::cos(radians(rotation.pitch));
    const double sinYaw = std::sin(radians(rotation.yaw));
    const double cosYaw = std::cos(radians(rotation.yaw));
    const Axes level{{cosPitch * cosYaw, cosPitch * sinYaw, sinPitch},
                     {-sinYaw, cosYaw, 0},
                     {-sinPitch * cosYaw, -sinPitch * sinYaw, cosPitch}};
    if (rotation.roll == 0)
        return level;
    const double sinRoll = std::sin(radians(rotation.roll));
    const double cosRoll = std::cos(radians(rotation.roll));
    return {level.forward, level.right * cosRoll - level.up * sinRoll, level.right * sinRoll + level.up * cosRoll};
}

Rotation rotationOf(const Axes &axes)
{
    Rotation rotation = headingOf(axes.forward);
    const Vec3 levelRight = axesOf(rotation).right;
    rotation.roll = degrees(std::atan2(glm::dot(axes.up, levelRight), glm::dot(axes.right, levelRight)));
    return rotation;
}

Rotation headingOf(const Vec3 &direction)
{
    return {degrees(std::atan2(direction.z, std::hypot(direction.x, direction.y))),
            degrees(std::atan2(direction.y, direction.x)), 0};
}

} // namespace jibarm
