#include "runtime/modes/ModeState.h"

#include "runtime/modes/Lens.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

/// An arm whose length never changes recovers by its share.
constexpr double anyLength = 100;

bool frames(const Mode &mode)
{
    return mode.aim.framing != FramingMethod::None && !mode.isStaged();
}

bool turnsWithSubject(const Mode &mode)
{
    return mode.look.source == LookSource::Subject && mode.pivot.followsSubject();
}

Framing::Frame framingFrame(const Mode &mode, const ModeFrame &frame, const Vec3 &subjectPoint, const Horizon &horizon)
{
    return {mode.aim,     frame.subject,      subjectPoint, frame.group, mode.pivot.followsSubject(),
            frame.inputs, frame.screenAspect, frame.dt,     horizon,     turnsWithSubject(mode)};
}

/// Whether the mode turns with something that may be in any attitude, rather than keep the horizon level.
bool tumbles(const Mode &mode, const ModeFrame &frame, const Horizon &horizon)
{
    // A level rotation that has been a quaternion is not quite level.
    const auto tilts = [](double angle) { return std::abs(angle) > 0.01; };
    const Rotation subject = horizon.toLocal(frame.subject.rotation);
    if (mode.isStaged())
        return false;
    return mode.look.source == LookSource::Subject
               ? tilts(subject.pitch) || tilts(subject.roll)
               : mode.look.source == LookSource::Control && tilts(frame.control.roll);
}

Rotation withOffset(const Rotation &rotation, const Rotation &offset, bool composes)
{
    return composes ? composed(rotation, offset) : wrapped(rotation + offset);
}

void explain(const ModeFrame &frame, Stage stage, const Vec3 &move)
{
    if (frame.explanation)
        (*frame.explanation)[stage] += move * frame.share;
}

} // namespace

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
    Wish wish = want(mode, frame);
    Shot &shot = wish.shot;
    // Its bounds say where a confined camera belongs, so only what really hides the subject may take it out.
    const bool predicts = !(frame.isPlayer && frame.zones && frame.zones->isConfining());
    const CollisionSettings &settings = mode.collision;
    const ArmCollision::Frame fitting{settings, frame.probe, {}, {}, frame.dt, frame.explanation, frame.mode, predicts};
    if (wish.staged) {
        keepInSight(mode, frame, wish);
    } else if (!shot.placed && frame.ticks && settings.maxHidden > 0) {
        if (settings.type == CollisionType::Sweep) {
            // A sweep also eases an arm that grows in the open. That is the mode's own motion, not the solver's.
            static const Surroundings open;
            Probe nothing(open, frame.subject);
            const Vec3 eased = m_openArm.fit({settings, nothing, {}, {}, frame.dt}, wish.arm, frame.inputs).position;
            explain(frame, Stage::Arm, eased - wish.arm.eye);
            shot.view.position = wish.arm.eye = eased;
            wish.arm.length = anyLength;
        }
        // The walls of a vehicle are only known where they are now, so there a beat falls at the end of its frame.
        const Ticks ticks = frame.subject.platform && frame.ticks->hasBeat() ? Ticks(0, 2 * Ticks::step) : *frame.ticks;
        shot.tether = {.weight = 1,
                       .kept = m_collision.keptOnBeat(fitting, wish.arm, frame.inputs, ticks),
                       .maxHidden = settings.maxHidden,
                       .grace = settings.grace,
                       .reportBelow = settings.reportBelow};
        shot.anchor = wish.arm.center;
    } else if (!shot.placed) {
        const ArmCollision::Result fitted = m_collision.fit(fitting, wish.arm, frame.inputs);
        shot.view.position = fitted.position;
        shot.anchor = fitted.anchor;
        shot.needsSight = !fitted.graced;
        shot.tooClose = fitted.kept < mode.collision.reportBelow;
        explain(frame, Stage::Collision, fitted.position - wish.arm.eye);
    }
    finish(mode, frame, wish);
    m_settled = true;
    return shot;
}

Shot ModeState::idle(const Mode &mode, ModeFrame frame)
{
    frame.explanation = nullptr;
    m_collision.reset();
    m_openArm.reset();
    Wish wish = want(mode, frame);
    finish(mode, frame, wish);
    return wish.shot;
}

