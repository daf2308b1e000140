#include "bindings/c/GameCamera.h"

#include "runtime/support/Text.h"

namespace jibarm::capi {

namespace {

jibarm_status noSuchFocus(ObjectId object)
{
    return fail(JIBARM_ERROR_NAME, {"the camera has no focus with the object ", std::to_string(object)});
}

} // namespace

jibarm_status GameCamera::setFocus(ObjectId object, const Vec3 &position, double radius, double weight)
{
    if (m_camera.group().place(object, position, radius) != Status::Ok)
        return fail(JIBARM_ERROR_FULL, {"there is no room for another focus; remove one, or raise max_focuses"});
    m_camera.group().setWeight(object, weight);
    return JIBARM_OK;
}

jibarm_status GameCamera::removeFocus(ObjectId object)
{
    if (m_recorder)
        m_recorder->noteGroup(m_camera.group());
    if (m_camera.group().remove(object) != Status::Ok)
        return noSuchFocus(object);
    if (m_recorder)
        m_recorder->noteFocusLoss(object);
    return JIBARM_OK;
}

jibarm_status GameCamera::setLock(std::optional<ObjectId> object)
{
    if (object == m_camera.group().locked())
        return JIBARM_OK;
    if (m_camera.group().lock(object) != Status::Ok)
        return noSuchFocus(*object);
    if (m_recorder)
        m_recorder->noteLock(m_camera.group());
    return JIBARM_OK;
}

int GameCamera::findTarget(std::string_view name) const
{
    for (size_t i = 0; i < m_targets.size(); ++i) {
        if (m_targets[i].name == name && (m_targets[i].placed || i == playerTarget))
            return int(i);
    }
    return -1;
}

jibarm_status GameCamera::setTarget(std::string_view name, const ViewTarget &placed, bool teleported)
{
    int target = findTarget(name);
    if (target == playerTarget)
        return fail(JIBARM_ERROR_ARGUMENT, {"the target \"player\" is built in; choose another name"});
    if (target >= 0 && m_targets[target].placed->mode != placed.mode)
        return fail(JIBARM_ERROR_STATE, {"the target ", inQuotes(name), " has another mode; remove it first"});
    if (target < 0) {
        const auto vacant = std::find_if(m_targets.begin() + 1, m_targets.end(),
                                         [](const NamedTarget &other) { return !other.placed; });
        if (vacant == m_targets.end())
            return fail(JIBARM_ERROR_FULL, {"there is no room for the target ", inQuotes(name), "; remove another"});
        vacant->name = name;
        target = int(vacant - m_targets.begin());
    }
    m_targets[target].placed = placed;
    m_camera.director().placeTarget(target, placed);
    if (teleported)
        m_camera.director().settleTarget(target);
    if (m_recorder)
        m_recorder->noteTarget(target, name, placed, placed.mode < 0 ? Ref() : refTo(NameKind::Mode, placed.mode),
                               teleported);
    return JIBARM_OK;
}

void GameCamera::removeTarget(int target)
{
    m_targets[target].placed.reset();
    m_camera.loseTarget(target);
    if (m_recorder)
        m_recorder->noteLoss(target);
}

void GameCamera::lookThrough(int target, const TargetBlend &blend)
{
    m_camera.lookThrough(target, blend);
    if (TakeEvent *event = note()) {
        event->target = m_recorder->refTo(target);
        event->blend = blend;
    }
}

} // namespace jibarm::capi
