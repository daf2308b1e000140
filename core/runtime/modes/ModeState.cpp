#include "runtime/modes/ModeState.h"

namespace jibarm {

namespace {

YawArc arcOf(const LookSettings &look, double subjectYaw)
{
    const YawArc arc{look.yawMin, look.yawMax};
    const bool turns = arc.isLimited() && look.yawFrame == YawFrame::Subject;
    return turns ? YawArc{arc.low + subjectYaw, arc.high + subjectYaw} : arc;
}

View lensView(const LensSettings &lens, const ValueInputs &inputs)
{
    return {.fov = std::clamp(lens.fov.evaluate(inputs), minFov, maxFov),
            .nearDistance = std::max(0.01, lens.nearDistance.evaluate(inputs)),
            .farDistance = lens.farDistance,
            .projection = lens.projection,
            .orthoWidth = std::max(1.0, lens.orthoWidth.evaluate(inputs)),
            .aspect = lens.aspect,
            .lockAspect = lens.lockAspect,
            .keepHorizontal = lens.keep == KeptAngle::Horizontal ? 1.0 : 0.0,
            .postProcess = saturate(lens.postProcess.evaluate(inputs))};
}

} // namespace

Rotation limitControl(const LookSettings &look, const Rotation &control, double subjectYaw, const Rotation &turn)
{
    const YawArc arc = arcOf(look, subjectYaw);
    const double pitch = limitAngle(control.pitch, look.pitchMin, look.pitchMax);
    double yaw = control.yaw + turn.yaw;
    if (arc.isLimited() && turn.yaw != 0)
        yaw = arc.middle() + std::clamp(wrapAngle(control.yaw - arc.middle()) + turn.yaw, -179.999, 179.999);
    return {std::clamp(pitch + turn.pitch, look.pitchMin, look.pitchMax), arc.limit(yaw),
            limitAngle(control.roll + turn.roll, -steepestPitch, steepestPitch)};
}

void ModeState::carry(const Displacement &displacement)
{
    for (Vec3 *point : {&m_lagged, &m_lagGoal, &m_held.position})
        *point = displacement.apply(*point);
    for (Rotation *rotation : {&m_rotation, &m_rotationGoal, &m_held.rotation})
        *rotation = displacement.apply(*rotation);
    m_collision.carry(displacement);
    m_air.carry(displacement);
    m_framing.carry(displacement);
}

Shot ModeState::update(const Mode &mode, ModeFrame frame)
{
    const Subject &subject = frame.subject;
    const CharacterSettings &character = frame.character;
    const double drop = frame.crouched ? character.crouchedEyeHeight - character.eyeHeight : 0;
    const double shrink = character.halfHeight - subject.halfHeight;
    if (!m_settled) {
        m_held = frame.previousView;
        m_crouch.snap(drop);
        m_shrink.snap(shrink);
    }

    Shot shot;
    shot.control = limitControl(mode.look, frame.control, subject.rotation.yaw);
    shot.arc = arcOf(mode.look, subject.rotation.yaw);
    frame.inputs.pitch = shot.control.pitch;
    const ValueInputs &inputs = frame.inputs;
    const Pose stand = updateStand(mode, frame);
    const Rotation rotation = updateRotation(mode, frame, shot, stand.rotation);

    // Adding back what the capsule lost keeps the eyes still when it shrinks; the ramp alone brings them down.
    const Vec3 eyes = subject.position +
                      worldUp * (shrink + character.eyeHeight + m_crouch.update(drop, character.crouchRate, frame.dt));
    const Vec3 easedEye = eyes - worldUp * m_shrink.update(shrink, character.crouchRate, frame.dt);
    const Vec3 eyePoint = subject.eyeOffset ? subject.position + *subject.eyeOffset : easedEye;
    const Anchor kind = mode.pivot.anchor;
    const Vec3 anchor = kind == Anchor::Eyes ? eyes : kind == Anchor::Center ? subject.position : stand.position;
    const Vec3 pivot = anchor + axesOf(subject.rotation).toWorld(evaluate(mode.pivot.offset, inputs)) +
                       evaluate(mode.pivot.worldOffset, inputs);
    const bool follows = mode.pivot.followsSubject();
    const Vec3 held = worldUp * m_air.update(mode.lag, subject, frame.dt);
    const Vec3 trail = updateLag(follows ? &mode.lag : nullptr, frame, anchor + held) + (follows ? held : Vec3(0));
    const Vec3 arm = axesOf(rotation).toWorld(evaluate(mode.arm.offset, inputs));
    const Vec3 desired = pivot + trail + arm;

    shot.view = onScreen(mode.lens.hold ? m_held : lensView(mode.lens, inputs), frame.screenAspect);
    shot.view.position = desired;
    shot.view.rotation = rotation;
    shot.modifiers = saturate(mode.modifiers.evaluate(inputs));
    shot.placed = !follows;
    shot.pivot = follows ? pivot + trail : subject.position;

    const bool frames = mode.aim.framing != FramingMethod::None;
    const Framing::Frame framing{mode.aim, subject, subject.position + held, frame.group,
                                 follows,  inputs,  frame.screenAspect,      frame.dt};
    if (frames)
        m_framing.place(framing, shot.view);
    else
        m_framing = {};
    const Vec3 framed = shot.view.position;
    const Vec3 confined = follows && frame.isPlayer && frame.zones ? frame.zones->confine(framed) : framed;
    const Rotation aimOffset = toRotation(evaluate(mode.aim.offset, inputs));
    shot.view.position = shot.anchor = confined;
    shot.view.rotation = wrapped(rotation + aimOffset);
    if (follows)
        collide(mode, frame, pivot, glm::length(arm + (confined - desired)), shot);
    const Vec3 collided = shot.view.position;
    const double firstPerson = saturate(mode.arm.firstPerson.evaluate(inputs));
    shot.view.position = lerp(collided, eyePoint, firstPerson);
    const double reachToEye = glm::distance(shot.view.position, eyePoint);
    shot.tooClose = shot.tooClose || (firstPerson > 0 && reachToEye < subject.radius);
    if (frames) {
        shot.view.rotation = rotation;
        m_framing.aim(framing, shot.view);
        shot.view.rotation = wrapped(shot.view.rotation + aimOffset);
        shot.framed = m_framing.point();
    }
    m_settled = true;

    if (Explanation *explanation = frame.explanation) {
        (*explanation)[Stage::Pivot] += (pivot - subject.position) * frame.share;
        (*explanation)[Stage::Lag] += trail * frame.share;
        (*explanation)[Stage::Arm] += arm * frame.share;
        (*explanation)[Stage::Framing] += (framed - desired) * frame.share;
        (*explanation)[Stage::Confine] += (confined - framed) * frame.share;
        (*explanation)[Stage::Collision] += (collided - confined) * frame.share;
        (*explanation)[Stage::FirstPerson] += (shot.view.position - collided) * frame.share;
    }
    return shot;
}

Pose ModeState::updateStand(const Mode &mode, const ModeFrame &frame)
{
    const PivotSettings &pivot = mode.pivot;
    const LevelLayout *level = frame.zones ? &frame.zones->layout() : nullptr;
    if (const Rail *rail = level && pivot.anchor == Anchor::Rail ? valueNamed(level->rails, pivot.rail) : nullptr) {
        const RailRider::Pace pace{pivot.railOffset.evaluate(frame.inputs),
                                   mode.lag.speed[0].evaluate(frame.rateInputs()),
                                   pivot.railSpeed.evaluate(frame.inputs)};
        const RailPath::Sample at = m_rider.update(rail->path, frame.subject.position, pace, frame.dt);
        return {at.position, headingOf(at.direction)};
    }
    m_rider = {};
    if (const PlacedCamera *camera =
            level && pivot.anchor == Anchor::Placed ? valueNamed(level->cameras, pivot.camera) : nullptr)
        return {camera->position, toRotation(camera->rotation)};
    // Also in a level that lacks the rail or the camera.
    return {m_held.position, m_held.rotation};
}

Rotation ModeState::updateRotation(const Mode &mode, const ModeFrame &frame, const Shot &shot, const Rotation &stand)
{
    const std::array sources{shot.control, frame.subject.rotation, Rotation{}, m_held.rotation, stand};
    Rotation goal = wrapped(sources[size_t(mode.look.source)] + toRotation(evaluate(mode.look.offset, frame.inputs)));
    goal.yaw = shot.arc.limit(goal.yaw);
    m_rotation = m_settled ? follow(m_rotation, m_rotationGoal, goal,
                                    mode.lag.rotationSpeed.evaluate(frame.rateInputs()), frame.dt)
                           : goal;
    m_rotationGoal = goal;
    return m_rotation;
}

Vec3 ModeState::updateLag(const LagSettings *lag, const ModeFrame &frame, const Vec3 &goal)
{
    Vec3 trail{};
    if (m_settled && lag)
        trail = follow(m_lagged, m_lagGoal, goal, evaluate(lag->speed, frame.rateInputs()), m_rotation.yaw, frame.dt) -
                goal;
    const double cap = lag ? lag->maxDistance.evaluate(frame.inputs) : 0;
    if (cap > 0 && glm::length(trail) > cap)
        trail *= cap / glm::length(trail);
    m_lagged = goal + trail;
    m_lagGoal = goal;
    return trail;
}

void ModeState::collide(const Mode &mode, const ModeFrame &frame, const Vec3 &unlaggedPivot, double armLength,
                        Shot &shot)
{
    const CollisionSettings &settings = mode.collision;
    const SubjectBody &body = frame.probe.body();
    const bool sweeps = settings.type == CollisionType::Sweep;
    const std::span<const Feeler> feelers = settings.feelers();
    const double radius = sweeps            ? std::max(0.0, settings.radius.evaluate(frame.inputs))
                          : feelers.empty() ? 0
                                            : feelers[0].radius;
    shot.anchor = safePoint(body, radius + settings.pushOut, shot.view.position, axesOf(shot.view.rotation).forward);
    // A game may push its capsule into a wall, and the safe point must not end up on the far side.
    if (const std::optional<Hit> hit = frame.probe.sweep(body.position, shot.anchor, radius, {.characters = false}))
        shot.anchor = lerp(body.position, shot.anchor, hit->fraction);
    if (settings.type == CollisionType::None)
        return m_collision.reset();

    const Vec3 origin = !sweeps ? shot.anchor : settings.origin == SweepOrigin::Pivot ? unlaggedPivot : body.position;
    const ArmCollision::Frame query{settings, frame.probe,       origin,    shot.view.position,
                                    frame.dt, frame.explanation, frame.mode};
    const ArmCollision::Result result =
        sweeps ? m_collision.sweep(query, armLength, radius, settings.recoverySpeed.evaluate(frame.inputs))
               : m_collision.feel(query);
    shot.view.position = result.position;
    shot.needsSight = !result.graced;
    shot.tooClose = result.kept < settings.reportBelow;
}

} // namespace jibarm
