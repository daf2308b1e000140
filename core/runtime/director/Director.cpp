#include "runtime/director/Director.h"

#include "runtime/collision/Guard.h"
#include "runtime/director/Offset.h"

namespace jibarm {

namespace {

bool isSanePose(const Pose &pose)
{
    return isSane(pose.position) && isSane(pose.rotation);
}

bool isSaneBody(const SubjectBody &body)
{
    return isSanePose(body) && isSane(body.radius) && isSane(body.halfHeight) && body.radius >= 0 &&
           body.halfHeight >= 0;
}

bool isUsable(const View &view)
{
    return isFinite(view) && isSane(view.position) && view.nearDistance > 0 && view.aspect > 0;
}

} // namespace

Subject withCapsule(Subject subject, const CharacterSettings &character)
{
    for (SubjectBody *body :
         {static_cast<SubjectBody *>(&subject), subject.protectedBody ? &*subject.protectedBody : nullptr}) {
        if (body && body->radius == 0)
            body->radius = character.radius;
        if (body && body->halfHeight == 0)
            body->halfHeight = character.halfHeight;
    }
    return subject;
}

bool isSane(const Subject &subject)
{
    return isSaneBody(subject) && isSane(subject.velocity) && isSane(subject.eyeOffset.value_or(Vec3())) &&
           (!subject.platform || isSanePose(*subject.platform)) &&
           (!subject.protectedBody || isSaneBody(*subject.protectedBody));
}

Director::Director(const CameraSet &set, size_t modifierCapacity, size_t shakeCapacity)
    : m_set(&set), m_modifierCapacity(modifierCapacity), m_shakeCapacity(shakeCapacity),
      m_modifiers(set, modifierCapacity, shakeCapacity), m_slots(maxTargets)
{}

Director::Slot *Director::slotOf(int target)
{
    return target >= 1 && size_t(target) <= m_slots.size() ? &m_slots[target - 1] : nullptr;
}

Status Director::placeTarget(int target, const ViewTarget &placed)
{
    Slot *slot = slotOf(target);
    if (!slot || placed.mode < -1 || placed.mode >= int(m_set->modes.size()))
        return Status::Unknown;
    if (!isSane(placed.subject) || !isUsable(placed.lens))
        return Status::BadValue;
    if (slot->target && slot->target->mode != placed.mode)
        *slot = {};
    slot->target = placed;
    return Status::Ok;
}

Status Director::lookThrough(int target, const TargetBlend &blend, Events &events)
{
    Slot *slot = slotOf(target);
    if (target != playerTarget && (!slot || !slot->target))
        return Status::Unknown;
    if (!isSane(blend.time) || !isSane(blend.exponent))
        return Status::BadValue;
    if (slot && !m_blender.isLive(target))
        *slot = {slot->target};
    m_blender.request(target, blend, events);
    return Status::Ok;
}

void Director::loseTarget(int target, Events &events)
{
    if (Slot *slot = slotOf(target)) {
        *slot = {};
        m_blender.lose(target, events);
    }
}

void Director::settleTarget(int target)
{
    if (Slot *slot = slotOf(target))
        slot->state.reset();
}

Status Director::setInterfaceView(const std::optional<View> &view)
{
    if (view && !isUsable(*view))
        return Status::BadValue;
    m_interfaceView = view;
    return Status::Ok;
}

Status Director::setOffset(const ViewOffset &offset)
{
    if (!isSane(offset.position) || !isSane(offset.rotation) || !isSane(offset.fov))
        return Status::BadValue;
    m_offset = offset;
    return Status::Ok;
}

Status Director::addFovOffset(double fov)
{
    if (!isSane(fov))
        return Status::BadValue;
    m_fovOffset += fov;
    return Status::Ok;
}

Status Director::lockFov(double fov)
{
    if (!isSane(fov))
        return Status::BadValue;
    m_lockedFov = fov;
    return Status::Ok;
}

Shot Director::shotOf(int target, const Shot &player, const Frame &frame)
{
    Slot *slot = m_blender.isLive(target) ? slotOf(target) : nullptr;
    if (!slot || !slot->target)
        return player;
    const CharacterSettings &character = m_set->project.character;
    const Subject subject = withCapsule(slot->target->subject, character);
    if (slot->target->mode < 0)
        return placedShot(onScreen(slot->target->view(), frame.screenAspect));
    // The player's stance is not this subject's, and its aim is its own rotation.
    Probe probe(frame.collision, subject, frame.ignored);
    ValueInputs inputs = frame.inputs;
    inputs.modeTime = slot->age += frame.dt;
    const bool crouched = subject.halfHeight < character.halfHeight;
    ModeFrame filmed{subject, crouched, character,         probe, subject.rotation, inputs,
                     m_view,  frame.dt, frame.screenAspect};
    filmed.zones = frame.zones;
    filmed.isPlayer = false;
    Shot shot = slot->state.update(m_set->modes[slot->target->mode], filmed);
    shot.tooClose = false;
    return shot;
}

void Director::applyLens(View &view)
{
    const ReducedMotionSettings &reduced = m_set->project.reducedMotion;
    if (reducedMotion())
        view.fov = lerp(reduced.restFov, view.fov, reduced.fov);
    if (m_lockedFov > 0)
        view.fov = m_lockedFov;
}

void Director::update(Shot &shot, const Frame &frame, Events &events)
{
    auto explain = [&, from = shot.view.position](Stage stage, const Vec3 &to) mutable {
        if (frame.explanation)
            (*frame.explanation)[stage] += to - std::exchange(from, to);
    };
    m_screen.advance(frame.dt);
    applyOffset(shot.view, m_offset);
    shot.view.fov += std::exchange(m_fovOffset, 0);
    explain(Stage::Modifiers, shot.view.position);

    m_blender.advance(frame.dt, events);
    if (m_blender.current() == playerTarget && m_blender.incoming() < 0) {
        m_blender.keep(shot);
    } else {
        const Shot current = shotOf(m_blender.current(), shot, frame);
        shot = m_blender.evaluate(current, shotOf(m_blender.incoming(), shot, frame));
    }
    explain(Stage::Target, shot.view.position);

    View modified = shot.view;
    m_modifiers.update(modified, frame.inputs, shot.modifiers,
                       reducedMotion() ? m_set->project.reducedMotion.shakes : 1, frame.dt);
    if (isUsable(modified))
        shot.view = modified;
    applyLens(shot.view);
    explain(Stage::Modifiers, shot.view.position);

    if (m_interfaceView)
        shot = placedShot(*m_interfaceView);
    explain(Stage::Interface, shot.view.position);

    m_previousView = m_view;
    if (!isUsable(shot.view))
        return;
    shot.view.fov = std::clamp(shot.view.fov, minFov, maxFov);
    m_cramped = false;
    if (m_set->project.guard && frame.collision) {
        Probe probe(frame.collision, frame.subject, frame.ignored);
        m_cramped = guardView(shot.view, shot.anchor, shot.needsSight, frame.screenAspect, probe);
    }
    explain(Stage::Guard, shot.view.position);

    m_view = shot.view;
    m_anchor = shot.anchor;
    m_promisesSight = shot.needsSight;
    m_isPlaced = shot.placed;
    m_tooClose = shot.tooClose;
}

void Director::setAssets(const CameraSet &set)
{
    ModifierChain modifiers(set, m_modifierCapacity, m_shakeCapacity);
    modifiers.adopt(m_modifiers);
    m_modifiers = std::move(modifiers);
    for (Slot &slot : m_slots) {
        if (slot.target)
            slot.target->mode = set.symbols.translate(NameKind::Mode, slot.target->mode, m_set->symbols);
    }
    m_set = &set;
}

} // namespace jibarm
