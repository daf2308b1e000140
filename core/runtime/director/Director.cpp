#include "runtime/director/Director.h"

#include "runtime/collision/Slide.h"
#include "runtime/director/Offset.h"
#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

bool isUsable(const View &view)
{
    return isFinite(view) && isSane(view.position) && view.nearDistance > 0 && view.aspect > 0;
}

/// The way into or out of a staged shot was open when the blend began, but the solver and the actors may since have
/// moved its ends. True when the eye falls so far behind that it must jump.
bool slideAlongBlend(View &view, const Vec3 &lastEye, Probe &probe, double screenAspect, double dt)
{
    constexpr double farthestBehind = 100;
    const double radius = nearRadius(view, screenAspect) + 0.5;
    if (!probe.sweep(lastEye, view.position, radius, solids))
        return false;
    const Vec3 slid = slide(probe, lastEye, view.position, radius, dt).position;
    if (glm::distance(slid, view.position) > farthestBehind)
        return true;
    view.position = slid;
    return false;
}

} // namespace

Director::Director(const CameraSet &set, size_t modifierCapacity, size_t shakeCapacity)
    : m_set(&set), m_modifiers(set, modifierCapacity, shakeCapacity)
{}

void Director::lookThrough(int target, const TargetBlend &blend, Events &events)
{
    if (Targets::Slot *slot = m_targets.slot(target); slot && !m_blender.isLive(target))
        *slot = {.name = slot->name, .target = slot->target, .upright = slot->upright};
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
    if (slot->target->mode < 0)
        return placedShot(onScreen(slot->target->view(), frame.screenAspect));
    slot->upright.update(slot->target->subject.up, 0, character.upSpeed, frame.dt);
    const Horizon &horizon = slot->upright.horizon();
    const Subject subject = subjectOf(target, frame);
    // The player's stance is not this subject's, and its aim is its own rotation.
    Probe probe(frame.surroundings, subject);
    ValueInputs inputs = frame.inputs;
    inputs.modeTime = slot->age += frame.dt;
    const bool crouched = subject.halfHeight <
                          (character.halfHeight + std::min(character.crouchedHalfHeight, character.halfHeight - 1)) / 2;
    ModeFrame filmed{subject, crouched, character,         probe, horizon.toLocal(subject.rotation), inputs,
                     view(),  frame.dt, frame.screenAspect};
    filmed.zones = frame.zones;
    filmed.horizon = horizon;
    filmed.isPlayer = false;
    filmed.fovScale = frame.options.fovScale;
    filmed.ticks = ticksIn(frame.dt, frame.surroundings);
    Shot shot = slot->state.update(m_set->modes[slot->target->mode], filmed);
    changeHorizon(shot, horizon);
    shot.tooClose = false;
    shot.tether.reportBelow = 0;
    shot.tether.target = target;
    return shot;
}

std::optional<Ticks> Director::ticksIn(double dt, const Surroundings &surroundings) const
{
    return m_set->project.guard && surroundings.collision ? std::optional(m_clearance.ticksIn(dt)) : std::nullopt;
}

void Director::carry(const Displacement &displacement)
{
    if (m_clearance.solved() == playerTarget)
        m_clearance.carry(displacement);
}

Subject Director::subjectOf(int target, const Frame &frame)
{
    const Targets::Slot *slot = m_targets.slot(std::min(target, int(maxTargets)));
    if (!slot || !slot->target)
        return frame.subject;
    Subject subject = withCapsule(slot->target->subject, m_set->project.character);
    subject.up = slot->upright.horizon().up();
    return subject;
}

bool Director::solve(Shot &shot, const Frame &frame, bool cuts)
{
    Probe probe(frame.surroundings, subjectOf(shot.tether.target, frame));
    const bool isOn = ticksIn(frame.dt, frame.surroundings) && isUsable(shot.view);
    const Cut cut = !cuts ? Cut::None : frame.playerCut == Cut::None ? Cut::Fresh : frame.playerCut;
    const View wanted = shot.view;
    bool jumps = m_clearance.solve(shot, {probe, frame.screenAspect, frame.dt, isOn, frame.explanation}, cut);
    if (isOn && !cuts && !jumps && shot.staged > 0 && shot.staged < 1 && m_blender.incoming() < 0)
        jumps = slideAlongBlend(shot.view, m_result.steady.position, probe, frame.screenAspect, frame.dt);
    const bool movedPlayer = m_clearance.solved() == playerTarget && shot.view != wanted;
    m_playerMove = movedPlayer ? offsetBetween(wanted, shot.view) : ViewOffset();
    if (m_clearance.solved() >= 0) {
        Shot settled = shot;
        settled.tether = {};
        m_blender.hold(settled);
    }
    return jumps;
}

