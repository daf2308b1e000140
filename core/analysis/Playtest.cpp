#include "analysis/Playtest.h"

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

View viewThrough(const ViewTarget &target)
{
    View view = target.lens;
    view.position = target.subject.position;
    view.rotation = wrapped(target.subject.rotation);
    return view;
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
    m_camera.setCollision(level ? &level->cameraCollision() : nullptr);
    m_camera.setExplaining(true);
    m_camera.director().screen().changeColorScale({m_scenery.colorScale, levelTintTime});

    while (m_nextCue < script.cues.size() && hasElapsed(0, script.cues[m_nextCue].t))
        applyCue(script.cues[m_nextCue++]);
    if (m_character)
        m_character->settle();
    updateCamera(JumpSide::After);
    m_fovOffset = 0;
}

void Playtest::setCameras(std::shared_ptr<const CameraSet> cameras, Take take)
{
    for (std::optional<ViewTarget> &target : m_targets) {
        if (target)
            target->mode = cameras->symbols.translate(NameKind::Mode, target->mode, m_cameras->symbols);
    }
    m_cameras = std::move(cameras);
    m_script = std::make_shared<const Script>(std::move(take));
    const std::vector<Cue> &cues = m_script->cues;
    m_nextCue =
        std::partition_point(cues.begin(), cues.end(), [&](const Cue &cue) { return hasElapsed(m_time, cue.t); }) -
        cues.begin();
    m_takeMouse = m_script->mouse.at(m_time, JumpSide::After);
    if (m_hasAssets)
        m_camera.setAssets(m_cameras);
    if (m_character)
        m_character->setSettings(m_cameras->project.character);
    advanceTo(m_time);
}

void Playtest::setScenery(Scenery scenery, const Vec3 &feet, double yaw)
{
    m_scenery = std::move(scenery);
    const std::shared_ptr<const Level> &level = m_scenery.level;
    if (m_character)
        m_character.emplace(m_cameras->project.character, level ? level : flatGround(feet.z), feet, yaw);
    m_camera.setCollision(level ? &level->cameraCollision() : nullptr);
    m_camera.setIgnoredObjects({});
    m_camera.director().screen().changeColorScale({m_scenery.colorScale, levelTintTime});
    if (m_hasSubject)
        m_camera.teleport(subject(), TeleportKind::Reset);
}

void Playtest::holdSticks(const Vec2 &move, const Vec2 &look)
{
    m_liveMove = move;
    m_liveLook = look;
}

void Playtest::placeTarget(int target, const ViewTarget &placed)
{
    if (m_camera.director().placeTarget(target, placed) == Status::Ok) {
        m_targets[target] = placed;
        m_lost[target] = false;
    }
}

void Playtest::advanceTo(double time)
{
    m_events.clear();
    time = std::isfinite(time) ? std::max(time, m_time) : m_time;
    if (std::exchange(m_hasLiveRequests, false))
        updateCamera(JumpSide::After);

    const std::vector<Cue> &cues = m_script->cues;
    const auto isDue = [&](double by) { return m_nextCue < cues.size() && hasElapsed(by, cues[m_nextCue].t); };
    bool endsOnCue = false;
    while (isDue(time)) {
        endsOnCue = hasElapsed(cues[m_nextCue].t, time);
        runTo(endsOnCue ? time : cues[m_nextCue].t);
        updateCamera(JumpSide::Before);
        while (isDue(m_time))
            applyCue(cues[m_nextCue++]);
        updateCamera(JumpSide::After);
    }
    if (!endsOnCue) {
        const bool moves = time > m_time;
        runTo(time);
        updateCamera(moves ? JumpSide::Before : JumpSide::After);
    }
    m_fovOffset = 0;
    m_hasLiveRequests = false;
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
    const Vec2 takeMouse = script.mouse.at(time, JumpSide::After);
    const Vec2 mouse = takeMouse - std::exchange(m_takeMouse, takeMouse) + std::exchange(m_liveMouse, Vec2());
    const Vec2 stick = script.look.at((m_time + time) / 2, JumpSide::After) + m_liveLook;
    if (m_camera.startup().isReady() && (mouse != Vec2(0) || stick != Vec2(0)))
        m_camera.look(mouse, stick, time - m_time);
    m_time = time;
}

