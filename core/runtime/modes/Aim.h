#pragma once

#include "runtime/host/Subject.h"
#include "runtime/modes/ModeStack.h"

namespace jibarm {

/// The yaws that a mode lets the aim face.
YawArc arcOf(const LookSettings &look, double subjectYaw);
/// The control rotation after a turn, within a mode's limits. However large the turn, it stops at the limit it meets.
Rotation limitControl(const LookSettings &look, const Rotation &control, double subjectYaw, const Rotation &turn = {});

/// Where the player aims, measured from the horizon.
class Aim
{
public:
    /// Within the limits of the mode that limits it least. This is what input turns, and what each mode is given.
    const Rotation &loose() const { return m_loose; }
    /// Within the blended limits of the modes.
    Rotation rotation() const { return wrapped(m_loose + m_blendedLimit); }
    /// The game has set it since the last update, so nothing else turns it.
    bool isForced() const { return m_isForced; }

    /// With `holdsInWorld`, it does not turn with the horizon in the next update.
    void set(const Rotation &control, bool holdsInWorld = false);
    void changeHorizon(const Horizon &from, const Horizon &to);
    /// Only the first subject turns it, and only if the game has not set it.
    void startFacing(double yaw);
    void carry(const Displacement &displacement) { m_loose = displacement.apply(m_loose); }
    /// Gives how far the middle of this input lies ahead of the last update.
    double passLookTime(double dt) { return std::exchange(m_lookTime, m_lookTime + dt) + dt / 2; }
    void turn(const Rotation &by, const LookSettings &limits, double subjectYaw);
    /// Takes it back from the modes, which have each limited and steered it, and from their blend.
    void takeBack(std::span<const ModeStack::Layer> layers, const Rotation &blended);
    void endFrame();

    void keep(Archive &archive);

private:
    Rotation m_loose;
    /// What blending modes' limits take off. Feeding it back would compound, faster at a higher frame rate.
    Rotation m_blendedLimit;
    double m_lookTime = 0;
    bool m_hasStarted = false;
    bool m_isForced = false;
    bool m_holdsInWorld = false;
};

} // namespace jibarm
