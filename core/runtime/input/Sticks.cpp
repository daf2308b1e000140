#include "runtime/input/Sticks.h"

namespace jibarm {

namespace {

constexpr std::array normalSensitivity{0.5, 0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5};
constexpr std::array aimingSensitivity{0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1};

Rotation turnOf(const Vec2 &angles, const Inversion &inversion)
{
    return {inversion.invertY ? -angles.y : angles.y, inversion.invertX ? -angles.x : angles.x, 0};
}

} // namespace

Vec2 applyDeadZone(const Vec2 &stick, const DeadZone &zone)
{
    const auto live = [&](double tilt) {
        return std::copysign(saturate((std::abs(tilt) - zone.lower) / (zone.upper - zone.lower)), tilt);
    };
    if (zone.shape == DeadZoneShape::Axial)
        return {live(stick.x), live(stick.y)};
    const double length = glm::length(stick);
    return length > 0 ? stick * (live(length) / length) : Vec2();
}

Rotation mouseTurn(const Vec2 &counts, const MouseSettings &settings)
{
    return turnOf(counts * settings.sensitivity * settings.degreesPerCount, settings);
}

Rotation stickTurn(const Vec2 &stick, const StickSettings &settings, double aiming, double dt,
                   std::optional<double> deadZone)
{
    const double sensitivity =
        lerp(normalSensitivity[settings.level - 1], aimingSensitivity[settings.aimLevel - 1], aiming);
    return turnOf(applyDeadZone(stick, startingAt(settings.deadZone, deadZone)) *
                      Vec2(settings.yawRate, settings.pitchRate) * (sensitivity * dt),
                  settings);
}

Rotation lookTurn(const Vec2 &mouse, const Vec2 &stick, const InputSettings &settings, const PlayerOptions &options,
                  double aiming, double dt)
{
    const auto adjusted = [](const Rotation &turn, const DeviceOptions &device) {
        return turnOf(Vec2(turn.yaw, turn.pitch) * device.sensitivity, device);
    };
    return (adjusted(mouseTurn(mouse, settings.mouse), options.mouse) +
            adjusted(stickTurn(stick, settings.stick, aiming, dt, options.lookDeadZone), options.stick)) *
           lerp(1.0, options.aiming, aiming);
}

DeadZone startingAt(DeadZone zone, std::optional<double> lower)
{
    zone.lower = lower.value_or(zone.lower);
    if (zone.lower >= zone.upper)
        zone.upper = 1;
    return zone;
}

Vec2 shapeMove(const Vec2 &move, const MoveSettings &settings)
{
    const auto boosted = [](double own, double other) {
        return std::clamp(own * (1 + 0.2 * std::min(1.0, std::abs(other) / 0.6)), -1.0, 1.0);
    };
    const Vec2 shaped = settings.diagonalBoost ? Vec2(boosted(move.x, move.y), boosted(move.y, move.x)) : move;
    return shaped / std::max(1.0, glm::length(shaped));
}

} // namespace jibarm
