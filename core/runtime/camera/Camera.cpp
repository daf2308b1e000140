#include "runtime/camera/Camera.h"

#include "runtime/input/ActionEffects.h"
#include "runtime/input/Sticks.h"

namespace jibarm {

namespace {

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

Pose upright(const Pose &pose)
{
    return {pose.position, {0, pose.rotation.yaw, 0}};
}

} // namespace

Camera::Camera(const CameraOptions &options)
    : m_options(options), m_assets(noAssets()), m_startup(options.role),
      m_rig(*m_assets, options.overrides, options.fades, options.groupTargets),
      m_director(*m_assets, options.modifiers, options.shakes), m_input(*m_assets), m_ignored(Probe::maxIgnored),
      m_pending(options.events),
      m_published(options.events), m_explanation{.feelers = BoundedList<FeelerTrace>(options.feelerTraces)}
{
    if (!options.waitsForPlayer) {
        for (const Fact fact : {Fact::Controller, Fact::PlayerRecord, Fact::Input})
            supply(fact);
    }
}

void Camera::setAssets(std::shared_ptr<const CameraSet> assets)
{
    if (!assets)
        return;
    Rig rig(*assets, m_options.overrides, m_options.fades, m_options.groupTargets);
    rig.adopt(m_rig);
    InputMap input(*assets);
    input.adopt(m_input);
    m_director.setAssets(*assets);
    m_rig = std::move(rig);
    m_input = std::move(input);

    // These hold indices into the old assets.
    const auto isStale = [](const Event &event) { return event.type <= EventType::ActionReleased; };
    m_pending.removeIf(isStale);
    m_published.removeIf(isStale);
    m_explanation.feelers.clear();
    m_assets = std::move(assets);
    supply(Fact::Assets);
}

Status Camera::setIgnoredObjects(std::span<const ObjectId> objects)
{
    m_ignored.clear();
    for (const ObjectId object : objects) {
        if (!m_ignored.append(object))
            return Status::Full;
    }
    return Status::Ok;
}

Status Camera::setScreenAspect(double aspect)
{
    if (!(aspect >= 0.01 && aspect <= 100))
        return Status::BadValue;
    m_screenAspect = aspect;
    return Status::Ok;
}

Status Camera::setSubject(const Subject &subject)
{
    if (!isSane(subject))
        return Status::BadValue;
    if (!m_subject)
        m_rig.settle();
    if (!std::exchange(m_hasAimed, true))
        m_control.yaw += subject.rotation.yaw;
    m_subject = subject;
    supply(Fact::Subject);
    return Status::Ok;
}

Status Camera::teleport(const Subject &subject, TeleportKind kind)
{
    if (m_subject && isSane(subject)) {
        const Displacement jump(upright(*m_subject), upright(subject));
        m_control = jump.apply(m_control);
        m_lastPlatform.reset();
        m_moveBasis.release();
        if (kind == TeleportKind::Carry)
            m_rig.carry(jump);
        else
            m_rig.settle();
    }
    return setSubject(subject);
}

Status Camera::setControlRotation(const Rotation &control)
{
    if (!isSane(control))
        return Status::BadValue;
    m_control = wrapped(control);
    m_blendedLimit = {};
    m_hasAimed = m_controlForced = true;
    return Status::Ok;
}

Status Camera::look(const Vec2 &mouse, const Vec2 &stick, double dt)
{
    if (!isSane(Vec3(mouse, 0)) || !isSane(Vec3(stick, 0)))
        return Status::BadValue;
    const InputSettings &settings = m_assets->project.input;
    dt = usableStep(dt);
    const double midStep = std::exchange(m_lookTime, m_lookTime + dt) + dt / 2;
    const double aiming = m_rig.tagShare(settings.stick.aimTag, midStep);
    const Rotation wish = mouseTurn(mouse, settings.mouse) + stickTurn(stick, settings.stick, aiming, dt);
    const Rotation turn = m_director.modifiers().modifyLook(wish, m_rig.inputs(m_control)) * m_rig.lookShare(midStep);
    if (!isFinite(turn))
        return Status::BadValue;
    m_control = m_rig.turnControl(m_control, turn, m_subject ? m_subject->rotation.yaw : 0);
    m_moveBasis.look(turn.yaw);
    if (wish != Rotation())
        m_rig.noteLook();
    return Status::Ok;
}

double Camera::moveYaw(bool isMoving)
{
    const int mode = m_rig.stack().top();
    const bool usesView = mode >= 0 && m_assets->modes[mode].look.move == MoveFrame::View;
    return m_moveBasis.update(mode, usesView, (usesView ? view().rotation : controlRotation()).yaw, isMoving);
}

bool Camera::press(int action)
{
    if (!m_input.setHeld(action, true))
        return false;
    m_pending.append({EventType::ActionPressed, action});
    applyEffect(action, true);
    return true;
}

void Camera::release(int action)
{
    if (m_input.setHeld(action, false)) {
        m_pending.append({EventType::ActionReleased, action});
        applyEffect(action, false);
    }
}

void Camera::applyEffect(int action, bool pressed)
{
    for (const Entry<ActionEffect> &entry : m_assets->project.input.actions) {
        if (entry.key.index != action || (pressed && !entry.value.when.holds(m_rig.inputs(m_control))))
            continue;
        applyActionEffect(entry, pressed, m_rig, m_director.modifiers(), m_assets->symbols);
        if (pressed && m_subject && entry.value.lock != LockRequest::None) {
            Probe probe(m_collision, withCapsule(*m_subject, m_assets->project.character), ignoredObjects());
            group().pick(entry.value.lock, view(), m_assets->project.targeting.range, probe);
        }
    }
}

void Camera::ridePlatform(const Subject &subject)
{
    const std::optional<Platform> last = std::exchange(m_lastPlatform, subject.platform);
    if (!last || !subject.platform || last->id != subject.platform->id)
        return;
    const Displacement ride(*last, *subject.platform);
    // A game that sets the aim itself has turned it already.
    if (m_rig.ride(ride) && !m_controlForced)
        m_control = ride.apply(m_control);
}

Shot Camera::playerShot(const Subject &subject, double dt, Explanation *explanation)
{
    const CharacterSettings &character = m_assets->project.character;
    const Rotation aim = m_control;
    const auto firstView = [&] { return View{subject.position + worldUp * character.eyeHeight, aim}; };
    if (m_subject && m_startup.isReady()) {
        ridePlatform(subject);
        Probe probe(m_collision, subject, ignoredObjects());
        const bool crouched = m_rig.parameters().values()[StanceParameter] != 0;
        const View before = m_lastShot ? m_lastShot->view : firstView();
        if (const std::optional<Shot> fresh = m_rig.update(
                {subject, crouched, character, probe, m_control, {}, before, dt, m_screenAspect, explanation},
                m_pending, m_controlForced)) {
            m_control = m_rig.loosestControl(m_control);
            m_blendedLimit = wrapped(fresh->control - m_control);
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

void Camera::update(double dt)
{
    dt = usableStep(dt);
    Explanation *explanation = m_explaining ? &m_explanation : nullptr;
    if (explanation) {
        explanation->moved = {};
        explanation->steered = {};
        explanation->feelers.clear();
    }
    const Subject subject = withCapsule(m_subject ? *m_subject : Subject(), m_assets->project.character);
    Shot shot = playerShot(subject, dt, explanation);
    m_director.update(shot,
                      {m_collision, ignoredObjects(), subject, m_rig.inputs(m_control), m_screenAspect, dt, explanation,
                       &m_rig.zones()},
                      m_pending);

    const NetworkSettings &network = m_assets->project.network;
    if (network.enabled && m_options.role == Role::LocalHuman && m_network.update(view(), network, dt))
        m_pending.append({EventType::NetworkReport});
    m_controlForced = false;
    m_lookTime = 0;
    std::swap(m_pending, m_published);
    m_pending.clear();
}

} // namespace jibarm
