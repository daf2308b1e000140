#pragma once

#include "runtime/math/Easing.h"
#include "runtime/settings/Value.h"
#include "runtime/view/View.h"

// What each setting means is in its row of the field table, in runtime/fields.

namespace jibarm {

enum class BlendPath { Straight, Around };

struct Blend
{
    double time = 0.5;
    EaseShape shape = EaseShape::Out;
    double exponent = 4;
    BlendPath path = BlendPath::Straight;
};

inline constexpr double steepestPitch = 89.9;

struct RecenterSettings
{
    bool enabled = false;
    double delay = 1.5;
    Value yawSpeed{1};
    Value pitchSpeed{1};
    Value pitch{-10};
    double fullAt = 300;
    double maxAngle = 135;
};

struct LockOnSettings
{
    bool enabled = false;
    Value speed{8};
    double maxTurnRate = 180;
    double closeRange = 150;
    Value pitch{-12};
    double input = 0;
};

enum class LookSource { Control, Subject, World, Hold, Anchor };
enum class MoveFrame { Control, View };
enum class YawFrame { World, Subject };

struct LookSettings
{
    LookSource source = LookSource::Control;
    double pitchMin = -89;
    double pitchMax = 89;
    double yawMin = -180;
    double yawMax = 180;
    YawFrame yawFrame = YawFrame::World;
    Value3 offset;
    MoveFrame move = MoveFrame::Control;
    Value keepAim;
    RecenterSettings recenter;
    LockOnSettings lockOn;
};

enum class Anchor { Eyes, Center, Hold, Placed, Rail, Roles };

struct PivotSettings
{
    Anchor anchor = Anchor::Eyes;
    std::vector<std::string> sockets;
    Value3 offset;
    Value3 worldOffset;
    Ref camera;
    Ref rail;
    Value railOffset;
    Value railSpeed{1000};

    bool followsSubject() const { return anchor == Anchor::Eyes || anchor == Anchor::Center; }
};

enum class StageType { Single, Shoulder, Both };

struct StageSettings
{
    StageType type = StageType::Single;
    Ref role;
    Ref other;
    Value portion{0.3};
    Value size{0.7};
    Value angle{30};
    Value elevation;
    Value lookRoom{0.25};
    Value screenY;
    Value behind{0.6};
    Value gap{0.6};
};

enum class LagFrame { World, Platform };

struct LagSettings
{
    Value3 speed;
    Value rotationSpeed;
    Value maxDistance;
    LagFrame frame = LagFrame::World;
    bool waitForLanding = false;
    double airRise = 250;
    double airDrop = 50;
    double landingSpeed = 5;
};

struct ArmSettings
{
    Value3 offset;
    Value side{1};
    Value firstPerson;
    std::string eyeSocket;
};

enum class FitMethod { None, Distance, Fov };

struct FitSettings
{
    FitMethod by = FitMethod::None;
    double size = 0.8;
    Value speed{4};
    double maxDistance = 1000;
    double narrowest = 30;
    double widest = 100;
};

enum class FramingMethod { None, Turn, Move };
enum class FramedThing { Subject, Group, Both };

/// The screen runs from -1 to 1, and each zone reaches this far to either side of the screen point.
struct AimSettings
{
    Value3 offset;
    FramingMethod framing = FramingMethod::None;
    FramedThing at = FramedThing::Subject;
    Value subjectWeight{1};
    Value3 targetOffset;
    Value screenX;
    Value screenY;
    Vec2 deadZone{0, 0};
    Vec2 softZone{0.5, 0.5};
    Vec2 limits{0.8, 0.8};
    Value speed;
    double maxTurnRate = 0;
    Value lookAhead;
    double lookAheadSpeed = 2;
    FitSettings fit;
};

struct Feeler
{
    double pitch = 0;
    double yaw = 0;
    double worldWeight = 1;
    double characterWeight = 1;
    double radius = 0;
    double interval = 0;
};

inline constexpr size_t maxFeelers = 16;

enum class CollisionType { Feelers, Sweep, None };
enum class FeelerSet { Wide, Narrow, Custom, Sides };
enum class CharacterRule { Pass, Block };
enum class SweepOrigin { Center, Pivot };

struct CollisionSettings
{
    CollisionType type = CollisionType::Feelers;

    FeelerSet set = FeelerSet::Sides;
    std::vector<Feeler> customFeelers;
    bool predictive = true;
    double pushOut = 2;
    double timeIn = 0.1;
    double timeOut = 0.15;

    Value radius{10};
    SweepOrigin origin = SweepOrigin::Center;
    double delay = 0;
    Value recoverySpeed;

    double maxHidden = 0.8;
    CharacterRule characters = CharacterRule::Pass;
    double grace = 0;
    double reportBelow = 0;

    /// The feelers in use. The first is the main one.
    std::span<const Feeler> feelers() const;
};

enum class KeptAngle { Vertical, Horizontal };

struct LensSettings
{
    Value fov{80};
    Value focalLength;
    double sensorWidth = 36;
    Value nearDistance{10};
    double farDistance = 1e6;
    Projection projection = Projection::Perspective;
    Value orthoWidth{512};
    KeptAngle keep = KeptAngle::Vertical;
    bool lockAspect = false;
    double aspect = referenceAspect;
    Value postProcess{1};
    Value aperture;
    Value focus;
    Ref focusOn;
    Ref pullTo;
    Value pull;
    Value shiftX;
    Value shiftY;
    Value roll;
    std::optional<double> orthoNear;
    std::optional<double> orthoFar;
    bool hold = false;
};

struct Mode
{
    std::string id;
    Ref extends;
    std::string tag;
    Blend blend;
    LookSettings look;
    PivotSettings pivot;
    StageSettings stage;
    LagSettings lag;
    ArmSettings arm;
    AimSettings aim;
    CollisionSettings collision;
    LensSettings lens;
    Value modifiers{1};
    Map<Value> outputs;

    bool isStaged() const { return pivot.anchor == Anchor::Roles; }
    /// Each place where it can name a role; null where that has no effect.
    std::array<const Ref *, 4> roles() const
    {
        return {isStaged() ? &stage.role : nullptr, isStaged() ? &stage.other : nullptr, &lens.focusOn, &lens.pullTo};
    }
};

} // namespace jibarm
