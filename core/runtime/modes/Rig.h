#pragma once

#include "runtime/graph/GraphInstance.h"
#include "runtime/graph/Parameters.h"
#include "runtime/modes/ModeStack.h"
#include "runtime/modes/ModeState.h"
#include "runtime/modes/Overrides.h"
#include "runtime/modes/Steering.h"

namespace jibarm {

/// The player's own camera: parameters, graph, wanted mode, stack of modes.
class Rig
{
public:
    /// `set` must outlive the rig and its copies.
    Rig(const CameraSet &set, size_t overrideCapacity, size_t fadeCapacity, size_t groupCapacity = 0);

    Parameters &parameters() { return m_parameters; }
    const Parameters &parameters() const { return m_parameters; }
    const GraphInstance &graph() const { return m_graph; }
    const ModeStack &stack() const { return m_stack; }
    const Overrides &overrides() const { return m_overrides; }
    Group &group() { return m_group; }
    const Group &group() const { return m_group; }
    const Zones &zones() const { return m_zones; }
    Status setLevel(int level, Events &events);

    /// The order is overrides, zones, the group's mode, the graph, the default. A mode of -1 does nothing.
    Status setOverride(OwnerId owner, int mode);
    void clearOverride(OwnerId owner) { m_overrides.clear(owner); }
    /// While it is off the rig yields no shot.
    void setEnabled(bool enabled, Events &events);

    /// The summed share of the modes whose tag is within this one, now or some seconds `ahead`.
    double tagShare(std::string_view tag, double ahead = 0) const;
    /// Each angle as the mode that limits it least left it in the last update.
    Rotation loosestControl(const Rotation &control) const;
    /// The modes' own named outputs, blended by share.
    std::span<const double> modeOutputs() const { return m_modeOutputs; }
    /// What values outside any one mode read.
    ValueInputs inputs(const Rotation &control) const;
    Rotation turnControl(const Rotation &control, const Rotation &turn, double subjectYaw) const;
    /// How much of the player's look input lock-on leaves, `ahead` seconds from now.
    double lookShare(double ahead) const;
    /// Holds recentering off.
    void noteLook() { m_steering.noteLook(); }
    /// Whether the way that the move stick leads now depends on the camera's updates.
    bool steersMovement() const;

    /// Forgets lag and collision, so that the next frame is settled.
    void settle();
    void carry(const Displacement &displacement);
    /// Carries the modes that lag in a platform's frame. True when the top one does.
    bool ride(const Displacement &displacement);

    /// `frame.inputs` and the fields about one mode are filled in here. An aim that the game forces is not steered.
    std::optional<Shot> update(ModeFrame frame, Events &events, bool isAimForced = false);

    void adopt(const Rig &older);

private:
    int wantedMode(const Rotation &control) const;
    void advanceBlends(const Rotation &control, const Vec3 &subject, double dt, Events &events);
    /// `moved` is how far the subject went in the step.
    Shot evaluateModes(ModeFrame frame, const Vec3 &moved);
    Shot beginMode(const ModeStack::Layer &layer, ModeFrame frame, const Vec3 &moved);

    const CameraSet *m_set;
    Parameters m_parameters;
    GraphInstance m_graph;
    Overrides m_overrides;
    ModeStack m_stack;
    Zones m_zones;
    Group m_group;
    Steering m_steering;
    std::optional<Vec3> m_lastPosition; ///< The subject's; none after a jump.
    bool m_isSettling = true;
    std::vector<ModeState> m_states;
    std::vector<double> m_modeOutputs;
    std::vector<double> m_midStepOutputs;
    bool m_enabled = true;
};

} // namespace jibarm
