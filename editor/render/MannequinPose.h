#pragma once

#include "editor/render/Mesh.h"

namespace jibarm {

struct MannequinPose
{
    Vec3 center{};  ///< Of the capsule as it is now.
    double yaw = 0; ///< Where the figure faces.
    Rotation lean;  ///< About the center, in the figure's own frame: a pitch of -90 lays it on its face.
    double radius = 40;
    double standingHalfHeight = 90;
    double halfHeight = 90;    ///< The figure crouches as far as it must to fit.
    double distanceWalked = 0; ///< Sets the phase of the stride.
    Vec3 velocity{};           ///< Sets the length and direction of the stride; at rest the figure stands.
    double aim = 0;            ///< From 0, arms down, to 1, arms raised.
    double aimPitch = 0;
    Axes ground; ///< What the yaw and the velocity are measured in.
};

/// Each has one mesh, made for a figure 180 tall. Limbs hang down along -Z from their joint.
enum class BodyPart { Pelvis, Chest, Head, UpperArm, Forearm, Thigh, Shin, Foot };

struct PlacedPart
{
    BodyPart part;
    Placement placement;
};

Mesh meshOf(BodyPart part);
/// The same parts in the same order for every pose.
std::vector<PlacedPart> placeParts(const MannequinPose &pose);

/// The lengths that the meshes and the poses share.
namespace anatomy {
inline constexpr double height = 180;
inline constexpr double ankle = 8;
inline constexpr double legBone = 43;
inline constexpr double spine = 58;
inline constexpr double armBone = 29;
} // namespace anatomy

} // namespace jibarm
