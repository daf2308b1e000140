#include "runtime/director/Director.h"

#include "runtime/collision/Guard.h"
#include "runtime/director/Offset.h"
#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

bool isUsable(const View &view)
{
    return isFinite(view) && isSane(view.position) && view.nearDistance > 0 && view.aspect > 0;
}

} // namespace

Director::Director(const CameraSet &set, size_t modifierCapacity, size_t shakeCapacity)
    : m_set(&set), m_modifiers(set, modifierCapacity, shakeCapacity)
{}

void Director::lookThrough(int target, const TargetBlend &blend, Events &events)
{
    if (Targets::Slot *slot = m_targets.slot(target); slot && !m_blender.isLive(target))
        *slot = {slot->name, slot->target};
    m_blender.request(target, blend, events);
}

void Director::loseTarget(int target, Events &events)
{
    Targets::Slot &slot = *m_targets.slot(target);
    slot = {slot.name};
    m_blender.lose(target, events);
}

Shot Director::shotOf(int target, const Shot &player, const Frame &frame)
{
    Targets::Slot *slot = m_blender.isLive(target) ? m_targets.slot(target) : nullptr;
    if (!slot || !slot->target)
        return player;
    const CharacterSettings &character = m_set->project.character;
    const Subject subject = withCapsule(slot->target->subject, character);
    if (slot->target->mode < 0)
        return placedShot(onScreen(slot->target->view(), frame.screenAspect));
    // The player's stance is not this subject's, and its aim is its own rotation.
    Probe probe(frame.surroundings, subject);
    ValueInputs inputs = frame.inputs;
    inputs.modeTime = slot->age += frame.dt;
    const bool crouched = subject.halfHeight < character.halfHeight;
    ModeFrame filmed{subject, crouched, character,         probe, subject.rotation, inputs,
                     view(),  frame.dt, frame.screenAspect};
    filmed.zones = frame.zones;
    filmed.isPlayer = false;
    filmed.fovScale = frame.options.fovScale;
    filmed.ticks = ticksIn(frame.dt, frame.surroundings);
    Shot shot = slot->state.update(m_set->modes[slot->target->mode], filmed);
    shot.tooClose = false;
    shot.tether.reportBelow = 0;
    shot.tether.target = target;
    return shot;
}

std::optional<Ticks> Director::ticksIn(double dt, const Surroundings &surroundings) const
{
    return m_set->project.guard && surroundings.collision ? std::optional(Ticks(m_phase, dt)) : std::nullopt;
}

void Director::carry(const Displacement &displacement)
{
    if (m_solved == playerTarget)
        m_solver.carry(displacement);
}

Subject Director::subjectOf(int target, const Frame &frame)
{
    const Targets::Slot *slot = m_targets.slot(std::min(target, int(maxTargets)));
    return slot && slot->target ? withCapsule(slot->target->subject, m_set->project.character) : frame.subject;
}

bool Director::solve(Shot &shot, const Frame &frame, bool cuts)
{
    const Tether tether = shot.tether;
    const std::optional<Ticks> ticks = ticksIn(frame.dt, frame.surroundings);
    m_phase = Ticks(m_phase, frame.dt).nextPhase();
    m_playerMove = {};
    const int solved = ticks && tether.weight > 0 && isUsable(shot.view) ? tether.target : -1;
    if (std::exchange(m_solved, solved) != solved || (cuts && !frame.playerCarries))
        m_solver.reset();
    else if (cuts)
        m_solver.distrust();
    if (solved < 0)
        return false;

    // Modifiers come later, so what they did to the lens in the last update stands in for this one.
    const double radius = std::max(nearRadius(shot.view, frame.screenAspect), m_lensRadius) + 0.5;
    Probe probe(frame.surroundings, subjectOf(solved, frame));
    const Solver::Result result = m_solver.update({tether, shot.view, radius, probe, *ticks});
    const Vec3 wanted = shot.view.position + tether.aside;
    Pose move{(result.eye - wanted) * tether.weight};
    if (tether.turns > 0 && result.eye != wanted) {
        // From on top of it, the framed point has no direction to speak of.
        const double trust = glm::smoothstep(20.0, 80.0, levelLength(tether.framed - result.eye));
        const ScreenSpace space(shot.view, frame.screenAspect);
        const Vec3 way = tether.framed - wanted;
        const Vec2 point = glm::clamp(space.project(axesOf(shot.view.rotation).toLocal(way)), -1.0, 1.0);
        if (trust > 0 && levelLength(way) > 1)
            move.rotation =
                wrapped(space.rotationShowing(tether.framed - result.eye, point) - space.rotationShowing(way, point)) *
                (tether.turns * tether.weight * trust);
        shot.view.rotation = wrapped(shot.view.rotation + move.rotation);
    }
    shot.view.position += move.position;
    shot.anchor = result.anchor;
    shot.needsSight = false;
    m_promisesSight = result.sees && tether.weight >= 1;
    shot.tooClose = shot.tooClose || result.kept < tether.reportBelow;
    if (solved == playerTarget)
        m_playerMove = move;
    if (frame.explanation)
        frame.explanation->solver = result.trace;
    Shot settled = shot;
    settled.tether = {};
    m_blender.hold(settled);
    return result.cut;
}

