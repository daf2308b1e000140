#include "bindings/c/EngineSpace.h"

#include "bindings/c/Errors.h"

#include <glm/gtc/quaternion.hpp>

namespace jibarm::capi {

namespace {

constexpr double farthest = 1e9;
constexpr double largestBody = 1e4;

struct Convention
{
    double unit;
    Axes camera;
    bool subjectFacesBack;
    bool hasHorizontalFov;
};

const Convention &conventionOf(jibarm_space space)
{
    static constexpr std::array<Convention, 4> conventions{{
        {1, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, false, true},
        {100, {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}, false, false},
        {100, {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}, false, false},
        {100, {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}, true, false},
    }};
    return conventions[space];
}

Vec3 fromC(const jibarm_vec3 &v)
{
    return {v.x, v.y, v.z};
}

jibarm_vec3 toC(const Vec3 &v)
{
    return {v.x, v.y, v.z};
}

Axes toWorld(const Axes &frame, const Axes &local)
{
    return {frame.toWorld(local.forward), frame.toWorld(local.right), frame.toWorld(local.up)};
}

glm::dmat3 matrixOf(const Axes &axes)
{
    return {axes.forward, axes.right, axes.up};
}

/// Straight up or down, yaw and roll are one motion. A view that looks there has turned rather than rolled.
Rotation anglesOf(const Axes &axes)
{
    if (std::hypot(axes.forward.x, axes.forward.y) > 1e-6)
        return rotationOf(axes);
    return {std::copysign(90.0, axes.forward.z), degrees(std::atan2(-axes.right.x, axes.right.y)), 0};
}

} // namespace

jibarm_status EngineSpace::check(jibarm_space space)
{
    return checkRange(space, JIBARM_SPACE_UNREAL, JIBARM_SPACE_GLTF, "the space");
}

EngineSpace::EngineSpace(jibarm_space space, const jibarm_vec3 &levelOrigin, double levelYaw)
    : m_space(space), m_unit(conventionOf(space).unit), m_camera(conventionOf(space).camera),
      m_level(toWorld(m_camera, axesOf({0, levelYaw, 0}))), m_origin(fromC(levelOrigin))
{}

jibarm_status EngineSpace::shift(const jibarm_vec3 &by)
{
    Vec3 unused;
    JIBARM_TRY(offsetIn(by, unused, "shift"));
    m_origin += fromC(by);
    return JIBARM_OK;
}

Axes EngineSpace::localAxes(Front front) const
{
    const bool turns = front == Front::Subject && conventionOf(m_space).subjectFacesBack;
    return turns ? Axes{-m_camera.forward, -m_camera.right, m_camera.up} : m_camera;
}

Vec3 EngineSpace::directionIn(const jibarm_vec3 &direction) const
{
    return m_level.toLocal(fromC(direction));
}

jibarm_vec3 EngineSpace::directionOut(const Vec3 &direction) const
{
    return toC(m_level.toWorld(direction));
}

jibarm_vec3 EngineSpace::pointOut(const Vec3 &point) const
{
    return toC(m_origin + m_level.toWorld(point) / m_unit);
}

jibarm_quat EngineSpace::rotationOut(const Rotation &rotation, Front front) const
{
    const glm::dmat3 turn = matrixOf(toWorld(m_level, axesOf(rotation))) * glm::transpose(matrixOf(localAxes(front)));
    const glm::dquat q = glm::quat_cast(turn);
    return {q.x, q.y, q.z, q.w};
}

double EngineSpace::fovOut(const Picture &picture) const
{
    return conventionOf(m_space).hasHorizontalFov ? picture.horizontalFov : picture.verticalFov;
}

double EngineSpace::orthoSizeOut(const Picture &picture) const
{
    const double height = picture.orthoWidth / picture.aspect;
    return lengthOut(m_space == JIBARM_SPACE_UNREAL  ? picture.orthoWidth
                     : m_space == JIBARM_SPACE_GODOT ? height
                                                     : height / 2);
}

jibarm_status EngineSpace::pointIn(const jibarm_vec3 &point, Vec3 &result, const char *what) const
{
    return offsetIn(toC(fromC(point) - m_origin), result, what);
}

jibarm_status EngineSpace::offsetIn(const jibarm_vec3 &offset, Vec3 &result, const char *what) const
{
    const Vec3 turned = directionIn(offset);
    for (const double part : {turned.x, turned.y, turned.z})
        JIBARM_TRY(checkRange(part, -lengthOut(farthest), lengthOut(farthest), what));
    result = turned * m_unit;
    return JIBARM_OK;
}

jibarm_status EngineSpace::upIn(const jibarm_vec3 &up, Vec3 &result, const char *what) const
{
    JIBARM_TRY(offsetIn(up, result, what));
    result = unitOr(result, worldUp);
    return JIBARM_OK;
}

jibarm_status EngineSpace::lengthIn(double length, double &result, const char *what) const
{
    if (length != 0)
        JIBARM_TRY(checkRange(length, lengthOut(1), lengthOut(largestBody), what));
    result = length * m_unit;
    return JIBARM_OK;
}

jibarm_status EngineSpace::rotationIn(const jibarm_quat &rotation, Front front, Rotation &result,
                                      const char *what) const
{
    const glm::dquat q(rotation.w, rotation.x, rotation.y, rotation.z);
    const double squared = glm::dot(q, q);
    if (!std::isnormal(squared))
        return fail(JIBARM_ERROR_ARGUMENT, {what, " is no rotation: it must be finite, and not all zeros"});
    const glm::dmat3 axes =
        glm::transpose(matrixOf(m_level)) * glm::mat3_cast(q / std::sqrt(squared)) * matrixOf(localAxes(front));
    result = anglesOf({axes[0], axes[1], axes[2]});
    return JIBARM_OK;
}

jibarm_status EngineSpace::fovIn(double fov, double screenAspect, double &result, const char *what) const
{
    JIBARM_TRY(checkRange(fov, 0, 180, what));
    const double vertical = conventionOf(m_space).hasHorizontalFov ? verticalFov(fov, screenAspect) : fov;
    result = std::clamp(horizontalFov(vertical, referenceAspect), minFov, maxFov);
    return JIBARM_OK;
}

} // namespace jibarm::capi
