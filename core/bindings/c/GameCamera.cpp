#include "bindings/c/GameCamera.h"

#include "runtime/input/Sticks.h"
#include "runtime/support/Text.h"

namespace jibarm::capi {

GameCamera::GameCamera(std::shared_ptr<const CameraSet> assets, const CameraOptions &options, const EngineSpace &space)
    : m_assets(std::move(assets)), m_options(options), m_space(space), m_collision(space), m_camera(options),
      m_pending(options.events), m_published(options.events)
{
    m_camera.setAssets(m_assets);
    m_owners.reserve(options.overrides + 1);
}

void GameCamera::setAssets(std::shared_ptr<const CameraSet> assets, double easeTime)
{
    for (NamedTarget &target : m_targets) {
        if (target.placed)
            target.placed->mode = assets->symbols.translate(NameKind::Mode, target.placed->mode, symbols());
    }
    // The game pairs these events, so a mode that vanishes with the old bundle must still end.
    for (const ModeStack::Layer &layer : m_camera.rig().stack().layers()) {
        if (assets->symbols.translate(NameKind::Mode, layer.mode, symbols()) < 0)
            m_pending.add(JIBARM_EVENT_MODE_DEACTIVATED, symbols().name(NameKind::Mode, layer.mode));
    }
    m_ease.swap(m_camera, assets, easeTime);
    m_assets = std::move(assets);
}

void GameCamera::setLevel(int level)
{
    const bool changes = level != m_camera.rig().zones().level();
    m_camera.setLevel(level);
    if (changes)
        m_ease.stop();
    if (TakeEvent *event = changes && level >= 0 ? note() : nullptr)
        event->level = {m_assets->levels[level].id};
}

void GameCamera::setCollision(const HostCollision::Callbacks &callbacks)
{
    m_collision.setCallbacks(callbacks);
    m_camera.setCollision(m_collision.isEmpty() ? nullptr : &m_collision);
}

void GameCamera::setReducedMotion(bool reduced)
{
    if (std::exchange(m_reducedMotion, reduced) == reduced)
        return;
    m_camera.director().setReducedMotion(reduced);
    if (TakeEvent *event = note())
        event->reducedMotion = reduced;
}

void GameCamera::setSubject(const Subject &subject)
{
    if (std::exchange(m_subject, subject))
        return;
    m_camera.setSubject(subject);
    if (TakeEvent *event = note())
        event->findSubject = true;
}

void GameCamera::teleport(const Subject &subject, TeleportKind kind)
{
    if (!m_subject)
        return setSubject(subject);
    m_subject = subject;
    m_camera.teleport(subject, kind);
    if (kind == TeleportKind::Reset)
        m_ease.stop();
    if (m_recorder)
        m_recorder->noteTeleport(kind == TeleportKind::Carry);
}

void GameCamera::clearSubject()
{
    m_camera.loseSubject();
    if (std::exchange(m_subject, std::nullopt) && m_recorder)
        m_recorder->noteLoss(playerTarget);
}

void GameCamera::look(const Vec2 &mouse, const Vec2 &stick, double dt)
{
    if (mouse == Vec2(0) && stick == Vec2(0))
        return;
    m_camera.look(mouse, stick, dt);
    if (m_recorder)
        m_recorder->noteLook(mouse, stick);
}

void GameCamera::setAim(const Rotation &aim)
{
    m_camera.setControlRotation(aim);
    if (m_recorder)
        m_recorder->noteAim();
}

Vec3 GameCamera::steer(const Vec2 &stick)
{
    const Vec2 move = m_camera.input().move(applyDeadZone(stick, m_assets->project.input.move.deadZone));
    return axesOf({0, m_camera.moveYaw(move != Vec2(0)), 0}).toWorld(Vec3(move, 0));
}

bool GameCamera::applyAction(int action, bool held)
{
    if (action < 0 || m_camera.input().isHeld(action) == held)
        return false;
    if (held)
        m_camera.press(action);
    else
        m_camera.release(action);
    if (TakeEvent *event = note())
        (held ? event->press : event->release) = refTo(NameKind::Action, action);
    if (m_recorder)
        m_recorder->noteGroup(m_camera.group());
    return true;
}

void GameCamera::setAction(int action, bool held)
{
    if (applyAction(action, held))
        m_pending.add(held ? JIBARM_EVENT_ACTION_PRESSED : JIBARM_EVENT_ACTION_RELEASED,
                      symbols().name(NameKind::Action, action));
}

void GameCamera::setControl(std::string_view control, bool down)
{
    InputMap &input = m_camera.input();
    setAction(down ? input.controlDown(control) : input.controlUp(control), down);
}

void GameCamera::setParameter(int parameter, double value)
{
    Parameters &parameters = m_camera.rig().parameters();
    const double before = parameters.goal(parameter);
    parameters.set(parameter, value);
    const double goal = parameters.goal(parameter);
    if (TakeEvent *event = goal != before ? note() : nullptr)
        event->set = {{refTo(NameKind::Parameter, parameter), symbols().parameters()[parameter].scalarOf(goal)}};
}

void GameCamera::countTag(std::string_view tag, int change)
{
    auto counted = m_tagCounts.find(tag);
    if (counted == m_tagCounts.end())
        counted = m_tagCounts.emplace(tag, 0).first;
    counted->second = std::clamp(counted->second + change, 0, 1'000'000'000);
    m_camera.rig().parameters().countTag(tag, change);
    if (TakeEvent *event = note())
        (change > 0 ? event->addTag : event->removeTag) = tag;
}

jibarm_status GameCamera::setOverride(std::string_view owner, int mode)
{
    const std::span<const Overrides::Request> requests = m_camera.rig().overrides().requests();
    const auto isAsking = [&](OwnerId id) {
        return std::any_of(requests.begin(), requests.end(), [&](const auto &request) { return request.owner == id; });
    };
    std::erase_if(m_owners, [&](const NamedOwner &named) { return !isAsking(named.id); });
    auto named =
        std::find_if(m_owners.begin(), m_owners.end(), [&](const NamedOwner &other) { return other.name == owner; });
    if (named == m_owners.end()) {
        OwnerId id = 0;
        while (isAsking(id))
            ++id;
        named = m_owners.insert(named, {id, std::string(owner)});
    } else if (requests.back().owner == named->id && requests.back().mode == mode) {
        return JIBARM_OK;
    }
    if (m_camera.rig().setOverride(named->id, mode) != Status::Ok)
        return fail(JIBARM_ERROR_FULL, {"there is no room for the override of ", inQuotes(owner),
                                        "; clear another, or raise max_overrides"});
    if (TakeEvent *event = note()) {
        event->mode = refTo(NameKind::Mode, mode);
        event->owner = owner;
    }
    return JIBARM_OK;
}

void GameCamera::clearOverride(std::string_view owner)
{
    const auto named =
        std::find_if(m_owners.begin(), m_owners.end(), [&](const NamedOwner &other) { return other.name == owner; });
    if (named == m_owners.end())
        return;
    m_camera.rig().clearOverride(named->id);
    m_owners.erase(named);
    if (TakeEvent *event = note())
        event->clear = owner;
}

void GameCamera::playShake(int shake, double scale, const std::optional<Vec3> &origin)
{
    m_camera.director().modifiers().shakes().play(shake, scale, origin);
    if (TakeEvent *event = note()) {
        event->shake = refTo(NameKind::Shake, shake);
        event->scale = scale;
        event->at = origin;
    }
}

void GameCamera::stopShake(int shake, bool atOnce)
{
    m_camera.director().modifiers().shakes().stop(shake, atOnce);
    if (TakeEvent *event = note()) {
        event->stopShake = refTo(NameKind::Shake, shake);
        event->atOnce = atOnce;
    }
}

void GameCamera::setModifier(int modifier, bool enabled, bool atOnce)
{
    ModifierChain &modifiers = m_camera.director().modifiers();
    if (modifiers.isEnabled(modifier) == enabled && !atOnce)
        return;
    modifiers.setEnabled(modifier, enabled, atOnce);
    if (TakeEvent *event = note()) {
        (enabled ? event->enable : event->disable) = refTo(NameKind::Modifier, modifier);
        event->atOnce = atOnce;
    }
}

void GameCamera::startFade(const FadeRequest &fade)
{
    m_camera.director().screen().startFade(fade);
    if (TakeEvent *event = note())
        event->fade = fade;
}

void GameCamera::stopFade()
{
    m_camera.director().screen().stopFade();
    if (TakeEvent *event = note())
        event->stopFade = true;
}

void GameCamera::setColorScale(const ColorScaleRequest &request)
{
    m_camera.director().screen().changeColorScale(request);
    if (TakeEvent *event = note())
        event->colorScale = request;
}

void GameCamera::update(double dt)
{
    step(dt);
    std::swap(m_pending, m_published);
    m_pending.clear();
}

void GameCamera::step(double dt)
{
    if (m_subject)
        m_camera.setSubject(*m_subject);
    if (m_recorder) {
        m_recorder->noteGroup(m_camera.group());
        m_recorder->endFrame(dt, m_subject, m_camera.controlRotation());
    }
    m_hasDebugLines = m_debugging;
    m_ease.advance(m_camera, dt);
    m_camera.update(dt);
    for (const Event &event : m_camera.events())
        logEvent(event);
}

void GameCamera::logEvent(const Event &event)
{
    switch (event.type) {
    case EventType::ModeActivated:
        return m_pending.add(JIBARM_EVENT_MODE_ACTIVATED, symbols().name(NameKind::Mode, event.index));
    case EventType::ModeDeactivated:
        return m_pending.add(JIBARM_EVENT_MODE_DEACTIVATED, symbols().name(NameKind::Mode, event.index));
    case EventType::StateEntered:
        return m_pending.add(JIBARM_EVENT_STATE_ENTERED, m_assets->statePaths[event.index]);
    case EventType::ZoneEntered:
        return m_pending.add(JIBARM_EVENT_ZONE_ENTERED, symbols().name(NameKind::Zone, event.index));
    case EventType::ZoneLeft:
        return m_pending.add(JIBARM_EVENT_ZONE_LEFT, symbols().name(NameKind::Zone, event.index));
    case EventType::TargetBlendFinished:
        return m_pending.add(JIBARM_EVENT_TARGET_REACHED, m_targets[event.index].name);
    default: // Actions are logged as they happen.
        return;
    }
}

} // namespace jibarm::capi