ModeState::Wish ModeState::want(const Mode &mode, ModeFrame &frame)
{
    const Subject &subject = frame.subject;
    const CharacterSettings &character = frame.character;
    const double drop = frame.crouched ? character.crouchedEyeHeight - character.eyeHeight : 0;
    const double shrink = character.halfHeight - subject.halfHeight;
    const bool follows = mode.pivot.followsSubject();
    if (follows || mode.look.source == LookSource::Control || (!m_settled && mode.pivot.anchor == Anchor::Hold))
        m_horizon = frame.horizon;
    if (mode.isStaged())
        updateCast(mode, frame);
    else
        m_cast.reset();
    const Vec3 &up = subject.up;
    if (!m_settled) {
        m_held = frame.previousView;
        m_held.rotation = m_horizon.toLocal(m_held.rotation);
        m_crouch.snap(drop);
        m_shrink.snap(shrink);
    }

    Shot shot;
    shot.control = limitControl(mode.look, frame.control, frame.subjectYaw());
    shot.arc = arcOf(mode.look, frame.subjectYaw());
    frame.inputs.pitch = shot.control.pitch;
    const ValueInputs &inputs = frame.inputs;
    std::optional<Staged> staged;
    if (m_cast) {
        // A player's wider view would only bring the camera closer.
        const View lens = onScreen(mode.lens.hold ? m_held : lensView(mode.lens, inputs, 0, 1), frame.screenAspect);
        staged = stageShot(mode.stage, m_cast->actors, lens, inputs, frame.screenAspect);
    }
    const Pose stand = staged ? Pose{staged->view.position, staged->view.rotation} : updateStand(mode, frame);
    const Rotation rotation = updateRotation(mode, frame, shot, stand.rotation);

    // Adding back what the capsule lost keeps the eyes still when it shrinks; the ramp alone brings them down.
    const Vec3 eyes =
        subject.position + up * (shrink + character.eyeHeight + m_crouch.update(drop, character.crouchRate, frame.dt));
    const Vec3 easedEye = eyes - up * m_shrink.update(shrink, character.crouchRate, frame.dt);
    const auto socketOr = [&](std::span<const std::string> names, const Vec3 &onCapsule) {
        return frame.sockets ? frame.sockets->middleOf(names, subject).value_or(onCapsule) : onCapsule;
    };
    const Vec3 eyePoint =
        socketOr({&mode.arm.eyeSocket, 1}, subject.eyeOffset ? subject.position + *subject.eyeOffset : easedEye);
    const Vec3 anchor = follows
                            ? socketOr(mode.pivot.sockets, mode.pivot.anchor == Anchor::Eyes ? eyes : subject.position)
                            : stand.position;
    Vec3 reach = evaluate(mode.arm.offset, inputs);
    const double armLength = glm::length(reach);
    const auto adjustedFor = [&](double length) {
        return follows && frame.isPlayer && frame.zones ? frame.zones->adjusted(length) : Zones::Adjusted();
    };
    const Zones::Adjusted adjusted = adjustedFor(armLength);
    reach *= Vec3(1, std::clamp(mode.arm.side.evaluate(inputs), -1.0, 1.0), 1) * adjusted.armScale;
    const Vec3 pivot = anchor + up * adjusted.height +
                       axesOf(subject.rotation).toWorld(evaluate(mode.pivot.offset, inputs)) +
                       m_horizon.axes.toWorld(evaluate(mode.pivot.worldOffset, inputs));
    const Vec3 held = up * m_air.update(mode.lag, subject, frame.dt);
    const Vec3 trail = updateLag(follows || staged ? &mode.lag : nullptr, frame, anchor + (staged ? Vec3() : held)) +
                       (follows ? held : Vec3(0));
    const Vec3 arm = m_horizon.axesOf(rotation).toWorld(reach);
    const Vec3 desired = pivot + trail + arm;

    shot.view = staged ? staged->view
                       : onScreen(mode.lens.hold ? m_held : lensView(mode.lens, inputs, adjusted.fov, frame.fovScale),
                                  frame.screenAspect);
    shot.staged = staged.has_value();
    shot.view.position = desired;
    shot.modifiers = saturate(mode.modifiers.evaluate(inputs));
    shot.placed = !follows;
    shot.pivot = follows ? pivot + trail : staged ? staged->point : subject.position;

    Horizon framingHorizon = m_horizon;
    Rotation armRotation = rotation;
    if (frames(mode)) {
        if (turnsWithSubject(mode)) {
            // A ship's camera frames about the ship's own up, where no loop meets a pole.
            armRotation = toRotation(evaluate(mode.look.offset, inputs));
            framingHorizon = {m_horizon.axesOf(rotation).outer(axesOf(armRotation).inner({}))};
        }
        shot.view.rotation = armRotation;
        Framing::Frame placing = framingFrame(mode, frame, subject.position + held, framingHorizon);
        // A zone's longest arm includes the way that fitting backs off.
        const double scale = adjustedFor(armLength + mode.aim.fit.maxDistance).armScale;
        placing.mostBacking = std::max(0.0, mode.aim.fit.maxDistance * scale + armLength * (scale - adjusted.armScale));
        m_framing.place(placing, shot.view);
    } else {
        m_framing = {};
    }
    const Vec3 framed = shot.view.position;
    const Vec3 confined = follows && frame.isPlayer && frame.zones ? frame.zones->confine(framed) : framed;
    const Rotation aimOffset = toRotation(evaluate(mode.aim.offset, inputs));
    shot.view.position = shot.anchor = confined;
    shot.view.rotation = withOffset(rotation, aimOffset, tumbles(mode, frame, m_horizon));
    if (tumbles(mode, frame, m_horizon))
        shot.tumble = glm::smoothstep(40.0, 70.0, std::max(std::abs(rotation.pitch), std::abs(rotation.roll)));
    shot.mount = pivot - subject.position;
    shot.reach = reach;

    explain(frame, Stage::Pivot, pivot - subject.position);
    explain(frame, Stage::Lag, trail);
    explain(frame, Stage::Arm, arm);
    explain(frame, Stage::Framing, framed - desired);
    explain(frame, Stage::Confine, confined - framed);
    return {shot,
            {pivot, confined, m_horizon.axesOf(shot.view.rotation).forward, glm::length(arm + (confined - desired)),
             frame.probe.body().position},
            framingHorizon,
            armRotation,
            aimOffset,
            subject.position + held,
            eyePoint,
            staged};
}

