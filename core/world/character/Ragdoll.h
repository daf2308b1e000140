#pragma once

#include "runtime/math/Rotation.h"
#include "world/character/Mover.h"

#include <glm/gtc/quaternion.hpp>

namespace jibarm {

/// A rigid capsule that tumbles on Bullet's solver. It keeps nothing of Bullet's between steps, so it can be copied.
/// The body that it moves is the sphere at the capsule's middle, which is swept and so never tunnels.
class Ragdoll
{
public:
    Ragdoll() = default;
    /// Topples the body along its motion, or forward, and shrinks it to the sphere.
    Ragdoll(Body &body, double yaw, const Rotation &tumble);

    /// `halfHeight` is that of the whole capsule.
    void step(const Mover &mover, Body &body, double halfHeight, double dt);
    /// The lean in the frame of `yaw`, after a share of the way back to upright.
    Rotation tumble(double yaw, double righted = 0) const;

private:
    glm::dquat m_orientation{1, 0, 0, 0};
    Vec3 m_spin{};           ///< Radians per second.
    double m_halfLength = 0; ///< From the middle to the center of each end.
    double m_calmTime = 0;
};

} // namespace jibarm
