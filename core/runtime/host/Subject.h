#pragma once

#include "runtime/host/Collision.h"
#include "runtime/math/Horizon.h"

namespace jibarm {

struct Pose
{
    Vec3 position{};
    Rotation rotation;

    bool operator==(const Pose &) const = default;
};

/// A capsule; the position is its center.
struct SubjectBody : Pose
{
    double radius = 0;              ///< 0 takes the project's.
    double halfHeight = 0;          ///< As it is now, crouched or not; 0 takes the project's standing one.
    std::optional<ObjectId> object; ///< Left out of every query.
    Vec3 up = worldUp;              ///< Its axis, and the up of a camera that follows it.

    /// From its center to that of its upper end.
    Vec3 spine() const { return up * std::max(0.0, halfHeight - radius); }
    /// From its surface, and negative inside.
    double distanceTo(const Vec3 &point) const
    {
        return glm::distance(point, nearestOnSegment(point, position - spine(), position + spine())) - radius;
    }
    bool operator==(const SubjectBody &) const = default;
};

/// Something that moves and that the subject stands on.
struct Platform : Pose
{
    ObjectId id = 0;

    bool operator==(const Platform &) const = default;
};

/// What the camera follows.
struct Subject : SubjectBody
{
    Vec3 velocity{};
    bool grounded = true;
    /// The first-person eye point from the center, in world axes. None follows the project's eye heights.
    std::optional<Vec3> eyeOffset;
    std::optional<Platform> platform;
    /// A body to keep in sight in place of the subject's own, such as its vehicle.
    std::optional<SubjectBody> protectedBody;

    bool operator==(const Subject &) const = default;
};

/// A rigid move of everything from one frame to another.
class Displacement
{
public:
    /// Each rotation is measured from its own horizon.
    Displacement(const Pose &from, const Pose &to, const Horizon &fromHorizon = {}, const Horizon &toHorizon = {})
        : m_from(from.position), m_to(to.position), m_fromAxes(fromHorizon.axesOf(from.rotation)),
          m_toAxes(toHorizon.axesOf(to.rotation)), m_yaw(wrapAngle(to.rotation.yaw - from.rotation.yaw))
    {}

    /// For a camera with another up than the world's.
    void yawAbout(const Vec3 &up) { m_yaw = degrees(glm::dot(turnBetween(m_fromAxes, m_toAxes), up)); }

    Vec3 apply(const Vec3 &point) const { return m_to + m_toAxes.toWorld(m_fromAxes.toLocal(point - m_from)); }
    Vec3 turn(const Vec3 &vector) const { return m_toAxes.toWorld(m_fromAxes.toLocal(vector)); }
    /// Only the yaw carries over, so that the horizon stays level.
    Rotation apply(const Rotation &rotation) const
    {
        return {rotation.pitch, wrapAngle(rotation.yaw + m_yaw), rotation.roll};
    }

private:
    Vec3 m_from;
    Vec3 m_to;
    Axes m_fromAxes;
    Axes m_toAxes;
    double m_yaw;
};

} // namespace jibarm
