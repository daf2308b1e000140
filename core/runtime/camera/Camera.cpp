#include "runtime/camera/Camera.h"

#include "runtime/director/Offset.h"
#include "runtime/host/ObjectName.h"
#include "runtime/input/ActionEffects.h"
#include "runtime/input/Sticks.h"

namespace jibarm {

namespace {

constexpr size_t mostNews = 256;

/// Stands in until the assets arrive, so that no part of the camera needs a case for their absence.
std::shared_ptr<const CameraSet> noAssets()
{
    static const auto empty = std::make_shared<const CameraSet>();
    return empty;
}

double usableStep(double dt)
{
    constexpr double longest = 1e6;
    return std::isfinite(dt) ? std::clamp(dt, 0.0, longest) : 0;
}

Pose standing(const Pose &pose, const Horizon &horizon)
{
    return {pose.position, {0, horizon.toLocal(pose.rotation).yaw, 0}};
}

} // namespace

Camera::Camera(const CameraOptions &options)
    : m_options(options), m_assets(noAssets()), m_startup(options.role),
      m_rig(*m_assets, options.overrides, options.fades, options.groupTargets),
      m_director(*m_assets, options.modifiers, options.shakes), m_input(*m_assets), m_pending(options.events),
      m_published(options.events),
      m_told(mostNews), m_explanation{.feelers = BoundedList<FeelerTrace>(options.feelerTraces)}
{
    if (!options.waitsForPlayer) {
        for (const Fact fact : {Fact::Controller, Fact::PlayerRecord, Fact::Input})
            m_startup.supply(fact, m_pending);
    }
}

void Camera::setCollision(const Collision *collision, bool isGames)
{
    m_surroundings.collision = collision;
    m_surroundings.isGames = isGames;
}

void Camera::setLevel(int level)
{
    if (level != m_rig.zones().level())
        m_director.easeFrom({}, 0);
    m_rig.setLevel(level, m_pending);
    followLevelTint();
}

void Camera::followLevelTint()
{
    constexpr double tintTime = 5;
    const int level = m_rig.zones().level();
    const Vec3 tint = level < 0 ? Vec3(1) : m_assets->levels[level].colorScale;
    if (std::exchange(m_levelTint, tint) != tint)
        m_director.screen().changeColorScale({tint, tintTime});
}

Status Camera::setSubject(const Subject &subject)
{
    if (!isSane(subject))
        return Status::BadValue;
    m_nextSubject = subject;
    if (m_subject)
        return Status::Ok;
    m_subject = subject;
    m_rig.settle();
    const Horizon before = horizon();
    m_upright.arrive(subject.up);
    m_rig.aim().changeHorizon(before, horizon());
    m_rig.aim().startFacing(subjectYaw());
    m_startup.supply(Fact::Subject, m_pending);
    return Status::Ok;
}

Status Camera::teleport(const Subject &subject, TeleportKind kind)
{
    if (m_subject && isSane(subject)) {
        const Horizon before = m_upright.goal();
        m_upright.arrive(subject.up);
        const Displacement jump(standing(*m_subject, before), standing(subject, horizon()), before, horizon());
        m_subject = subject;
        m_rig.aim().carry(jump);
        m_lastPlatform.reset();
        m_moveBasis.release();
        if (kind == TeleportKind::Carry) {
            m_rig.carry(jump);
            m_director.carry(jump);
        } else {
            m_rig.settle();
            m_director.easeFrom({}, 0);
        }
    }
    return setSubject(subject);
}

Subject Camera::inFull(Subject subject) const
{
    const Targets &targets = m_director.targets();
    if (const ViewTarget *ridden = targets.named(m_ridden))
        subject.platform = Platform{ridden->subject, objectNamed(m_ridden)};
    if (const ViewTarget *kept = targets.named(m_protected))
        subject.protectedBody = kept->subject;
    subject = withCapsule(subject, m_assets->project.character);
    subject.up = horizon().up();
    return subject;
}

double Camera::subjectYaw() const
{
    return m_subject ? horizon().toLocal(m_subject->rotation).yaw : 0;
}

Status Camera::setControlRotation(const Rotation &control)
{
    if (!isSane(control))
        return Status::BadValue;
    m_rig.aim().set(control);
    return Status::Ok;
}

Status Camera::setWorldAim(const Rotation &aim)
{
    if (!isSane(aim))
        return Status::BadValue;
    m_rig.aim().set(horizon().toLocal(aim), true);
    return Status::Ok;
}

Status Camera::look(const Vec2 &mouse, const Vec2 &stick, double dt, const Rotation &extra)
{
    if (!isSane(Vec3(mouse, 0)) || !isSane(Vec3(stick, 0)))
        return Status::BadValue;
    const InputSettings &settings = m_assets->project.input;
    dt = usableStep(dt);
    Aim &aim = m_rig.aim();
    const double midStep = aim.passLookTime(dt);
    const double aiming = m_rig.tagShare(settings.stick.aimTag, midStep);
    const Rotation wish = lookTurn(mouse, stick, settings, m_playerOptions, aiming, dt);
    const ModifierChain &chain = m_director.modifiers();
    const ValueInputs inputs = m_rig.inputs(aim.loose());
    const Rotation plain = chain.modifyLook(wish, inputs, nullptr);
    m_extraTurn = chain.hasOwn() ? extra + (chain.modifyLook(wish, inputs, m_ownModifiers) - plain) : extra;
    const Rotation turn = (plain + m_extraTurn) * m_rig.lookShare(midStep);
    if (!isFinite(turn))
        return Status::BadValue;
    aim.turn(turn, m_rig.lookLimits(), subjectYaw());
    m_moveBasis.look(turn.yaw);
    if (wish != Rotation())
        m_rig.noteLook();
    return Status::Ok;
}

Vec2 Camera::move(const Vec2 &stick, const Vec2 &analog)
{
    const DeadZone zone = startingAt(m_assets->project.input.move.deadZone, m_playerOptions.moveDeadZone);
    return m_input.move(analog + applyDeadZone(stick, zone));
}

double Camera::moveYaw(bool isMoving)
{
    const int mode = m_rig.stack().top();
    const bool usesView = mode >= 0 && m_assets->modes[mode].look.move == MoveFrame::View;
    if (!usesView)
        return m_moveBasis.update(mode, false, controlRotation().yaw, isMoving);
    const Rotation seen = horizon().toLocal(view().rotation);
    // Looking down, forward is toward the top of the picture, however that is rolled.
    const Axes axes = axesOf(seen);
    const double yaw = seen.roll == 0 ? seen.yaw : headingOf(axes.forward - axes.up * axes.forward.z).yaw;
    const bool swings = m_assets->modes[mode].aim.framing == FramingMethod::Turn && std::abs(seen.pitch) > 50;
    return m_moveBasis.update(mode, true, yaw, isMoving, swings);
}

bool Camera::setAction(int action, bool held)
{
    if (!m_input.setHeld(action, held))
        return false;
    m_pending.append({held ? EventType::ActionPressed : EventType::ActionReleased, action});
    for (const auto &[key, effect] : m_assets->project.input.actions) {
        if (key.index != action || (held && !effect.when.holds(m_rig.inputs(m_rig.aim().loose()))))
            continue;
        applyActionEffect({m_assets, key.name}, effect, held, m_rig, m_director.modifiers(), m_assets->symbols);
        if (const int sequence = held ? effect.sequence.index : -1; sequence >= 0) {
            if (m_rig.sequencer().index() == sequence)
                m_rig.sequencer().next();
            else if (const std::string problem = playSequence(sequence, LineSide::Auto); !problem.empty())
                warn(problem);
        }
        if (held && m_subject && effect.lock != LockRequest::None) {
            findBlockers();
            Probe probe(m_surroundings, inFull(*m_subject));
            m_rig.group().pick(effect.lock, view(), m_assets->project.targeting.range, probe);
        }
    }
    return true;
}

void Camera::ridePlatform(const Subject &subject)
{
    const std::optional<Platform> last = std::exchange(m_lastPlatform, subject.platform);
    if (last && subject.platform && last->id == subject.platform->id) {
        Displacement ride(*last, *subject.platform);
        if (!horizon().isWorlds())
            ride.yawAbout(horizon().up());
        m_rig.ride(ride);
        m_director.carry(ride);
    }
}

Shot Camera::playerShot(const Subject &subject, double dt, Explanation *explanation, Cut &cut)
{
    const CharacterSettings &character = m_assets->project.character;
    const Rotation aim = horizon().toWorld(m_rig.aim().loose());
    const auto firstView = [&] { return View{subject.position + subject.up * character.eyeHeight, aim}; };
    if (m_subject && m_startup.isReady()) {
        ridePlatform(subject);
        if (!m_rig.roles().isEmpty())
            findActors(subject);
        Probe probe(m_surroundings, subject);
        const bool crouched = m_rig.parameters().values()[StanceParameter] != 0;
        const View before = m_lastShot ? m_lastShot->view : firstView();
        ModeFrame frame{subject, crouched, character, probe, {}, {}, before, dt, m_screenAspect, explanation};
        frame.horizon = horizon();
        frame.fovScale = m_playerOptions.fovScale;
        frame.ticks = m_director.ticksIn(dt, m_surroundings);
        if (const std::optional<Shot> fresh = m_rig.update(frame, m_pending)) {
            cut = m_rig.takeCut();
            cut = m_lastShot ? cut : Cut::First;
            return m_lastShot.emplace(*fresh);
        }
    }

    Shot shot = m_lastShot.value_or(placedShot({.rotation = aim}));
    if (!m_subject)
        shot.view.rotation = aim;
    else if (!m_lastShot)
        shot = {.view = firstView(), .anchor = subject.position, .placed = false};
    if (explanation)
        (*explanation)[Stage::Pivot] = shot.view.position - subject.position;
    return shot;
}

void Camera::findBlockers()
{
    const LevelLayout &level = m_rig.zones().layout();
    m_surroundings.blockers = level.hasBlockers ? &level : nullptr;
}

void Camera::update(double dt)
{
    findBlockers();
    dt = usableStep(dt);
    Explanation *explanation = m_explaining ? &m_explanation : nullptr;
    if (explanation) {
        explanation->moved = {};
        explanation->steered = explanation->recentered = {};
        explanation->solver.reset();
        const bool beats = m_director.ticksIn(dt, m_surroundings).value_or(Ticks(0, 1)).hasBeat();
        explanation->feelers.removeIf([&](const FeelerTrace &trace) { return beats || !trace.isOnBeat; });
    }
    if (m_subject) {
        m_subject = m_nextSubject;
        const Horizon before = horizon();
        m_upright.update(m_subject->up, controlRotation().yaw, m_assets->project.character.upSpeed, dt);
        m_rig.aim().changeHorizon(before, horizon());
    }
    const Subject subject = m_subject ? inFull(*m_subject) : withCapsule({}, m_assets->project.character);
    Cut cut = Cut::None;
    Shot shot = playerShot(subject, dt, explanation, cut);
    playCues();
    m_director.update(shot,
                      {m_surroundings, subject, m_rig.inputs(m_rig.aim().loose()), m_playerOptions, m_screenAspect, dt,
                       explanation, &m_rig.zones(), m_ownModifiers, cut},
                      m_pending);
    // What holds the last view must hold the one that the player saw.
    if (m_lastShot && m_lastShot->tether.weight > 0) {
        applyOffset(m_lastShot->view, m_director.playerMove());
        m_lastShot->tether = {};
        m_lastShot->needsSight = false;
    }

    const NetworkSettings &network = m_assets->project.network;
    if (network.enabled && m_startup.role() == Role::LocalHuman && m_network.update(view(), network, dt))
        m_pending.append({EventType::NetworkReport});
    m_rig.aim().endFrame();
    nameEvents();
    std::swap(m_pending, m_published);
    m_pending.clear();
}

void Camera::nameEvents()
{
    constexpr std::array<std::array<const char *, 4>, 2> stages{
        {{"coordinator/spawned", "coordinator/data available", "coordinator/initialized", "coordinator/ready"},
         {"player/spawned", "player/data available", "player/initialized", "player/ready"}}};
    const auto named = [&](const Event &event) -> Name {
        switch (event.type) {
        case EventType::ModeActivated:
        case EventType::ModeDeactivated:
        case EventType::ShotStarted:
        case EventType::ShotHeld:
            return {m_assets, m_assets->symbols.name(NameKind::Mode, event.index)};
        case EventType::SequenceEnded:
            return {m_assets, m_assets->symbols.name(NameKind::Sequence, event.index)};
        case EventType::StateEntered:
            return {m_assets, m_assets->statePaths[event.index]};
        case EventType::ZoneEntered:
        case EventType::ZoneLeft:
            return {m_assets, m_assets->symbols.name(NameKind::Zone, event.index)};
        case EventType::ActionPressed:
        case EventType::ActionReleased:
            return {m_assets, m_assets->symbols.name(NameKind::Action, event.index)};
        case EventType::TargetBlendFinished:
            return m_director.targets().nameOf(event.index);
        case EventType::CoordinatorStage:
        case EventType::PlayerStage:
            return stages[event.type == EventType::PlayerStage][event.index - 1];
        default:
            return {};
        }
    };
    for (Event &event : m_pending) {
        if (event.name.empty())
            event.name = named(event);
    }
}

bool Camera::isNews(std::string_view topic, std::string_view detail)
{
    const size_t key = std::hash<std::string_view>()(topic) * 31 + std::hash<std::string_view>()(detail);
    return !m_told.find([&](size_t told) { return told == key; }) && m_told.append(key);
}

} // namespace jibarm
