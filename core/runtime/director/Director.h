#pragma once

#include "runtime/director/ModifierChain.h"
#include "runtime/director/Screen.h"
#include "runtime/director/TargetBlender.h"
#include "runtime/modes/ModeState.h"

namespace jibarm {

/// Something other than the player to look through: a camera, or a subject that a mode films.
struct ViewTarget
{
    Subject subject;
    int mode = -1;
    View lens; ///< For a camera, everything but the pose.

    View view() const
    {
        View posed = lens;
        posed.position = subject.position;
        posed.rotation = wrapped(subject.rotation);
        return posed;
    }
};

/// The subject with the project's capsule in place of the sizes that it leaves at 0.
Subject withCapsule(Subject subject, const CharacterSettings &character);
bool isSane(const Subject &subject);

/// Owns the final view: targets and their blend, modifiers, the interface's claim, and the guard.
class Director
{
public:
    /// What surrounds the player's shot in one frame.
    struct Frame
    {
        const Collision *collision = nullptr;
        std::span<const ObjectId> ignored;
        const Subject &subject;
        ValueInputs inputs;
        double screenAspect = referenceAspect;
        double dt = 0;
        Explanation *explanation = nullptr;
        const Zones *zones = nullptr;
    };

    /// `set` must outlive this and its copies.
    Director(const CameraSet &set, size_t modifierCapacity, size_t shakeCapacity);

    ModifierChain &modifiers() { return m_modifiers; }
    const ModifierChain &modifiers() const { return m_modifiers; }
    Screen &screen() { return m_screen; }
    const Screen &screen() const { return m_screen; }
    const TargetBlender &targets() const { return m_blender; }

    /// Creates or moves a target. Targets are numbered from 1 to maxTargets.
    Status placeTarget(int target, const ViewTarget &placed);
    Status lookThrough(int target, const TargetBlend &blend, Events &events);
    void loseTarget(int target, Events &events);
    /// The target's next frame is settled, as after a teleport.
    void settleTarget(int target);

    /// While this is set, the interface's view replaces the result. Targets and modifiers keep running.
    Status setInterfaceView(const std::optional<View> &view);
    /// Stays on the player's view until it is replaced.
    Status setOffset(const ViewOffset &offset);
    /// Lasts for the next update only; requests add up.
    Status addFovOffset(double fov);
    /// 0 lets go.
    Status lockFov(double fov);
    void setReducedMotion(bool reduced) { m_reducedMotion = reduced; }
    bool reducedMotion() const { return m_reducedMotion.value_or(m_set->project.reducedMotion.enabled); }

    /// Works on `shot`, which comes in as the player's.
    void update(Shot &shot, const Frame &frame, Events &events);
    const View &view() const { return m_view; }
    const View &previousView() const { return m_previousView; }
    /// Where the guard would move the eye toward.
    const Vec3 &anchor() const { return m_anchor; }
    /// False while only the pyramid is promised to be clear.
    bool promisesSight() const { return m_promisesSight; }
    /// The anchor is the camera's own position, so it may lose sight of the subject.
    bool isPlaced() const { return m_isPlaced; }
    bool cramped() const { return m_cramped; }
    bool tooClose() const { return m_tooClose; }

    /// Goes on with other assets.
    void setAssets(const CameraSet &set);

private:
    struct Slot
    {
        std::optional<ViewTarget> target;
        ModeState state;
        double age = 0;
    };

    Slot *slotOf(int target);
    Shot shotOf(int target, const Shot &player, const Frame &frame);
    void applyLens(View &view);

    const CameraSet *m_set;
    size_t m_modifierCapacity;
    size_t m_shakeCapacity;
    ModifierChain m_modifiers;
    Screen m_screen;
    TargetBlender m_blender;
    std::vector<Slot> m_slots;
    std::optional<View> m_interfaceView;
    ViewOffset m_offset;
    double m_fovOffset = 0;
    double m_lockedFov = 0;
    std::optional<bool> m_reducedMotion;

    View m_view;
    View m_previousView;
    Vec3 m_anchor{};
    bool m_promisesSight = true;
    bool m_isPlaced = false;
    bool m_cramped = false;
    bool m_tooClose = false;
};

} // namespace jibarm