void Director::guard(Shot &shot, std::optional<View> &steady, const Vec3 &solved, const Frame &frame)
{
    Probe probe(frame.surroundings, frame.subject);
    const bool isCarried = m_solved >= 0 && shot.tether.weight >= 1;
    const auto guarded = [&](View &view) {
        // The solver's sphere holds the pyramid, so a shake need give way only toward the sphere's center.
        if (isCarried && !guardView(view, solved, view.position != solved, frame.screenAspect, probe, false))
            return false;
        const bool cramped = guardView(view, shot.anchor, shot.needsSight, frame.screenAspect, probe);
        if (isCarried && !cramped && &view == &shot.view)
            m_solver.moveTo(view.position);
        return cramped;
    };
    const Vec3 unguarded = shot.view.position;
    m_result.cramped = guarded(shot.view);
    if (steady && shot.view.position != unguarded) {
        steady->fov = shot.view.fov;
        guarded(*steady);
    }
}

bool Director::takeCut(bool playerCuts, bool &beneath)
{
    const auto hasJumped = [&](int target) {
        return target == playerTarget ? playerCuts : target > 0 && m_targets.slot(target)->hasJumped;
    };
    const bool showsCurrent = m_blender.isLive(m_blender.current()) && m_blender.weight() < 1;
    beneath =
        m_blender.takeCut() || (showsCurrent && hasJumped(m_blender.current())) || hasJumped(m_blender.incoming());
    const int shown = std::max(playerTarget, m_targets.find(m_overlay.interfaceTarget));
    const bool cuts = std::exchange(m_shownInterface, shown) != shown || (shown > 0 ? hasJumped(shown) : beneath);
    m_targets.endFrame();
    return cuts;
}

void Director::applyLens(View &view, double fovScale)
{
    const ReducedMotionSettings &reduced = m_set->project.reducedMotion;
    if (reducedMotion())
        view.fov = lerp(reduced.restFov * fovScale, view.fov, reduced.fov);
    if (m_overlay.lockedFov > 0)
        view.fov = m_overlay.lockedFov;
}

