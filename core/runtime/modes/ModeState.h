#pragma once

#include "runtime/collision/ArmCollision.h"
#include "runtime/framing/Framing.h"
#include "runtime/framing/Staging.h"
#include "runtime/modes/Aim.h"
#include "runtime/modes/AirHold.h"
#include "runtime/modes/Roles.h"
#include "runtime/modes/Sockets.h"
#include "runtime/settings/CharacterSettings.h"
#include "runtime/zones/RailRider.h"
#include "runtime/zones/Zones.h"

namespace jibarm {

/// What a mode reads in one frame.
struct ModeFrame
{
    const Subject &subject; ///< With its capsule's size filled in.
    bool crouched = false;
    const CharacterSettings &character;
    Probe &probe;
    Rotation control;
    ValueInputs inputs;
    const View &previousView;
    double dt = 0;
    double screenAspect = referenceAspect;

    Explanation *explanation = nullptr;
    int mode = 0;
    double share = 1;
    /// The graph's outputs in the middle of the step. Lag speeds read these, so that a fading speed has the same
    /// effect at any frame rate. Empty takes those at its end.
    std::span<const double> midStepOutputs;
    const Zones *zones = nullptr; ///< The level's; they confine only the player's camera.
    const Group *group = nullptr;
    const Sockets *sockets = nullptr;
    const Roles *roles = nullptr;
    bool isPlayer = true;
    double fovScale = 1;
    std::optional<Ticks> ticks; ///< The solver's, unless it is off.
    Horizon horizon;            ///< What the control, and the shot that comes back, are measured from.

    double subjectYaw() const { return horizon.toLocal(subject.rotation).yaw; }
    ValueInputs rateInputs() const
    {
        return {inputs.parameters, midStepOutputs.empty() ? inputs.outputs : midStepOutputs, inputs.pitch,
                inputs.modeTime};
    }
};

/// One mode's memory, and the pipeline pivot, lag, arm, aim, collision, lens.
class ModeState
{
public:
    /// The next frame starts with everything on its goal.
    void reset() { *this = {}; }
    /// Moves what it remembers, so that the move itself is not lagged.
    void carry(const Displacement &displacement);

    Shot update(const Mode &mode, ModeFrame frame);
    /// Keeps up its lag while it does not show. The level's geometry is not asked.
    Shot idle(const Mode &mode, ModeFrame frame);

    /// Who a mode that stands by roles is about; null for any other.
    const Actors *actors() const { return m_cast ? &m_cast->actors : nullptr; }
    /// Whether its roles have since been given to others.
    bool isRecast(const Mode &mode, const Roles &roles) const;
    void keep(Archive &archive);

private:
    /// The shot that a mode wants, in a level with nothing in the way, and what finishing it needs.
    struct Wish
    {
        Shot shot;
        ArmCollision::Arm arm;
        /// What it frames in, and the arm's rotation there.
        Horizon framingHorizon;
        Rotation armRotation;
        Rotation aimOffset;
        Vec3 subjectPoint;
        Vec3 eyePoint;
        std::optional<Staged> staged;
    };

    struct Cast
    {
        Name role; ///< The targets' names.
        Name other;
        Actors actors;

        void keep(Archive &archive);
    };

    // ModeStaging.cpp
    void updateCast(const Mode &mode, const ModeFrame &frame);
    void keepInSight(const Mode &mode, const ModeFrame &frame, Wish &wish);

    /// Asks nothing of the level's geometry.
    Wish want(const Mode &mode, ModeFrame &frame);
    /// Turns the shot, from where it has come to stand, to what it frames.
    void finish(const Mode &mode, const ModeFrame &frame, Wish &wish);
    /// Where a camera that does not follow the subject stands.
    Pose updateStand(const Mode &mode, const ModeFrame &frame);
    Rotation updateRotation(const Mode &mode, const ModeFrame &frame, const Shot &shot, const Rotation &stand);
    /// With no settings there is no lag.
    Vec3 updateLag(const LagSettings *lag, const ModeFrame &frame, const Vec3 &goal);

    bool m_settled = false;
    Horizon m_horizon; ///< Of its own rotations. A camera that stands in the level does not tilt with the player.
    View m_held;
    Rotation m_rotation;
    Rotation m_rotationGoal;
    Vec3 m_lagged{};
    Vec3 m_lagGoal{};
    Ramp m_crouch;
    Ramp m_shrink;
    ArmCollision m_collision;
    ArmCollision m_openArm;
    AirHold m_air;
    RailRider m_rider;
    Framing m_framing;
    std::optional<Cast> m_cast;
};

} // namespace jibarm
