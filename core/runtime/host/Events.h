#pragma once

#include "runtime/support/BoundedList.h"
#include "runtime/support/Name.h"

namespace jibarm {

enum class Status {
    Ok,
    Unknown,  ///< Nothing has this name, as before the assets arrive.
    BadValue, ///< A number is not finite, or is absurdly large.
    Full,     ///< A capacity is used up.
    Refused,  ///< It makes no sense now, as when an exclusive modifier's priority is taken.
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
    ShotStarted,   ///< The index is that of the mode that was chosen.
    ShotHeld,
    Cue,
    SequenceEnded, ///< The index is the sequence's.
    Warning,       ///< Probably a mistake of the game's. The name says what.
};

struct Event
{
    EventType type = EventType::ModeActivated;
    int index = 0; ///< In the assets that the camera had when it happened.
    Name name;     ///< Of what the index stands for. The camera fills it in.

    bool operator==(const Event &other) const { return type == other.type && index == other.index; }
};

/// Events beyond its capacity are dropped.
using Events = BoundedList<Event>;

} // namespace jibarm
