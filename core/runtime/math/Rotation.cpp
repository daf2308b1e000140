#include "runtime/math/Rotation.h"

#include <glm/gtc/quaternion.hpp>

namespace jibarm {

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
    const double pitch = radians(rotation.pitch);
    const double yaw = radians(rotation.yaw);
    const double roll = radians(rotation.roll);
    const Vec3 bearing(std::cos(yaw), std::sin(yaw), 0);
    const Vec3 right(-bearing.y, bearing.x, 0);
    const Vec3 up = Vec3(0, 0, std::cos(pitch)) - bearing * std::sin(pitch);
    return {bearing * std::cos(pitch) + Vec3(0, 0, std::sin(pitch)), right * std::cos(roll) - up * std::sin(roll),
            right * std::sin(roll) + up * std::cos(roll)};
}

Rotation rotationOf(const Axes &axes)
{
    Rotation rotation = headingOf(axes.forward);
    const bool hasBearing = levelLength(axes.forward) > 1e-100;
    const Vec3 levelRight = hasBearing ? Vec3(-axes.forward.y, axes.forward.x, 0) : axesOf(rotation).right;
    rotation.roll = degrees(std::atan2(glm::dot(axes.up, levelRight), glm::dot(axes.right, levelRight)));
    return rotation;
}

Vec3 turnBetween(const Axes &from, const Axes &to)
{
    const glm::dmat3 turn =
        glm::dmat3(to.forward, to.right, to.up) * glm::transpose(glm::dmat3(from.forward, from.right, from.up));
    const glm::dquat half = glm::quat_cast(turn);
    const Vec3 axis = Vec3(half.x, half.y, half.z) * (half.w < 0 ? -1.0 : 1.0);
    return unitOr(axis, {}) * (2 * std::atan2(glm::length(axis), std::abs(half.w)));
}

Vec3 swingBetween(const Vec3 &from, const Vec3 &to, const Vec3 &axis)
{
    const Vec3 across = glm::cross(from, to);
    const double sine = glm::length(across);
    const double cosine = glm::dot(from, to);
    return (cosine < 0 && sine < 1e-6 ? axis : unitOr(across, {})) * std::atan2(sine, cosine);
}

Axes turned(const Axes &axes, const Vec3 &turn)
{
    const glm::dquat half = glm::angleAxis(glm::length(turn), unitOr(turn, worldUp));
    return {half * axes.forward, half * axes.right, half * axes.up};
}

Rotation composed(const Rotation &base, const Rotation &offset)
{
    return offset == Rotation() ? base : rotationOf(axesOf(base).outer(axesOf(offset)));
}

Rotation slerp(const Rotation &from, const Rotation &to, double weight)
{
    const Axes start = axesOf(from);
    return rotationOf(turned(start, turnBetween(start, axesOf(to)) * weight));
}

Rotation headingOf(const Vec3 &direction)
{
    return {degrees(std::atan2(direction.z, levelLength(direction))), degrees(std::atan2(direction.y, direction.x)), 0};
}

} // namespace jibarm
