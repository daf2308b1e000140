#pragma once

#include "runtime/requests/Request.h"
#include "runtime/settings/Budgets.h"
#include "runtime/settings/CharacterSettings.h"

namespace jibarm {

struct PoseKey
{
    double t = 0;
    std::optional<Vec3> position;
    std::optional<Vec3> rotation;
    bool teleport = false;
    std::optional<double> radius;
    std::optional<double> fov;
    std::optional<Vec3> up;
};

struct TakeKey : PoseKey
{
    bool carry = false;
    std::optional<double> halfHeight;
    std::optional<Vec3> velocity;
    std::optional<Vec3> eyeOffset;
    Map<Vec3> sockets;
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

/// What the game asked of the camera, or the player pressed, at one time.
struct TakeEvent
{
    double t = 0;
    Requests requests; ///< At most one of each type, apart from those that set one name's value.
};

/// What a player really saw.
struct SeenView
{
    Vec3 position{};
    Rotation rotation;
    double fov = 90;

    /// By more than this many centimeters, or degrees of turn or of FOV.
    bool differsFrom(const View &view, double distance, double angle) const
    {
        const double turn = degrees(glm::length(turnBetween(axesOf(rotation), axesOf(view.rotation))));
        return glm::distance(position, view.position) > distance || std::max(turn, std::abs(fov - view.fov)) > angle;
    }

    /// With the rest of this view's lens.
    View in(View view) const
    {
        std::tie(view.position, view.rotation, view.fov) = std::tie(position, rotation, fov);
        return view;
    }

    bool operator==(const SeenView &) const = default;
};

/// One update of a game's camera.
struct TakeFrame
{
    double step = 0;
    Requests requests;
    std::optional<SeenView> seen;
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

struct Take
{
    std::string id;
    double duration = 0;
    Ref level;
    std::optional<BodyKind> body;
    std::optional<Vec3> start;
    std::vector<TakeKey> keys;
    std::vector<TakeEvent> events;
    std::vector<TakeFrame> frames;
    Map<TakeTarget> targets;
    Arrivals arrivals;
    bool splitSteps = true;
    TakeBudgets budgets;
};

} // namespace jibarm
