#include "playtest/Playtest.h"

#include "runtime/requests/Apply.h"

namespace jibarm {

namespace {

/// With room for every override that the take can hold, as a game would size its own camera.
CameraOptions optionsFor(const Take &take)
{
    CameraOptions options{.waitsForPlayer = true};
    for (const TakeEvent &event : take.events) {
        for (const Request &request : event.requests)
            options.overrides += std::holds_alternative<requests::Override>(request);
    }
    return options;
}

} // namespace

Playtest::Playtest(std::shared_ptr<const CameraSet> cameras, Scenery scenery, Take take,
                   std::optional<double> screenAspect)
    : m_cameras(std::move(cameras)), m_scenery(std::move(scenery)),
      m_script(std::make_shared<const Script>(std::move(take))), m_camera(optionsFor(m_script->take)),
      m_isSubjectGiven(!m_script->take.frames.empty())
{
    const Script &script = *m_script;
    const std::shared_ptr<const Level> &level = m_scenery.level;
    Rotation aim = toRotation(script.control.at(0, JumpSide::After));
    if (script.subject.position.empty() && !m_isSubjectGiven) {
        if (script.control.empty() && level && !script.take.start)
            aim.yaw = level->spawnYaw();
        makeCharacter(script.take.start.value_or(level ? level->spawn() : Vec3()), aim.yaw);
    }
    m_controls.startAt(script, 0);
    if (!m_isSubjectGiven)
        m_camera.setControlRotation(aim);
    if (screenAspect)
        insist(requests::Aspect{*screenAspect});
    setUpLevel();
    m_camera.setExplaining(true);

    while (isCueDue(0))
        applyCue(script.cues[m_nextCue++]);
    // A recording's first frame gives the state again, so showing it here changes nothing that follows.
    if (const std::vector<TakeFrame> &frames = script.take.frames;
        !frames.empty() && !frames[0].requests.empty() &&
        std::holds_alternative<requests::Restore>(frames[0].requests[0]))
        ask(frames[0].requests[0]);
    if (m_character)
        m_character->settle();
    if (m_handover)
        takeOverSubject();
    followMotion(characterState(), 0);
    updateCamera(JumpSide::After);
    m_fovOffset = 0;
}

Camera &Playtest::camera()
{
    // A copy of the playtest would otherwise ask the original's world.
    const PropCollision &world = m_cast.world();
    if (m_echo)
        m_camera.setCollision(m_echo->hasWorld() ? &*m_echo : nullptr);
    else
        m_camera.setCollision(world.props.empty() ? world.level : &world, take().frames.empty());
    return m_camera;
}

void Playtest::makeCharacter(const Vec3 &feet, double yaw)
{
    m_character.emplace(body(), m_cameras->project.character, m_scenery.level ? m_scenery.level : flatGround(feet.z),
                        feet, yaw);
}

void Playtest::takeOverSubject()
{
    // Farther than a jump's snap to the floor or a change of stance: someone has moved the take's start.
    constexpr double farthest = 150;
    const Subject saved = m_camera.subject();
    const Subject own = ownSubject(JumpSide::After);
    if (!m_camera.hasSubject())
        return;
    if (glm::distance(saved.position, own.position) > farthest)
        return teleportCamera(false);
    m_handover = {saved.position - own.position, saved.velocity - own.velocity,
                  m_camera.inFull(saved).halfHeight - own.halfHeight, saved.rotation};
}

void Playtest::setUpLevel()
{
    const std::string &id = m_scenery.levelId.empty() ? take().level.name : m_scenery.levelId;
    const int level = m_scenery.hasLayout ? m_cameras->findLevel(id) : -1;
    if (m_hasAssets) {
        const std::string &found = level < 0 ? id : m_cameras->levels[level].id;
        const Request choice = level < 0 ? Request(requests::LeaveLevel())
                                         : requests::EnterLevel{found.empty() ? requests::ownLevel : found};
        // A game's recording knows where it was, unless it is played somewhere else.
        if (take().frames.empty() || level != m_cameras->findLevel(take().level.name))
            insist(choice);
        else if (m_player.framesPlayed() == 0)
            apply(m_camera, choice);
    }
    // A game that recorded the take never had the props.
    static const auto none = std::make_shared<const LevelLayout>();
    const bool hasProps = level >= 0 && m_scenery.hasProps && take().splitSteps && take().frames.empty();
    m_cast.setUp(m_camera, hasProps ? std::shared_ptr<const LevelLayout>(m_cameras, &m_cameras->levels[level]) : none,
                 m_script, m_scenery.level, m_time);
}

void Playtest::setCameras(std::shared_ptr<const CameraSet> cameras, Take take)
{
    m_cameras = std::move(cameras);
    m_script = std::make_shared<const Script>(std::move(take));
    const std::vector<Cue> &cues = m_script->cues;
    m_nextCue =
        std::partition_point(cues.begin(), cues.end(), [&](const Cue &cue) { return hasElapsed(m_time, cue.t); }) -
        cues.begin();
    m_controls.startAt(*m_script, m_time);
    if (m_hasAssets)
        m_camera.setAssets(m_cameras);
    setUpLevel();
    if (m_character && m_character->body() != body()) {
        makeCharacter(characterState().feet, characterState().yaw);
        teleportCamera(false);
    } else if (m_character) {
        m_character->setSettings(m_cameras->project.character);
    }
    advanceTo(m_time);
}

void Playtest::setScenery(Scenery scenery, const Vec3 &feet, double yaw)
{
    m_scenery = std::move(scenery);
    if (m_character)
        makeCharacter(feet, yaw);
    setUpLevel();
    ask(requests::Ignore());
    teleportCamera(false);
}

void Playtest::teleportCamera(bool carry)
{
    ++m_jumps;
    if (m_hasSubject)
        m_camera.teleport(ownSubject(JumpSide::After), carry ? TeleportKind::Carry : TeleportKind::Reset);
}

void Playtest::holdSticks(const Vec2 &move, const Vec2 &look)
{
    m_controls.holdMove(move);
    m_controls.holdLook(look);
}

bool Playtest::hasEnded() const
{
    const std::vector<TakeFrame> &frames = take().frames;
    const size_t next = m_player.framesPlayed();
    return m_time >= take().duration && (next >= frames.size() || frames[next].step > 0);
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
    m_controls.beginFrame(time);
    if (std::exchange(m_hasLiveRequests, false) && take().frames.empty())
        updateCamera(JumpSide::After);

    if (!take().frames.empty()) {
        m_time = m_cameraTime = time;
        while (isCueDue(time))
            applyCue(m_script->cues[m_nextCue++]);
        m_cast.move(m_camera, time, JumpSide::After);
        m_player.playTo(
            time, take().frames,
            {m_camera, [this](const Request &request) { ask(request); }, [this](double step) { stepFrame(step); }});
    } else if (take().splitSteps) {
        advanceSplitting(time);
    } else {
        m_character ? runTo(time) : lookTo(time);
        while (isCueDue(time))
            applyCue(m_script->cues[m_nextCue++]);
        updateCamera(JumpSide::After);
    }
    m_fovOffset = 0;
    m_hasLiveRequests = false;
    m_controls.endFrame();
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
    const Vec2 mouse = m_controls.takeMouse(*m_script, time);
    const Vec2 stick = m_controls.look(*m_script, (m_time + time) / 2);
    if (m_camera.startup().isReady() && (mouse != Vec2(0) || stick != Vec2(0))) {
        const Rotation before = m_camera.controlRotation();
        m_camera.look(mouse, stick, time - m_time);
        m_looked = m_looked + wrapped(m_camera.controlRotation() - before);
    }
    m_time = time;
}

void Playtest::tickCharacter()
{
    const double end = double(m_ticks + 1) * PreviewCharacter::tick;
    const double gravity = m_cameras->project.character.gravity;
    if (!m_character || !m_hasSubject) {
        ++m_ticks;
        const CharacterState state = characterState();
        followMotion(state, end);
        if (m_cast.hasMovers()) {
            const double radius = std::min(subject().radius, state.halfHeight);
            m_cast.tick({{{state.center()}, {}, {}, {}, {radius, radius, state.halfHeight}, {}, 0, state.velocity}},
                        gravity, end);
        }
        return;
    }
    // The character reads the camera here, and its path must not depend on how long ago the last frame was.
    if (m_time > m_cameraTime && (m_camera.rig().steersMovement() || m_character->carrier()))
        updateCamera(JumpSide::After);
    const Script &script = *m_script;
    const Vec2 move = m_camera.startup().isReady()
                          ? m_camera.move(m_controls.move(script, m_time), script.move.at(m_time, JumpSide::After))
                          : Vec2();
    const Rotation control = m_camera.controlRotation();
    const Rotation wanted = script.forcesControl() ? toRotation(script.control.at(m_time, JumpSide::After)) : control;
    Rotation aim = limitControl(m_camera.rig().lookLimits(), wanted, ownSubject(JumpSide::After).rotation.yaw);
    if (const double yaw = m_camera.moveYaw(move != Vec2(0)); yaw != control.yaw)
        aim.yaw = yaw;

    if (m_cast.hasMovers())
        m_cast.tick(m_character->pusher(), gravity, end);
    m_cast.placePlatforms(end);
    ++m_ticks;
    const bool fell = m_character->step(move, aim, m_camera.input(), props());
    followMotion(m_character->state(1), end);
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
            setUpLevel();
            // The parameters' defaults are the character's starting state, before any event changes it.
            if (m_character)
                m_character->exchangeParameters(m_camera);
        } else if (Fact(cue.index) == Fact::Subject) {
            m_hasSubject = true;
        } else {
            apply(m_camera, requests::Supply{Fact(cue.index)});
        }
        break;
    case Cue::Type::Teleport:
        teleportCamera(take().keys[cue.index].carry);
        break;
    case Cue::Type::TargetTeleport:
        m_cast.moveTarget(m_camera, cue.index, m_time, JumpSide::After, true);
        break;
    case Cue::Type::Jump:
        ++m_jumps;
        break;
    case Cue::Type::Swing:
        break;
    case Cue::Type::Event:
        fire(take().events[cue.index].requests);
        break;
    }
}

