#pragma once

#include "runtime/support/BoundedList.h"

namespace jibarm {

enum class Status {
    Ok,
    Unknown,  ///< An index names nothing, as all do before the assets arrive.
    BadValue, ///< A number is not finite, or is absurdly large.
    Full,     ///< A capacity is used up.
    Refused,  ///< An exclusive modifier's priority is taken.
};

enum class EventType {
    ModeActivated, ///< The index is the mode's.
    ModeDeactivated,
    StateEntered, ///< The index is into CameraSet::statePaths.
    ZoneEntered,  ///< The index is that of the zone's name.
    ZoneLeft,
    ActionPressed, ///< The index is the action's.
    ActionReleased,
    TargetBlendFinished, ///< The index is the target's.
    CoordinatorStage,    ///< The index is the stage reached, from 1 to 4.
    PlayerStage,
    NetworkReport, ///< Camera::networkReport() is new.
};

struct Event
{
    EventType type = EventType::ModeActivated;
    int index = 0;

    bool operator==(const Event &) const = default;
};

/// Events beyond its capacity are dropped.
using Events = BoundedList<Event>;

} // namespace jibarm
