#pragma once

#include "runtime/math/Vector.h"

#include <numbers>

namespace jibarm {

/// Degrees. Positive pitch looks up, positive yaw turns right, positive roll lowers the right side.
struct Rotation
{
    double pitch = 0;
    double yaw = 0;
    double roll = 0;

    bool operator==(const Rotation &) const = default;
    Rotation operator+(const Rotation &other) const
    {
        return {pitch + other.pitch, yaw + other.yaw, roll + other.roll};
    }
    Rotation operator-(const Rotation &other) const
    {
        return {pitch - other.pitch, yaw - other.yaw, roll - other.roll};
    }
    Rotation operator*(double scale) const { return {pitch * scale, yaw * scale, roll * scale}; }
};

struct Axes
{
    Vec3 forward{1, 0, 0};
    Vec3 right{0, 1, 0};
    Vec3 up{0, 0, 1};

    bool operator==(const Axes &) const = default;
    Vec3 toWorld(const Vec3 &local) const { return local.x * forward + local.y * right + local.z * up; }
    Vec3 toLocal(const Vec3 &world) const
    {
        return {glm::dot(world, forward), glm::dot(world, right), glm::dot(world, up)};
    }
    /// The same two, for a whole frame.
    Axes outer(const Axes &local) const { return {toWorld(local.forward), toWorld(local.right), toWorld(local.up)}; }
    Axes inner(const Axes &world) const { return {toLocal(world.forward), toLocal(world.right), toLocal(world.up)}; }
};

constexpr double radians(double angleDegrees)
{
    return angleDegrees * (std::numbers::pi / 180);
}

constexpr double degrees(double angleRadians)
{
    return angleRadians * (180 / std::numbers::pi);
}

/// The equivalent angle in (-180, 180].
inline double wrapAngle(double angle)
{
    // Nearly every angle is one already, and the remainder is slow.
    const double rest = std::abs(angle) < 180 ? angle : std::remainder(angle, 360.0);
    return rest <= -180 ? 180 : rest;
}

inline Rotation wrapped(const Rotation &rotation)
{
    return {wrapAngle(rotation.pitch), wrapAngle(rotation.yaw), wrapAngle(rotation.roll)};
}

/// Confines an angle to the arc that runs upward from `low` to `high`. A full circle or more is no limit.
double limitAngle(double angle, double low, double high);
/// The same turn, shortened so that its pitch and yaw together are no more than `most`.
Rotation limitTurn(const Rotation &turn, double most);

Axes axesOf(const Rotation &rotation);
Rotation rotationOf(const Axes &axes);
/// The rotation with no roll that looks along `direction`.
Rotation headingOf(const Vec3 &direction);

/// The shortest turn from one attitude to another: its axis, times its angle in radians.
Vec3 turnBetween(const Axes &from, const Axes &to);
/// The same from one unit direction to another. Between opposite ones it turns about `axis`.
Vec3 swingBetween(const Vec3 &from, const Vec3 &to, const Vec3 &axis);
Axes turned(const Axes &axes, const Vec3 &turn);
/// `offset` is in the frame of `base`.
Rotation composed(const Rotation &base, const Rotation &offset);
Rotation slerp(const Rotation &from, const Rotation &to, double weight);

inline Rotation toRotation(const Vec3 &angles)
{
    return {angles.x, angles.y, angles.z};
}

inline bool isSane(const Rotation &rotation)
{
    return isSane(Vec3(rotation.pitch, rotation.yaw, rotation.roll));
}

inline bool isFinite(const Rotation &rotation)
{
    return isFinite(Vec3(rotation.pitch, rotation.yaw, rotation.roll));
}

} // namespace jibarm
