#include "playtest/Playtest.h"

#include "runtime/input/Sticks.h"

namespace jibarm {

namespace {

constexpr double levelTintTime = 5;

/// With room for every override that the take can hold, as a game would size its own camera.
CameraOptions optionsFor(const Take &take)
{
    CameraOptions options{.waitsForPlayer = true};
    options.overrides += std::count_if(take.events.begin(), take.events.end(),
                                       [](const TakeEvent &event) { return event.mode.isSet(); });
    return options;
}

} // namespace

Playtest::Playtest(std::shared_ptr<const CameraSet> cameras, Scenery scenery, Take take, double screenAspect)
    : m_cameras(std::move(cameras)), m_scenery(std::move(scenery)),
      m_script(std::make_shared<const Script>(std::move(take))), m_camera(optionsFor(m_script->take))
{
    const Script &script = *m_script;
    const std::shared_ptr<const Level> &level = m_scenery.level;
    Rotation aim = toRotation(script.control.at(0, JumpSide::After));
    if (script.subject.position.empty()) {
        if (script.control.empty() && level && !script.take.start)
            aim.yaw = level->spawnYaw();
        const Vec3 feet = script.take.start.value_or(level ? level->spawn() : Vec3());
        m_character.emplace(m_cameras->project.character, level ? level : flatGround(feet.z), feet, aim.yaw);
    }
    m_takeMouse = script.mouse.at(0, JumpSide::After);
    m_camera.setControlRotation(aim);
    m_camera.setScreenAspect(screenAspect);
    chooseLevel();
    setUpProps({});
    m_camera.setExplaining(true);
    m_camera.director().screen().changeColorScale({m_scenery.colorScale, levelTintTime});

    while (m_nextCue < script.cues.size() && hasElapsed(0, script.cues[m_nextCue].t))
        applyCue(script.cues[m_nextCue++]);
    if (m_character)
        m_character->settle();
    updateCamera(JumpSide::After);
    m_fovOffset = 0;
}

Camera &Playtest::camera()
{
    // A copy of the playtest would otherwise ask the original's world.
    m_camera.setCollision(m_world.props.empty() ? m_world.level : &m_world);
    return m_camera;
}

void Playtest::setCameras(std::shared_ptr<const CameraSet> cameras, Take take)
{
    const LevelLayout &before = propLayout();
    for (std::optional<ViewTarget> &target : m_targets) {
        if (target)
            target->mode = cameras->symbols.translate(NameKind::Mode, target->mode, m_cameras->symbols);
    }
    const std::shared_ptr<const CameraSet> older = std::exchange(m_cameras, std::move(cameras));
    m_script = std::make_shared<const Script>(std::move(take));
    const std::vector<Cue> &cues = m_script->cues;
    m_nextCue =
        std::partition_point(cues.begin(), cues.end(), [&](const Cue &cue) { return hasElapsed(m_time, cue.t); }) -
        cues.begin();
    m_takeMouse = m_script->mouse.at(m_time, JumpSide::After) + m_liveFrom.mouse;
    if (m_hasAssets)
        m_camera.setAssets(m_cameras);
    chooseLevel();
    setUpProps(before);
    if (m_character)
        m_character->setSettings(m_cameras->project.character);
    advanceTo(m_time);
}

void Playtest::setScenery(Scenery scenery, const Vec3 &feet, double yaw)
{
    const LevelLayout &before = propLayout();
    m_scenery = std::move(scenery);
    const std::shared_ptr<const Level> &level = m_scenery.level;
    if (m_character)
        m_character.emplace(m_cameras->project.character, level ? level : flatGround(feet.z), feet, yaw);
    chooseLevel();
    setUpProps(before);
    m_camera.setIgnoredObjects({});
    m_camera.director().screen().changeColorScale({m_scenery.colorScale, levelTintTime});
    teleportCamera(false);
}

void Playtest::teleportCamera(bool carry)
{
    ++m_jumps;
    if (m_hasSubject)
        m_camera.teleport(subject(), carry ? TeleportKind::Carry : TeleportKind::Reset);
}

Playtest::LiveInput Playtest::liveAt(double time) const
{
    const double part = m_liveTo.t > m_liveFrom.t ? saturate((time - m_liveFrom.t) / (m_liveTo.t - m_liveFrom.t)) : 1;
    return {time, lerp(m_liveFrom.mouse, m_liveTo.mouse, part), lerp(m_liveFrom.move, m_liveTo.move, part),
            lerp(m_liveFrom.look, m_liveTo.look, part)};
}

void Playtest::holdSticks(const Vec2 &move, const Vec2 &look)
{
    m_liveTo.move = move;
    m_liveTo.look = look;
}

void Playtest::placeTarget(int target, const ViewTarget &placed)
{
    if (m_camera.director().placeTarget(target, placed) == Status::Ok) {
        m_targets[target] = placed;
        m_lost[target] = false;
    }
}

bool Playtest::isCueDue(double by) const
{
    return m_nextCue < m_script->cues.size() && hasElapsed(by, m_script->cues[m_nextCue].t);
}

void Playtest::advanceTo(double time)
{
    m_events.clear();
    m_looked = {};
    time = std::isfinite(time) ? std::max(time, m_time) : m_time;
    m_liveTo.t = time;
    if (std::exchange(m_hasLiveRequests, false))
        updateCamera(JumpSide::After);

    if (take().splitSteps) {
        advanceSplitting(time);
    } else {
        m_character ? runTo(time) : lookTo(time);
        while (isCueDue(time))
            applyCue(m_script->cues[m_nextCue++]);
        updateCamera(JumpSide::After);
    }
    m_fovOffset = 0;
    m_hasLiveRequests = false;
    m_liveFrom = m_liveTo;
}

void Playtest::advanceSplitting(double time)
{
    const std::vector<Cue> &cues = m_script->cues;
    bool endsOnCue = false;
    while (isCueDue(time)) {
        endsOnCue = hasElapsed(cues[m_nextCue].t, time);
        runTo(endsOnCue ? time : cues[m_nextCue].t);
        updateCamera(JumpSide::Before);
        while (isCueDue(m_time))
            applyCue(cues[m_nextCue++]);
        updateCamera(JumpSide::After);
    }
    if (!endsOnCue) {
        const bool moves = time > m_time;
        runTo(time);
        updateCamera(moves ? JumpSide::Before : JumpSide::After);
    }
}

void Playtest::runTo(double time)
{
    // A tick begins once time has passed its start, so that an event at that very moment comes first.
    while (!hasElapsed(double(m_ticks) * PreviewCharacter::tick, time)) {
        lookTo(std::max(m_time, double(m_ticks) * PreviewCharacter::tick));
        tickCharacter();
    }
    lookTo(time);
}

void Playtest::lookTo(double time)
{
    const Script &script = *m_script;
    const double middle = (m_time + time) / 2;
    const Vec2 counts = script.mouse.at(time, JumpSide::After) + liveAt(time).mouse;
    const Vec2 mouse = counts - std::exchange(m_takeMouse, counts);
    const Vec2 stick = script.look.at(middle, JumpSide::After) + liveAt(middle).look;
    if (m_camera.startup().isReady() && (mouse != Vec2(0) || stick != Vec2(0))) {
        const Rotation before = m_camera.controlRotation();
        m_camera.look(mouse, stick, time - m_time);
        m_looked = m_looked + wrapped(m_camera.controlRotation() - before);
    }
    m_time = time;
}

void Playtest::tickCharacter()
{
    if (!m_character || !m_hasSubject) {
        ++m_ticks;
        return;
    }
    // The character reads the camera here, and its path must not depend on how long ago the last frame was.
    if (m_time > m_cameraTime && (m_camera.rig().steersMovement() || m_character->carrier()))
        updateCamera(JumpSide::After);
    const Script &script = *m_script;
    const Vec2 analog = script.move.at(m_time, JumpSide::After) +
                        applyDeadZone(script.moveStick.at(m_time, JumpSide::After) + liveAt(m_time).move,
                                      m_cameras->project.input.move.deadZone);
    const Vec2 move = m_camera.startup().isReady() ? m_camera.input().move(analog) : Vec2();
    const Rotation control = m_camera.controlRotation();
    const Rotation wanted = script.forcesControl() ? toRotation(script.control.at(m_time, JumpSide::After)) : control;
    Rotation aim = m_camera.rig().turnControl(wanted, {}, subject().rotation.yaw);
    if (const double yaw = m_camera.moveYaw(move != Vec2(0)); yaw != control.yaw)
        aim.yaw = yaw;

    placePlatforms(double(++m_ticks) * PreviewCharacter::tick);
    const bool fell = m_character->step(move, aim, m_camera.input(), m_world.props);
    // What the character reports splits the step as an event does, or it would wait for the next frame.
    if (fell) {
        ++m_falls;
        teleportCamera(false);
        updateCamera(JumpSide::After);
    } else if (m_hasAssets && m_character->hasNews(m_camera.input())) {
        stepCamera(JumpSide::After);
        updateCamera(JumpSide::After);
    }
}

void Playtest::applyCue(const Cue &cue)
{
    switch (cue.type) {
    case Cue::Type::Arrival:
        if (Fact(cue.index) == Fact::Assets) {
            m_hasAssets = true;
            m_camera.setAssets(m_cameras);
            chooseLevel();
            // The parameters' defaults are the character's starting state, before any event changes it.
            if (m_character)
                m_character->exchangeParameters(m_camera);
        } else if (Fact(cue.index) == Fact::Subject) {
            m_hasSubject = true;
        } else {
            m_camera.supply(Fact(cue.index));
        }
        break;
    case Cue::Type::Teleport:
        teleportCamera(take().keys[cue.index].carry);
        break;
    case Cue::Type::TargetTeleport:
        m_camera.director().settleTarget(int(cue.index));
        m_jumps += m_camera.director().targets().isLive(int(cue.index));
        break;
    case Cue::Type::Jump:
        ++m_jumps;
        break;
    case Cue::Type::Event:
        fire(take().events[cue.index]);
        break;
    }
}

double Playtest::tickFraction() const
{
    return m_ticks == 0 ? 1 : saturate(m_time / PreviewCharacter::tick - double(m_ticks - 1));
}

Subject Playtest::subject(JumpSide side) const
{
    const Script &script = *m_script;
    Subject subject;
    if (m_character) {
        const CharacterState state = m_character->state(tickFraction());
        subject.position = state.center();
        subject.rotation =
            script.subject.rotation.empty() ? Rotation{0, state.yaw, 0} : script.subject.at(m_time, side).rotation;
        subject.velocity = state.velocity;
        subject.halfHeight = state.halfHeight;
        subject.grounded = state.grounded || state.action == CharacterAction::Fly;
        for (const Prop &prop : m_world.props) {
            if (prop.id == m_character->carrier())
                subject.platform = Platform{prop, prop.id};
        }
    } else {
        static_cast<Pose &>(subject) = script.subject.at(m_time, side);
        subject.velocity =
            script.velocity.empty() ? script.subject.position.slope(m_time, side) : script.velocity.at(m_time, side);
        subject.radius = script.radius.at(m_time, side);
        subject.grounded = m_isGrounded;
        subject.halfHeight = script.halfHeight.at(m_time, side);
    }
    if (!script.eyeOffset.empty())
        subject.eyeOffset = script.eyeOffset.at(m_time, side);
    if (const std::optional<ViewTarget> &platform = m_targets[m_platform])
        subject.platform = Platform{platform->subject, ObjectId(m_platform)};
    if (const std::optional<ViewTarget> &body = m_targets[m_protected])
        subject.protectedBody = body->subject;
    return withCapsule(subject, m_cameras->project.character);
}

CharacterState Playtest::characterState() const
{
    const Subject now = subject();
    CharacterState state = m_character ? m_character->state(tickFraction()) : CharacterState();
    state.yaw = now.rotation.yaw;
    if (!m_character) {
        state.feet = now.position - worldUp * now.halfHeight;
        state.velocity = now.velocity;
        state.halfHeight = now.halfHeight;
        state.grounded = now.grounded;
    }
    return state;
}

bool Playtest::isAiming() const
{
    return m_character && m_character->facing(m_camera.input()) == Facing::Aim;
}

void Playtest::forceControl(JumpSide side)
{
    if (!m_script->forcesControl())
        return;
    const Rotation before = m_camera.controlRotation();
    m_camera.setControlRotation(toRotation(m_script->control.at(m_time, side)));
    m_looked = m_looked + wrapped(m_camera.controlRotation() - before);
}

void Playtest::updateCamera(JumpSide side)
{
    if (m_character && m_hasAssets)
        m_character->exchangeParameters(m_camera);
    stepCamera(side);
}

void Playtest::stepCamera(JumpSide side)
{
    moveTargets(side);
    if (m_hasSubject)
        m_camera.setSubject(subject(side));
    forceControl(side);

    Director &director = m_camera.director();
    const std::optional<ViewTarget> &claimed = m_targets[m_interface];
    director.setInterfaceView(claimed ? std::optional(claimed->view()) : std::nullopt);
    // The offset lasts for a frame, however many updates that frame is split into.
    director.addFovOffset(m_fovOffset);
    camera().update(m_time - std::exchange(m_cameraTime, m_time));
    m_events.insert(m_events.end(), m_camera.events().begin(), m_camera.events().end());
}

} // namespace jibarm
