#pragma once

#include "runtime/camera/Startup.h"
#include "runtime/fields/Shape.h"
#include "runtime/host/Subject.h"
#include "runtime/settings/Effects.h"
#include "runtime/settings/PlayerOptions.h"
#include "runtime/settings/Sequence.h"

#include <variant>

// Whatever gameplay can ask of a camera. RequestFields.cpp says what each one means, and Apply.cpp carries it out.

namespace jibarm {

namespace requests {

template <typename Value>
struct Named
{
    Name name;
    Value value{};
};

/// A parameter's value: a Scalar that allocates nothing.
using Setting = std::variant<double, bool, Name>;

struct OwnModifier : ModifierOptions
{
    OwnModifier() { enabled = true; }

    Name name;
};

struct NamedEffect : OwnEffect
{
    Name name;
};

struct Placement : SubjectBody
{
    Name name;
    Name mode;
    double fov = 90;
    bool teleport = false;
};

struct FocusPoint
{
    Name name;
    Vec3 position{};
    double radius = 0;
    std::optional<double> weight;
};

struct Rebinding
{
    Name context;
    Name action;
    Name control;
};

struct SubjectMove : Subject
{
    bool teleport = false;
    bool carry = false;
};

struct Destination
{
    Vec3 to{};
    std::optional<double> yaw;
    bool carry = false;
};

struct LookInput
{
    Vec2 mouse{};
    Vec2 stick{};
    double time = 0;
    Rotation extra;
};

// clang-format off
struct Restore { std::shared_ptr<const Json> state; };
struct Supply { Fact fact = Fact::Controller; };
struct Aspect { double aspect = 16.0 / 9; };
struct Options { PlayerOptions options; };
struct Set { Named<Setting> parameter; };
struct Unforce { Name parameter; };
struct Force { Named<Setting> parameter; };
struct AddTag { Name tag; };
struct RemoveTag { Name tag; };
struct Clear { Name owner; };
struct Override { Name mode; Name owner; };
struct Stack { bool enabled = false; };
struct StopShake { Name shake; bool atOnce = false; };
struct PlayShake { Name shake; double scale = 1; std::optional<Vec3> at; };
struct RemoveModifier { Name name; };
struct AddModifier { OwnModifier modifier; };
struct Modify { NamedEffect effect; };
struct Disable { Name modifier; bool atOnce = false; };
struct Enable { Name modifier; };
struct StopFade { bool asked = true; };
struct Fade { FadeRequest fade; };
struct ColorScale { ColorScaleRequest change; };
struct Offset { ViewOffset offset; };
struct LockFov { double fov = 0; };
struct ReducedMotion { bool reduced = true; };
struct FovOffset { double fov = 0; };
struct PlaceTarget { Placement target; };
struct Focus { FocusPoint focus; };
struct LoseTarget { Name target; };
struct LookThrough { Name target; TargetBlend blend; };
struct Interface { Name target; };
struct Weigh { Named<double> focus; };
struct Lock { Name focus; };
struct StopSequence { bool asked = true; };
struct SkipSequence { bool asked = true; };
struct BindRole { Named<Name> role; };
struct PlaySequence { Name sequence; LineSide side = LineSide::Auto; };
struct NextShot { bool asked = true; };
struct LeaveLevel { bool asked = true; };
struct EnterLevel { Name level; };
struct RemoveContext { Name context; };
struct AddContext { Name context; };
struct Rebind { Rebinding binding; };
struct Press { Name action; };
struct KeyDown { Name control; };
struct Release { Name action; };
struct KeyUp { Name control; };
struct FindSubject { bool asked = true; };
struct Grounded { bool grounded = true; };
struct Ride { Name target; };
struct Protect { Name target; };
struct Ignore { std::shared_ptr<const std::vector<std::string>> patterns; };
struct Follow { SubjectMove subject; };
struct Teleport { Destination destination; };
struct LoseSocket { Name socket; };
struct Socket { Named<Vec3> socket; };
struct Look { LookInput input; };
struct Steer { Vec2 stick{}; };
struct Control { Rotation aim; };
struct WorldAim { Rotation aim; };
struct Settle { bool asked = true; };
// clang-format on

/// The requests of one event apply in this order, so that it can end one thing and begin the next, or be a whole tap.
using Any =
    std::variant<Restore, Supply, Aspect, Options, Set, Unforce, Force, AddTag, RemoveTag, Clear, Override, Stack,
                 StopShake, PlayShake, RemoveModifier, AddModifier, Modify, Disable, Enable, StopFade, Fade, ColorScale,
                 Offset, LockFov, ReducedMotion, FovOffset, PlaceTarget, Focus, LoseTarget, LookThrough, Interface,
                 Weigh, Lock, StopSequence, SkipSequence, BindRole, PlaySequence, NextShot, LeaveLevel, EnterLevel,
                 RemoveContext, AddContext, Rebind, Press, KeyDown, Release, KeyUp, FindSubject, Grounded, Ride,
                 Protect, Ignore, Follow, Teleport, LoseSocket, Socket, Look, Steer, Control, WorldAim, Settle>;

/// What EnterLevel calls the project's own level.
inline constexpr const char *ownLevel = "*";

Set setting(const Name &parameter, const Scalar &value);
Scalar scalarOf(const Setting &value);

} // namespace requests

using Request = requests::Any;
using Requests = std::vector<Request>;

/// The request that puts a camera in this state.
Request restoring(Json state);
/// What a game says on every frame, as against what happens now and then.
bool isContinuous(const Request &request);

} // namespace jibarm
