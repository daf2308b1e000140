#pragma once

#include "runtime/view/View.h"

#include <jibarm/jibarm.h>

namespace jibarm::capi {

/// Converts between an engine's units and axes, and ours. "In" is toward ours.
class EngineSpace
{
public:
    /// Some engines' models face another axis than their cameras.
    enum class Front { Camera, Subject };

    static jibarm_status check(jibarm_space space);
    explicit EngineSpace(jibarm_space space, const jibarm_vec3 &levelOrigin = {}, double levelYaw = 0);

    /// The engine has added this to every position.
    jibarm_status shift(const jibarm_vec3 &by);

    Vec3 directionIn(const jibarm_vec3 &direction) const;
    jibarm_vec3 directionOut(const Vec3 &direction) const;
    jibarm_vec3 pointOut(const Vec3 &point) const;
    double lengthOut(double length) const { return length / m_unit; }
    jibarm_quat rotationOut(const Rotation &rotation, Front front) const;
    double fovOut(const Picture &picture) const;
    double orthoSizeOut(const Picture &picture) const;

    /// These refuse what is not finite, or is more than a take can state. `what` names it in the error.
    jibarm_status pointIn(const jibarm_vec3 &point, Vec3 &result, const char *what) const;
    jibarm_status offsetIn(const jibarm_vec3 &offset, Vec3 &result, const char *what) const;
    /// Zero is the world's.
    jibarm_status upIn(const jibarm_vec3 &up, Vec3 &result, const char *what) const;
    jibarm_status lengthIn(double length, double &result, const char *what) const;
    jibarm_status rotationIn(const jibarm_quat &rotation, Front front, Rotation &result, const char *what) const;
    /// From the engine's angle on this screen to the horizontal one at the reference aspect ratio.
    jibarm_status fovIn(double fov, double screenAspect, double &result, const char *what) const;

private:
    Axes localAxes(Front front) const;

    jibarm_space m_space;
    double m_unit; ///< In centimeters.
    Axes m_camera; ///< An unrotated camera's axes, in the engine's coordinates.
    Axes m_level;  ///< Our world's axes, in the engine's coordinates.
    Vec3 m_origin;
};

} // namespace jibarm::capi