void Director::guard(Shot &shot, std::optional<View> &steady, const Vec3 &solved, const Frame &frame)
{
    Probe probe(frame.surroundings, frame.subject);
    m_result.cramped =
        ticksIn(frame.dt, frame.surroundings) && m_clearance.guard(shot, steady, solved, {probe, frame.screenAspect});
    if (!frame.zones)
        return;
    const Vec3 lift = m_waterLine.update(shot.view, {frame.zones->layout(), frame.inputs, probe,
                                                     (steady ? *steady : shot.view).position,
                                                     shot.needsSight ? std::optional(shot.anchor) : std::nullopt,
                                                     frame.screenAspect, frame.dt, m_result.cut});
    m_result.underwater = m_waterLine.isUnder();
    shot.view.position += lift;
    if (steady)
        steady->position += lift;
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

void Director::applyLens(View &view, double fovScale, double staged)
{
    const ReducedMotionSettings &reduced = m_set->project.reducedMotion;
    // A staged shot's lens is its composition, and no motion.
    if (reducedMotion())
        view.fov = lerp(reduced.restFov * fovScale, view.fov, lerp(reduced.fov, 1.0, staged));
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

    const bool isOnBeat = m_clearance.ticksIn(frame.dt).hasBeat();
    bool cutsBeneath = false;
    const bool cuts = takeCut(frame.playerCut != Cut::None, cutsBeneath);
    const Vec3 focusedFrom = shot.view.position;
    const bool jumps = solve(shot, frame, cutsBeneath);
    const Vec3 solved = shot.view.position;
    explain(Stage::Collision, solved);

    View modified = shot.view;
    const double shakes = (reducedMotion() ? m_set->project.reducedMotion.shakes : 1) * frame.options.shakeScale;
    std::optional<View> steady =
        m_modifiers.update(modified, {frame.ownModifiers, frame.inputs, shot.modifiers, shakes, frame.dt});
    if (isUsable(modified))
        shot.view = modified;
    applyLens(shot.view, frame.options.fovScale, shot.staged);
    explain(Stage::Modifiers, shot.view.position);
    shot.view.fov = std::clamp(shot.view.fov, minFov, maxFov);
    m_clearance.expectLens(isUsable(shot.view) && !cuts ? nearRadius(shot.view, frame.screenAspect) : 0);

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
    guard(shot, steady, solved, frame);
    explain(Stage::Guard, shot.view.position);
    if (View &seen = shot.view; shot.tracksFocus > 0) {
        const double nearer = glm::dot(seen.position - focusedFrom, axesOf(seen.rotation).forward);
        seen.focus = std::max(seen.nearDistance, seen.focus - nearer * shot.tracksFocus);
    }

    const View &aimed = steady ? *steady : shot.view;
    m_result.view = shot.view;
    m_result.steady = {aimed.position, aimed.rotation};
    m_anchor = shot.anchor;
    m_promisesSight = shot.needsSight || (m_clearance.sees() && shot.view.position == solved);
    m_isPlaced = shot.placed;
    m_tooClose = shot.tooClose;
    fade(frame, isOnBeat, shot.staged);
}

void Director::fade(const Frame &frame, bool isOnBeat, double staged)
{
    const double dt = m_result.cut ? HUGE_VAL : frame.dt;
    // A close-up or a shoulder is meant to be near, so there the subject fades only as the eye comes into it.
    SubjectBody body = frame.subject;
    body.radius *= 1 - staged;
    m_fading.fadeSubject(body, view().position, m_tooClose, dt);
    if (staged > 0.5) {
        m_fading.lookAway();
    } else if (isOnBeat || m_result.cut) {
        Probe probe(frame.surroundings, subjectOf(std::max(m_clearance.solved(), playerTarget), frame));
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
    archive.keep("underwater", underwater);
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
    m_clearance.keep(archive);
    archive.keep("waterLine", m_waterLine);
    archive.keep("result", m_result);
    archive.keep("previous", m_previous);
    archive.keep("shownInterface", m_shownInterface);
    archive.keep("tooClose", m_tooClose);
}

} // namespace jibarm
