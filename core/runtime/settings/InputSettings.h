#pragma once

#include "runtime/settings/Condition.h"

namespace jibarm {

/// Every project has these actions first. The preview character obeys them; a game may too.
enum class BuiltInAction {
    Forward,
    Back,
    Left,
    Right,
    AutoRun,
    Jump,
    Crouch,
    Walk,
    Sprint,
    Aim,
    Roll,
    Facing,
    Fly,
    Ragdoll
};
inline constexpr std::array<const char *, 14> builtInActionNames{"forward", "back",   "left", "right",  "auto_run",
                                                                 "jump",    "crouch", "walk", "sprint", "aim",
                                                                 "roll",    "facing", "fly",  "ragdoll"};

enum class DeadZoneShape { Radial, Axial };

struct DeadZone
{
    double lower = 0.25;
    double upper = 1;
    DeadZoneShape shape = DeadZoneShape::Radial;
};

struct Inversion
{
    bool invertX = false;
    bool invertY = false;

    bool operator==(const Inversion &) const = default;
};

struct MouseSettings : Inversion
{
    double degreesPerCount = 0.07;
    Vec2 sensitivity{1, 1};
};

struct StickSettings : Inversion
{
    DeadZone deadZone;
    double yawRate = 300;
    double pitchRate = 165;
    int level = 4;
    int aimLevel = 4;
    std::string aimTag = "Camera.Aim";
};

struct MoveSettings
{
    DeadZone deadZone;
    bool diagonalBoost = false;
};

struct InputContext
{
    int priority = 0;
    bool active = true;
    Map<Ref> bindings; ///< A control's name, and the action that it presses.
};

enum class LockRequest { None, Toggle, Left, Right };

/// What the camera itself does when an action is pressed.
struct ActionEffect
{
    Condition when;
    Ref mode;
    bool toggle = false;
    Map<Scalar> set;
    Map<double> add;
    Ref cycle;
    Ref shake;
    Ref sequence;
    Ref modifier;
    LockRequest lock = LockRequest::None;
};

Map<InputContext> defaultInputContexts();

struct InputSettings
{
    MouseSettings mouse;
    StickSettings stick;
    MoveSettings move;
    Map<InputContext> contexts = defaultInputContexts();
    Map<ActionEffect> actions;
};

} // namespace jibarm
