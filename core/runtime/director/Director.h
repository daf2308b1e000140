#pragma once

#include "runtime/director/Clearance.h"
#include "runtime/director/Fading.h"
#include "runtime/director/ModifierChain.h"
#include "runtime/director/Screen.h"
#include "runtime/director/Targets.h"
#include "runtime/settings/PlayerOptions.h"
#include "runtime/zones/WaterLine.h"

namespace jibarm {

/// Owns the final view: targets and their blend, modifiers, the interface's claim, and the guard.
class Director
{
public:
    /// What surrounds the player's shot in one frame.
    struct Frame
    {
        const Surroundings &surroundings;
        const Subject &subject;
        ValueInputs inputs;
        const PlayerOptions &options;
        double screenAspect = referenceAspect;
        double dt = 0;
        Explanation *explanation = nullptr;
        const Zones *zones = nullptr;
        OwnModifiers *ownModifiers = nullptr;
        Cut playerCut = Cut::None;
    };

    /// What one update gives the game.
    struct Result
    {
        View view;
        Pose steady;      ///< The view as it would be with no shakes.
        bool cut = false; ///< It does not continue the view before.
        bool cramped = false;
        bool underwater = false;

        void keep(Archive &archive);
    };

    /// What the game has laid over the view.
    struct Overlay
    {
        ViewOffset offset;    ///< On the player's view, until it is replaced.
        double fovOffset = 0; ///< For the next update only.
        double lockedFov = 0;
        std::optional<bool> reducedMotion;
        Name interfaceTarget; ///< This target's view replaces the result. Targets and modifiers keep running.

        void keep(Archive &archive);
    };

    /// `set` must outlive this and its copies.
    Director(const CameraSet &set, size_t modifierCapacity, size_t shakeCapacity);

    ModifierChain &modifiers() { return m_modifiers; }
    const ModifierChain &modifiers() const { return m_modifiers; }
    Screen &screen() { return m_screen; }
    const Screen &screen() const { return m_screen; }
    Overlay &overlay() { return m_overlay; }
    const Overlay &overlay() const { return m_overlay; }
    Targets &targets() { return m_targets; }
    const Targets &targets() const { return m_targets; }
    const Fading &fading() const { return m_fading; }
    const TargetBlender &blender() const { return m_blender; }

    void lookThrough(int target, const TargetBlend &blend, Events &events);
    void loseTarget(int target, Events &events);
    /// Hides the step that new settings make in the view, with an offset that dies away. No time ends that.
    void easeFrom(const ViewOffset &offset, double time) { m_ease = {offset, time}; }
    bool reducedMotion() const { return m_overlay.reducedMotion.value_or(m_set->project.reducedMotion.enabled); }

    /// The solver's clock over the coming update; none while it has nothing to do.
    std::optional<Ticks> ticksIn(double dt, const Surroundings &surroundings) const;
    /// Moves what the solver remembers of the player's view.
    void carry(const Displacement &displacement);
    /// How the solver moved and turned the player's view in the last update.
    const ViewOffset &playerMove() const { return m_playerMove; }

    /// Works on `shot`, which comes in as the player's.
    void update(Shot &shot, const Frame &frame, Events &events);
    const Result &result() const { return m_result; }
    const Result &previous() const { return m_previous; }
    const View &view() const { return m_result.view; }
    bool cramped() const { return m_result.cramped; }
    /// Where the guard would move the eye toward.
    const Vec3 &anchor() const { return m_anchor; }
    /// False while only the pyramid is promised to be clear.
    bool promisesSight() const { return m_promisesSight; }
    /// The anchor is the camera's own position, so it may lose sight of the subject.
    bool isPlaced() const { return m_isPlaced; }
    bool tooClose() const { return m_tooClose; }

    void keep(Archive &archive);

private:
    struct Ease
    {
        ViewOffset offset;
        double time = 0;
        double elapsed = 0;

        void keep(Archive &archive);
    };

    Shot shotOf(int target, const Shot &player, const Frame &frame);
    bool takeCut(bool playerCuts, bool &beneath);
    Subject subjectOf(int target, const Frame &frame);
    /// True when the eye had to jump.
    bool solve(Shot &shot, const Frame &frame, bool cuts);
    void fade(const Frame &frame, bool isOnBeat, double staged);
    /// Keeps the view out of the level, and to one side of any water.
    void guard(Shot &shot, std::optional<View> &steady, const Vec3 &solved, const Frame &frame);
    void applyLens(View &view, double fovScale, double staged);

    const CameraSet *m_set;
    ModifierChain m_modifiers;
    Screen m_screen;
    Targets m_targets;
    TargetBlender m_blender;
    Overlay m_overlay;
    Ease m_ease;
    Fading m_fading;
    Clearance m_clearance;
    WaterLine m_waterLine;
    ViewOffset m_playerMove;

    Result m_result;
    Result m_previous;
    int m_shownInterface = -1; ///< In the last update. The player is none, and -1 is before the first.
    Vec3 m_anchor{};
    bool m_promisesSight = true;
    bool m_isPlaced = false;
    bool m_tooClose = false;
};

} // namespace jibarm