void Playtest::tickCharacter()
{
    if (!m_character || !m_hasSubject) {
        ++m_ticks;
        return;
    }
    const Script &script = *m_script;
    const Vec2 analog = script.move.at(m_time, JumpSide::After) +
                        applyDeadZone(script.moveStick.at(m_time, JumpSide::After) + m_liveMove,
                                      m_cameras->project.input.move.deadZone);
    const Vec2 move = m_camera.startup().isReady() ? m_camera.input().move(analog) : Vec2();
    const Rotation aim =
        script.forcesControl() ? toRotation(script.control.at(m_time, JumpSide::After)) : m_camera.controlRotation();

    PreviewCharacter stepped = *m_character;
    const bool fell = stepped.step(move, m_camera.rig().turnControl(aim, {}, subject().rotation.yaw), m_camera.input());
    // What the character reports splits the step as an event does, or it would wait for the next frame.
    const bool splits = fell || (m_hasAssets && stepped.hasNews(m_camera.input()));
    if (splits)
        updateCamera(JumpSide::After);
    m_character = std::move(stepped);
    ++m_ticks;
    m_falls += fell;
    if (fell)
        m_camera.teleport(subject(), TeleportKind::Reset);
    if (splits)
        updateCamera(JumpSide::After);
}

void Playtest::applyCue(const Cue &cue)
{
    switch (cue.type) {
    case Cue::Type::Arrival:
        if (Fact(cue.index) == Fact::Assets) {
            m_hasAssets = true;
            m_camera.setAssets(m_cameras);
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
        if (m_hasSubject)
            m_camera.teleport(subject(), take().keys[cue.index].carry ? TeleportKind::Carry : TeleportKind::Reset);
        break;
    case Cue::Type::TargetTeleport:
        m_camera.director().settleTarget(int(cue.index));
        break;
    case Cue::Type::Jump:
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
    } else {
        static_cast<Pose &>(subject) = script.subject.at(m_time, side);
        subject.velocity = script.subject.position.slope(m_time, side);
        subject.halfHeight = script.halfHeight.at(m_time, side);
    }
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
        state.grounded = true;
    }
    return state;
}

bool Playtest::isAiming() const
{
    return m_character && m_character->facing(m_camera.input()) == Facing::Aim;
}

void Playtest::moveTargets(JumpSide side)
{
    for (size_t i = 0; i < m_script->targets.size(); ++i) {
        const Entry<TakeTarget> &entry = take().targets[i];
        if (m_lost[entry.key.index])
            continue;
        ViewTarget target{.mode = entry.value.mode.index, .lens = {.fov = entry.value.fov}};
        static_cast<Pose &>(target.subject) = m_script->targets[i].at(m_time, side);
        placeTarget(entry.key.index, target);
    }
}

void Playtest::forceControl(JumpSide side)
{
    if (m_script->forcesControl())
        m_camera.setControlRotation(toRotation(m_script->control.at(m_time, side)));
}

void Playtest::updateCamera(JumpSide side)
{
    moveTargets(side);
    if (m_character && m_hasAssets)
        m_character->exchangeParameters(m_camera);
    if (m_hasSubject)
        m_camera.setSubject(subject(side));
    forceControl(side);

    Director &director = m_camera.director();
    const std::optional<ViewTarget> &claimed = m_targets[m_interface];
    director.setInterfaceView(claimed ? std::optional(viewThrough(*claimed)) : std::nullopt);
    // The offset lasts for a frame, however many updates that frame is split into.
    director.addFovOffset(m_fovOffset);
    m_camera.update(m_time - std::exchange(m_cameraTime, m_time));
    m_events.insert(m_events.end(), m_camera.events().begin(), m_camera.events().end());
}

} // namespace jibarm
