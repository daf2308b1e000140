#pragma once

#include "runtime/settings/Budgets.h"
#include "runtime/settings/Effects.h"
#include "runtime/settings/Mode.h"
#include "runtime/settings/Parameter.h"

namespace jibarm {

struct PoseKey
{
    double t = 0;
    std::optional<Vec3> position;
    std::optional<Vec3> rotation;
    bool teleport = false;
    std::optional<double> radius;
    std::optional<double> fov;
};

struct TakeKey : PoseKey
{
    bool carry = false;
    std::optional<double> halfHeight;
    std::optional<Vec3> velocity;
    std::optional<Vec3> eyeOffset;
    std::optional<Vec3> control;
    std::optional<Vec2> move;
    std::optional<Vec2> moveStick;
    std::optional<Vec2> look;
    std::optional<Vec2> mouse;
};

struct TakeTarget
{
    Ref mode;
    double fov = 90;
    std::vector<PoseKey> keys;
    double radius = 0;
    double halfHeight = 0;
    double appears = 0;
};

struct Rebinding
{
    Ref context;
    Ref action;
    std::string control;
};

struct Teleport
{
    Vec3 to{};
    std::optional<double> yaw;
    bool carry = false;
};

/// Something that the game asked of the camera, or the player pressed. One event may hold several of these.
struct TakeEvent
{
    double t = 0;
    Map<Scalar> set;
    std::string addTag;
    std::string removeTag;

    Ref mode;
    std::string owner;
    std::string clear;
    std::optional<bool> stack;

    Ref shake;
    double scale = 1;
    std::optional<Vec3> at;
    Ref stopShake;
    Ref enable;
    Ref disable;
    bool atOnce = false;

    Ref target;
    TargetBlend blend;
    Ref loseTarget;
    Ref interfaceView;

    std::optional<FadeRequest> fade;
    bool stopFade = false;
    std::optional<ColorScaleRequest> colorScale;
    std::optional<ViewOffset> offset;
    double fovOffset = 0;
    std::optional<double> lockFov;
    std::optional<bool> reducedMotion;

    Ref press;
    Ref release;
    std::string keyDown;
    std::string keyUp;
    Ref addContext;
    Ref removeContext;
    std::optional<Rebinding> rebind;

    std::optional<Teleport> teleport;
    Ref ride;
    Ref protect;
    std::optional<std::vector<std::string>> ignore;
    std::optional<bool> grounded;
    bool findSubject = false;
    std::optional<Vec3> control;
    Ref level;

    Map<double> weights;
    Ref lock;
};

/// When each thing that a camera waits for appears.
struct Arrivals
{
    double assets = 0;
    double subject = 0;
    double controller = 0;
    double player = 0;
    double input = 0;
};

/// What takes call the target that is always there.
inline constexpr const char *playerTargetName = "player";

struct Take
{
    std::string id;
    double duration = 0;
    Ref level;
    std::optional<Vec3> start;
    std::vector<TakeKey> keys;
    std::vector<TakeEvent> events;
    Map<TakeTarget> targets;
    Arrivals arrivals;
    bool splitSteps = true;
    TakeBudgets budgets;
};

} // namespace jibarm