void ModeState::finish(const Mode &mode, const ModeFrame &frame, Wish &wish)
{
    Shot &shot = wish.shot;
    const Vec3 stood = shot.view.position;
    const double firstPerson = saturate(mode.arm.firstPerson.evaluate(frame.inputs));
    shot.view.position = lerp(stood, wish.eyePoint, firstPerson);
    shot.mount = lerp(shot.mount, wish.eyePoint - frame.subject.position, firstPerson);
    shot.reach *= 1 - firstPerson;
    shot.tether.weight *= 1 - firstPerson;
    shot.tether.aside = stood - shot.view.position;
    const double reachToEye = glm::distance(shot.view.position, wish.eyePoint);
    shot.tooClose = shot.tooClose || (firstPerson > 0 && reachToEye < frame.subject.radius);
    if (frames(mode)) {
        const Rotation unframed = std::exchange(shot.view.rotation, wish.armRotation);
        m_framing.aim(framingFrame(mode, frame, wish.subjectPoint, wish.framingHorizon), shot.view);
        const double twist = std::abs(wrapAngle(shot.view.rotation.roll - wish.armRotation.roll));
        shot.view.rotation = wrapped(shot.view.rotation + wish.aimOffset);
        if (wish.framingHorizon != m_horizon)
            shot.view.rotation = rotationOf(m_horizon.axes.inner(wish.framingHorizon.axesOf(shot.view.rotation)));
        shot.tumble = std::max(shot.tumble, glm::smoothstep(0.0, 20.0, twist));
        shot.framed = m_framing.point();
        shot.framingTurn = wrapped(shot.view.rotation - unframed);
        shot.tether.turns = shot.framed && mode.aim.framing == FramingMethod::Turn;
        shot.tether.framed = shot.framed.value_or(Vec3());
        shot.tether.showsSubject = shot.tether.turns > 0 && mode.aim.at == FramedThing::Both;
    }
    explain(frame, Stage::FirstPerson, shot.view.position - stood);
    if (!shot.placed && frame.isPlayer && frame.zones) {
        const Vec3 free = shot.view.position;
        const bool zooms = frames(mode) && mode.aim.fit.by == FitMethod::Fov;
        frame.zones->confinePicture(shot.view, {m_horizon, wish.subjectPoint, frame.screenAspect, zooms});
        explain(frame, Stage::Confine, shot.view.position - free);
    }
    View &view = shot.view;
    view.rotation.roll = wrapAngle(view.rotation.roll + (mode.lens.hold ? 0 : mode.lens.roll.evaluate(frame.inputs)));
    const SubjectBody &framed = m_cast ? m_cast->actors.role : static_cast<const SubjectBody &>(frame.subject);
    if (const std::optional<Vec3> sharp = focusPoint(mode.lens, frame.inputs, framed, frame.roles)) {
        view.focus =
            std::max(view.nearDistance, glm::dot(*sharp - view.position, m_horizon.axesOf(view.rotation).forward));
        shot.tracksFocus = 1;
    }
    changeHorizon(shot, m_horizon, frame.horizon);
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
        return {at.position, m_horizon.headingOf(at.direction)};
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
    const std::array sources{shot.control, m_horizon.toLocal(frame.subject.rotation), Rotation{}, m_held.rotation,
                             stand};
    const bool composes = tumbles(mode, frame, m_horizon);
    Rotation goal = withOffset(m_cast ? stand : sources[size_t(mode.look.source)],
                               toRotation(evaluate(mode.look.offset, frame.inputs)), composes);
    goal.yaw = m_cast ? goal.yaw : shot.arc.limit(goal.yaw);
    const double speed = m_settled ? mode.lag.rotationSpeed.evaluate(frame.rateInputs()) : 0;
    // One that has just come level may still trail on the far side of a pole.
    const bool isOver = std::abs(wrapAngle(m_rotation.roll - goal.roll)) > 90;
    m_rotation = !m_settled           ? goal
                 : composes || isOver ? followTurn(m_rotation, m_rotationGoal, goal, speed, frame.dt)
                                      : follow(m_rotation, m_rotationGoal, goal, speed, frame.dt);
    m_rotationGoal = goal;
    return m_rotation;
}

