#pragma once

#include "runtime/settings/InputSettings.h"

namespace jibarm {

struct DeviceOptions : Inversion
{
    Vec2 sensitivity{1, 1};

    bool operator==(const DeviceOptions &) const = default;
};

/// What a player sets in a game's menu, on top of the designer's settings.
struct PlayerOptions
{
    DeviceOptions mouse;
    DeviceOptions stick;
    double aiming = 1;
    std::optional<double> lookDeadZone;
    std::optional<double> moveDeadZone;
    double fovScale = 1;
    double shakeScale = 1;

    bool operator==(const PlayerOptions &) const = default;
};

} // namespace jibarm