void Director::update(Shot &shot, const Frame &frame, Events &events)
{
    auto explain = [&, from = shot.view.position](Stage stage, const Vec3 &to) mutable {
        if (frame.explanation)
            (*frame.explanation)[stage] += to - std::exchange(from, to);
    };
    m_screen.advance(frame.dt);
    applyOffset(shot.view, m_overlay.offset);
    if (m_ease.time > 0) {
        m_ease.elapsed += frame.dt;
        applyOffset(shot.view, m_ease.offset,
                    1 - ease(EaseShape::Smooth, 1, rampFraction(m_ease.elapsed, m_ease.time)));
        if (hasElapsed(m_ease.elapsed, m_ease.time))
            m_ease = {};
    }
    shot.view.fov += std::exchange(m_overlay.fovOffset, 0);
    explain(Stage::Modifiers, shot.view.position);

    m_blender.advance(frame.dt, events);
    if (m_blender.current() == playerTarget && m_blender.incoming() < 0) {
        m_blender.hold(shot);
    } else {
        const Shot current = shotOf(m_blender.current(), shot, frame);
        shot = m_blender.evaluate(current, shotOf(m_blender.incoming(), shot, frame));
    }
    explain(Stage::Target, shot.view.position);

    const bool isOnBeat = Ticks(m_phase, frame.dt).hasBeat();
    bool cutsBeneath = false;
    const bool cuts = takeCut(frame.playerCuts, cutsBeneath);
    const bool jumps = solve(shot, frame, cutsBeneath);
    const Vec3 solved = shot.view.position;
    explain(Stage::Collision, solved);

    View modified = shot.view;
    const double shakes = (reducedMotion() ? m_set->project.reducedMotion.shakes : 1) * frame.options.shakeScale;
    std::optional<View> steady =
        m_modifiers.update(modified, {frame.ownModifiers, frame.inputs, shot.modifiers, shakes, frame.dt});
    if (isUsable(modified))
        shot.view = modified;
    applyLens(shot.view, frame.options.fovScale);
    explain(Stage::Modifiers, shot.view.position);
    shot.view.fov = std::clamp(shot.view.fov, minFov, maxFov);
    m_lensRadius = isUsable(shot.view) && !cuts ? nearRadius(shot.view, frame.screenAspect) : 0;

    const ViewTarget *claimed = m_targets.named(m_overlay.interfaceTarget);
    if (claimed)
        shot = placedShot(claimed->view());
    explain(Stage::Interface, shot.view.position);

    m_previous = m_result;
    m_result.cut = cuts || (jumps && !claimed);
    if (!isUsable(shot.view))
        return;
    if (claimed || (steady && !isUsable(*steady)))
        steady.reset();
    m_result.cramped = false;
    if (m_set->project.guard && frame.surroundings.collision)
        guard(shot, steady, solved, frame);
    explain(Stage::Guard, shot.view.position);

    const View &aimed = steady ? *steady : shot.view;
    m_result.view = shot.view;
    m_result.steady = {aimed.position, aimed.rotation};
    m_anchor = shot.anchor;
    m_promisesSight = shot.needsSight || (m_solved >= 0 && m_promisesSight && shot.view.position == solved);
    m_isPlaced = shot.placed;
    m_tooClose = shot.tooClose;
    fade(frame, isOnBeat);
}

void Director::fade(const Frame &frame, bool isOnBeat)
{
    const double dt = m_result.cut ? HUGE_VAL : frame.dt;
    m_fading.fadeSubject(frame.subject, view().position, m_tooClose, dt);
    if (isOnBeat || m_result.cut) {
        Probe probe(frame.surroundings, subjectOf(std::max(m_solved, playerTarget), frame));
        m_fading.look(probe, view().position);
    }
    m_fading.fadeOccluders(dt);
}

void Director::Result::keep(Archive &archive)
{
    archive.keep("view", view);
    archive.keep("steady", steady);
    archive.keep("cut", cut);
    archive.keep("cramped", cramped);
}

void Director::Overlay::keep(Archive &archive)
{
    archive.keep("offset", offset);
    archive.keep("fovOffset", fovOffset);
    archive.keep("lockedFov", lockedFov);
    archive.keep("reducedMotion", reducedMotion);
    archive.keep("interface", interfaceTarget);
}

void Director::Ease::keep(Archive &archive)
{
    archive.keep("offset", offset);
    archive.keep("time", time);
    archive.keep("elapsed", elapsed);
}

void Director::keep(Archive &archive)
{
    m_modifiers.keep(archive);
    m_targets.keep(archive);
    archive.keep("screen", m_screen);
    archive.keep("blender", m_blender);
    archive.keep("overlay", m_overlay);
    archive.keep("ease", m_ease);
    archive.keepPart("fading", m_fading);
    archive.keep("solver", m_solver);
    archive.keep("phase", m_phase, -Ticks::slack, 2 * Ticks::step);
    archive.keep("solved", m_solved);
    archive.keep("lensRadius", m_lensRadius, 0.0, 1e9);
    archive.keep("result", m_result);
    archive.keep("previous", m_previous);
    archive.keep("shownInterface", m_shownInterface);
    archive.keep("tooClose", m_tooClose);
}

} // namespace jibarm
