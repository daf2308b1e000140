#include "bindings/c/GameCamera.h"

#include "runtime/assets/Compile.h"

// A take cannot state a camera's inner state. So a recording begins with a new camera, which is given the standing
// requests through the same calls as ever; these note them, and the replay then begins exactly as the game does.

namespace jibarm::capi {

jibarm_status GameCamera::startRecording(const std::string &id)
{
    if (m_recorder)
        return fail(JIBARM_ERROR_STATE, {"the camera is recording already"});
    if (const std::string problem = idProblem(id); !problem.empty())
        return fail(JIBARM_ERROR_ARGUMENT, {problem});
    if (!m_subject)
        return fail(JIBARM_ERROR_STATE, {"the camera needs a subject before it can record"});
    const int level = m_camera.rig().zones().level();
    m_takeText = {};
    m_recorder.emplace(id, level < 0 ? "" : m_assets->levels[level].id);
    restart();
    step(0);
    return JIBARM_OK;
}

jibarm_status GameCamera::stopRecording(const char *&text)
{
    if (!m_recorder)
        return fail(JIBARM_ERROR_STATE, {"the camera is not recording"});
    m_takeText = takeText(m_recorder->take(m_assets->project.character));
    m_recorder.reset();
    text = m_takeText.c_str();
    return JIBARM_OK;
}

void GameCamera::restart()
{
    const Camera old = std::exchange(m_camera, Camera(m_options));
    for (const ModeStack::Layer &layer : old.rig().stack().layers())
        m_pending.add(JIBARM_EVENT_MODE_DEACTIVATED, symbols().name(NameKind::Mode, layer.mode));
    const Zones &zones = old.rig().zones();
    for (size_t zone = 0; zone < zones.layout().zones.size(); ++zone) {
        if (zones.isInside(zone))
            m_pending.add(JIBARM_EVENT_ZONE_LEFT, zones.layout().zones[zone].key.name);
    }
    m_ease.stop();
    m_camera.setAssets(m_assets);
    m_camera.setLevel(zones.level());
    m_camera.setCollision(m_collision.isEmpty() ? nullptr : &m_collision);
    m_camera.setScreenAspect(old.screenAspect());
    m_camera.setExplaining(m_debugging);
    setAim(old.controlRotation());

    for (const auto &[tag, count] : std::exchange(m_tagCounts, {})) {
        for (int i = 0; i < count; ++i)
            countTag(tag, 1);
    }
    // Actions both read parameters and change them.
    restoreParameters(old);
    restoreOverrides(old);
    restoreParameters(old);
    restoreEffects(old);
    restoreTargets(old);
    m_camera.input() = old.input();
}

void GameCamera::restoreTargets(const Camera &old)
{
    for (const Group::Target &focus : old.group().targets()) {
        if (!focus.removed)
            setFocus(focus.id, focus.position, focus.radius, focus.weight);
    }
    setLock(old.group().locked());
    for (const NamedTarget &target : m_targets) {
        if (target.placed)
            setTarget(target.name, ViewTarget(*target.placed), false);
    }
    const TargetBlender &blender = old.director().targets();
    if (const int seen = blender.incoming() < 0 ? blender.current() : blender.incoming(); m_targets[seen].placed)
        lookThrough(seen, {});
}

void GameCamera::restoreParameters(const Camera &old)
{
    for (int parameter = StanceParameter; parameter < int(symbols().parameters().size()); ++parameter)
        setParameter(parameter, old.rig().parameters().goal(parameter));
}

void GameCamera::restoreOverrides(const Camera &old)
{
    // An override that is not the game's own comes from an action that is held, or was toggled.
    std::vector<const Entry<ActionEffect> *> actions;
    for (const Entry<ActionEffect> &action : m_assets->project.input.actions) {
        if (action.value.toggle || old.input().isHeld(action.key.index))
            actions.push_back(&action);
    }
    std::partition(actions.begin(), actions.end(), [](const auto *action) { return !action->value.toggle; });

    const std::vector<NamedOwner> owners = m_owners;
    m_owners.clear();
    for (const Overrides::Request &request : old.rig().overrides().requests()) {
        const auto owner = std::find_if(owners.begin(), owners.end(),
                                        [&](const NamedOwner &named) { return named.id == request.owner; });
        const auto action = std::find_if(actions.begin(), actions.end(),
                                         [&](const auto *entry) { return entry->value.mode.index == request.mode; });
        if (owner != owners.end()) {
            setOverride(owner->name, request.mode);
        } else if (action != actions.end()) {
            const int index = (*action)->key.index;
            applyAction(index, true);
            applyAction(index, old.input().isHeld(index));
            actions.erase(action);
        }
    }
    // What is held must be held in the take too, or its release would not end its modifier.
    for (const Entry<ActionEffect> *action : actions) {
        if (!action->value.toggle)
            applyAction(action->key.index, true);
    }
}

void GameCamera::restoreEffects(const Camera &old)
{
    const ModifierChain &before = old.director().modifiers();
    const ModifierChain &now = m_camera.director().modifiers();
    for (int modifier = 0; modifier < int(m_assets->modifiers.size()); ++modifier)
        setModifier(modifier, before.isEnabled(modifier), false);
    while (!now.shakes().playing().empty())
        stopShake(now.shakes().playing().front().shake, true);
    for (const Shakes::Playing &playing : before.shakes().playing()) {
        if (m_assets->shakes[playing.shake].endless && !playing.stoppedAt)
            playShake(playing.shake, playing.scale, playing.origin);
    }
    if (const std::optional<bool> reduced = std::exchange(m_reducedMotion, std::nullopt))
        setReducedMotion(*reduced);
    m_camera.director().screen() = old.director().screen();
}

} // namespace jibarm::capi
