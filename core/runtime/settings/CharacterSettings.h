#pragma once

namespace jibarm {

/// Free turns the character toward its motion; Strafe and Aim turn it toward the view.
enum class Facing { Free, Strafe, Aim };

struct GaitSpeeds
{
    double walk = 0;
    double run = 0;
    double sprint = 0;
};

/// The camera uses the capsule and the eye heights. The rest moves the preview character.
struct CharacterSettings
{
    double radius = 40;
    double halfHeight = 90;
    double eyeHeight = 80; ///< Above the capsule's center.
    double crouchedHalfHeight = 65;
    double crouchedEyeHeight = 50;
    double upSpeed = 6;
    double crouchRate = 5;

    Facing facing = Facing::Strafe;
    GaitSpeeds speeds{175, 375, 650};
    GaitSpeeds crouchedSpeeds{150, 200, 300};
    double aimWalkSpeed = 165;
    double acceleration = 2400;
    double turnRate = 720;
    double jumpHeight = 90;
    double gravity = 980;
    double stepHeight = 45;
    double slopeLimit = 45;
};

} // namespace jibarm
