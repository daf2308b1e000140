#pragma once

#include "runtime/math/Easing.h"
#include "runtime/settings/Value.h"
#include "runtime/view/View.h"

// What each setting means is in its row of the field table, in runtime/fields.

namespace jibarm {

struct Blend
{
    double time = 0.5;
    EaseShape shape = EaseShape::Out;
    double exponent = 4;
};

inline constexpr double steepestPitch = 89.9;

enum class LookSource { Control, Subject, World, Hold };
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
};

enum class Anchor { Eyes, Center, Hold };

struct PivotSettings
{
    Anchor anchor = Anchor::Eyes;
    Value3 offset;
    Value3 worldOffset;
};

enum class LagFrame { World, Platform };

struct LagSettings
{
    Value3 speed;
    Value rotationSpeed;
    Value maxDistance;
    LagFrame frame = LagFrame::World;
};

struct ArmSettings
{
    Value3 offset;
    Value firstPerson;
};

struct AimSettings
{
    Value3 offset;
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
enum class FeelerSet { Wide, Narrow, Custom };
enum class SweepOrigin { Center, Pivot };

struct CollisionSettings
{
    CollisionType type = CollisionType::Feelers;

    FeelerSet set = FeelerSet::Wide;
    std::vector<Feeler> customFeelers;
    bool predictive = true;
    double pushOut = 2;
    double timeIn = 0.1;
    double timeOut = 0.15;

    Value radius{10};
    SweepOrigin origin = SweepOrigin::Center;
    double delay = 0;
    Value recoverySpeed;

    double grace = 0;
    double reportBelow = 0;

    /// The feelers in use. The first is the main one.
    std::span<const Feeler> feelers() const;
};

enum class KeptAngle { Vertical, Horizontal };

struct LensSettings
{
    Value fov{80};
    Value nearDistance{10};
    double farDistance = 1e6;
    Projection projection = Projection::Perspective;
    Value orthoWidth{512};
    KeptAngle keep = KeptAngle::Vertical;
    bool lockAspect = false;
    double aspect = referenceAspect;
    Value postProcess{1};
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
    LagSettings lag;
    ArmSettings arm;
    AimSettings aim;
    CollisionSettings collision;
    LensSettings lens;
    Value modifiers{1};
    Map<Value> outputs;
};

} // namespace jibarm
