#pragma once

#include "runtime/math/Rotation.h"
#include "runtime/settings/PlayerOptions.h"

// Shapes analog input. For looking, +x is right and +y is up.

namespace jibarm {

Vec2 applyDeadZone(const Vec2 &stick, const DeadZone &zone);
/// Never depends on the frame time.
Rotation mouseTurn(const Vec2 &counts, const MouseSettings &settings);
/// `aiming` blends from the normal sensitivity to the aiming one.
Rotation stickTurn(const Vec2 &stick, const StickSettings &settings, double aiming, double dt,
                   std::optional<double> deadZone = {});
/// Both together, with the player's options.
Rotation lookTurn(const Vec2 &mouse, const Vec2 &stick, const InputSettings &settings, const PlayerOptions &options,
                  double aiming, double dt);
/// The project's dead zone, starting where the player wants it to.
DeadZone startingAt(DeadZone zone, std::optional<double> lower);
/// Boosts diagonals if the settings say so, and shortens (forward, right) to length 1.
Vec2 shapeMove(const Vec2 &move, const MoveSettings &settings);

} // namespace jibarm