double Playtest::tickFraction() const
{
    return m_ticks == 0 ? 1 : saturate(m_time / PreviewCharacter::tick - double(m_ticks - 1));
}

Subject Playtest::subject(JumpSide side) const
{
    return m_camera.inFull(
        withCapsule(m_isSubjectGiven ? m_camera.subject() : ownSubject(side), m_cameras->project.character));
}

Subject Playtest::ownSubject(JumpSide side) const
{
    const Script &script = *m_script;
    Subject subject;
    if (m_character) {
        const CharacterState state = m_character->state(tickFraction());
        subject.position = state.center();
        subject.rotation = script.subject.rotation.empty() ? state.attitude.value_or(Rotation{0, state.yaw, 0})
                                                           : script.subject.at(m_time, side).rotation;
        if (state.attitude)
            subject.radius = std::min(m_cameras->project.character.radius, state.halfHeight);
        subject.velocity = state.velocity;
        subject.halfHeight = state.halfHeight;
        constexpr double handoverTime = 0.25;
        if (m_handover && m_time < handoverTime) {
            const double left = 1 - m_time / handoverTime;
            subject.position += m_handover->position * left;
            subject.velocity += m_handover->velocity * left;
            if (state.attitude)
                subject.rotation = slerp(subject.rotation, m_handover->attitude, left);
            subject.halfHeight = std::max(1.0, subject.halfHeight + m_handover->halfHeight * left);
        }
        subject.grounded = state.grounded || state.action == CharacterAction::Fly;
        for (const Prop &prop : props()) {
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
    subject.up = script.subject.upAt(m_time, side);
    if (script.subject.rotation.empty() && !script.subject.up.empty()) {
        const Horizon &horizon = m_camera.horizon();
        subject.rotation = horizon.carriedTo(unitOr(subject.up, horizon.up())).toWorld(subject.rotation);
    }
    if (!script.eyeOffset.empty())
        subject.eyeOffset = script.eyeOffset.at(m_time, side);
    return subject;
}

CharacterState Playtest::characterState() const
{
    const Subject now = subject();
    CharacterState state = m_character ? m_character->state(tickFraction()) : CharacterState();
    state.yaw = m_camera.horizon().toLocal(now.rotation).yaw;
    if (!m_character) {
        state.feet = now.position - worldUp * now.halfHeight;
        state.velocity = now.velocity;
        state.halfHeight = now.halfHeight;
        state.grounded = now.grounded;
    }
    return state;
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
    m_cast.move(m_camera, m_time, side);
    if (m_hasSubject && !m_isSubjectGiven) {
        m_camera.setSubject(ownSubject(side));
        placeSockets(side);
    }
    forceControl(side);
    // The offset lasts for a frame, however many updates that frame is split into.
    if (m_fovOffset != 0)
        apply(m_camera, requests::FovOffset{m_fovOffset});
    stepFrame(m_time - std::exchange(m_cameraTime, m_time));
}

void Playtest::stepFrame(double dt)
{
    camera().update(dt);
    // A game's frames are the only steps that its recording has.
    if (!take().frames.empty() || (!take().splitSteps && !m_character))
        followMotion(characterState(), m_motion.time + dt);
    m_jumps += m_camera.director().result().cut;
    m_events.insert(m_events.end(), m_camera.events().begin(), m_camera.events().end());
}

} // namespace jibarm