Vec3 ModeState::updateLag(const LagSettings *lag, const ModeFrame &frame, const Vec3 &goal)
{
    Vec3 trail{};
    if (m_settled && lag)
        trail = follow(m_lagged, m_lagGoal, goal, evaluate(lag->speed, frame.rateInputs()),
                       m_horizon.axesOf({0, m_rotation.yaw, 0}), frame.dt) -
                goal;
    const double cap = lag ? lag->maxDistance.evaluate(frame.inputs) : 0;
    if (cap > 0 && glm::length(trail) > cap)
        trail *= cap / glm::length(trail);
    m_lagged = goal + trail;
    m_lagGoal = goal;
    return trail;
}

void AirHold::keep(Archive &archive)
{
    archive.keep("feet", m_feet);
    archive.keep("wasGrounded", m_wasGrounded);
    archive.keep("flight", m_flight);
    archive.keep("landed", m_landed);
}

void ModeState::keep(Archive &archive)
{
    archive.keep("settled", m_settled);
    archive.keep("horizon", m_horizon);
    archive.keep("held", m_held);
    archive.keep("rotation", m_rotation);
    archive.keep("rotationGoal", m_rotationGoal);
    archive.keep("lagged", m_lagged);
    archive.keep("lagGoal", m_lagGoal);
    archive.keep("crouch", m_crouch);
    archive.keep("shrink", m_shrink);
    archive.keep("collision", m_collision);
    archive.keep("openArm", m_openArm);
    archive.keep("air", m_air);
    archive.keep("rider", m_rider);
    archive.keep("framing", m_framing);
    archive.keep("cast", m_cast);
}

} // namespace jibarm
