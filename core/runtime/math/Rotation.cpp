#include "runtime/math/Rotation.h"

#include "runtime/math/Sines.h"

namespace jibarm {

namespace {

Axes levelAxes(const Sines &pitch, const Sines &yaw)
{
    return {{pitch.cos * yaw.cos, pitch.cos * yaw.sin, pitch.sin},
            {-yaw.sin, yaw.cos, 0},
            {-pitch.sin * yaw.cos, -pitch.sin * yaw.sin, pitch.cos}};
}

} // namespace

double limitAngle(double angle, double low, double high)
{
    if (angle >= low && angle <= high)
        return wrapAngle(angle);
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
    const Sines pitch = sinesOf(rotation.pitch);
    const Sines yaw = sinesOf(rotation.yaw);
    const Axes level = levelAxes(pitch, yaw);
    if (rotation.roll == 0)
        return level;
    const Sines roll = sinesOf(rotation.roll);
    return {level.forward, level.right * roll.cos - level.up * roll.sin, level.right * roll.sin + level.up * roll.cos};
}

Rotation rotationOf(const Axes &axes)
{
    Rotation rotation = headingOf(axes.forward);
    const bool hasBearing = levelLength(axes.forward) > 1e-100;
    const Vec3 levelRight = hasBearing ? Vec3(-axes.forward.y, axes.forward.x, 0) : axesOf(rotation).right;
    rotation.roll = degrees(std::atan2(glm::dot(axes.up, levelRight), glm::dot(axes.right, levelRight)));
    return rotation;
}

Rotation headingOf(const Vec3 &direction)
{
    return {degrees(std::atan2(direction.z, levelLength(direction))), degrees(std::atan2(direction.y, direction.x)), 0};
}

Axes axesAlong(const Vec3 &direction)
{
    const double level = levelLength(direction);
    if (level <= 1e-100)
        return axesOf(headingOf(direction));
    const double length = glm::length(direction);
    return levelAxes({direction.z / length, level / length}, {direction.y / level, direction.x / level});
}

} // namespace jibarm
