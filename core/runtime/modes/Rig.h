#pragma once

#include "runtime/graph/GraphInstance.h"
#include "runtime/graph/Parameters.h"
#include "runtime/modes/Crosshair.h"
#include "runtime/modes/ModeStack.h"
#include "runtime/modes/ModeState.h"
#include "runtime/modes/Overrides.h"
#include "runtime/modes/Sequencer.h"
#include "runtime/modes/Steering.h"
#include "runtime/modes/SubjectMotion.h"

namespace jibarm {

/// How a shot has jumped on purpose. One that was carried is the view that it was, somewhere else.
enum class Cut { None, Carried, Fresh, First };

/// Who may want a mode, from the highest rank down. A zone that yields takes only the default mode's place.
enum class Claimant { Sequence, Override, Zone, Lock, Graph, YieldingZone, Default };

/// The player's own camera: aim, parameters, graph, wanted mode, stack of modes.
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
    Overrides &overrides() { return m_overrides; }
    Aim &aim() { return m_aim; }
    const Aim &aim() const { return m_aim; }
    Group &group() { return m_group; }
    const Group &group() const { return m_group; }
    Sockets &sockets() { return m_sockets; }
    const Sockets &sockets() const { return m_sockets; }
    Roles &roles() { return m_roles; }
    const Roles &roles() const { return m_roles; }
    Sequencer &sequencer() { return m_sequencer; }
    const Sequencer &sequencer() const { return m_sequencer; }
    /// Who the top mode is about; null unless it stands by roles.
    const Actors *actors() const { return m_stack.top() < 0 ? nullptr : m_states[m_stack.top()].actors(); }
    Zones &zones() { return m_zones; }
    const Zones &zones() const { return m_zones; }
    Status setLevel(int level, Events &events);

    /// While it is off the rig yields no shot.
    void setEnabled(bool enabled, Events &events);
    bool isEnabled() const { return m_enabled; }

    /// The mode that belongs on top, and who wants it there.
    std::pair<int, Claimant> wantedMode(const Rotation &control) const;

    /// The summed share of the modes whose tag is within this one, now or some seconds `ahead`.
    double tagShare(std::string_view tag, double ahead = 0) const;
    /// The modes' own named outputs, blended by share.
    std::span<const double> modeOutputs() const { return m_modeOutputs; }
    /// What values outside any one mode read.
    ValueInputs inputs(const Rotation &control) const;
    /// Those of the only mode; while modes blend, the update blends theirs.
    const LookSettings &lookLimits() const;
    /// How much of the player's look input lock-on leaves, `ahead` seconds from now.
    double lookShare(double ahead) const;
    /// Holds recentering off.
    void noteLook() { m_steering.noteLook(); }
    /// Whether the way that the move stick leads now depends on the camera's updates.
    bool steersMovement() const;

    /// Forgets lag and collision, so that the next frame is settled.
    void settle();
    void carry(const Displacement &displacement);
    /// Carries the modes that lag in a platform's frame, and the aim if the top one does.
    void ride(const Displacement &displacement);

    /// The frame's control and inputs, and its fields about one mode, are filled in here.
    std::optional<Shot> update(ModeFrame frame, Events &events);
    /// Since this was last asked.
    Cut takeCut();

    void keep(Archive &archive);

private:
    /// The view that a mode left when it began again with a blend.
    struct Departure
    {
        View view;
        Blend blend;
        double elapsed = 0;

        void keep(Archive &archive);
    };

    // RigSequences.cpp
    /// It may turn the frame's control.
    void followSequence(ModeFrame &frame, double elapsed, Events &events);
    void restartMode(int mode, const Blend &blend, double start, const ModeFrame &frame, Events &events);
    void followRecasting(const ModeFrame &frame, Events &events);
    void depart(Shot &shot, const Horizon &horizon);

    void advanceBlends(ModeFrame &frame, const Rotation &control, Events &events);
    /// `moved` is how far the subject went in the step.
    Shot evaluateModes(ModeFrame frame, const Vec3 &moved);
    /// Runs the modes that showed last and have lag, so that the view can come back to them where it would have been.
    void idleRecentModes(const ModeFrame &frame);
    Shot beginMode(const ModeStack::Layer &layer, ModeFrame frame, const Vec3 &moved);

    const CameraSet *m_set;
    Aim m_aim;
    Parameters m_parameters;
    GraphInstance m_graph;
    Overrides m_overrides;
    ModeStack m_stack;
    Zones m_zones;
    Group m_group;
    Steering m_steering;
    Sockets m_sockets;
    Roles m_roles;
    Sequencer m_sequencer;
    std::optional<Departure> m_departure;
    SubjectMotion m_motion;
    std::array<int, 5> m_motionParameters{}; ///< -1 for a name that the project has taken.
    std::optional<Vec3> m_lastPosition;      ///< The subject's; none after a jump.
    bool m_isSettling = true;
    bool m_hasCut = false;
    bool m_wasCarried = false;
    std::vector<ModeState> m_states;
    BoundedList<int> m_recentModes{3}; ///< The latest first.
    Crosshair m_crosshair;
    std::vector<double> m_modeOutputs;
    std::vector<double> m_midStepOutputs;
    bool m_enabled = true;
};

} // namespace jibarm
