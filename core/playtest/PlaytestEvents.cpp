#include "playtest/Playtest.h"

// What each field of a take's event does.

namespace jibarm {

void Playtest::fire(const TakeEvent &event)
{
    if (!m_hasAssets)
        return;
    moveTargets(JumpSide::After);
    fireModeRequests(event);
    fireEffects(event);
    fireDirection(event);
    fireTargeting(event);
    fireInput(event);
    fireSubjectChanges(event);
    if (event.control)
        m_camera.setControlRotation(toRotation(*event.control));
    m_jumps += event.control || event.stack || event.level.isSet() || event.interfaceView.isSet() ||
               event.findSubject || event.loseTarget.index == playerTarget;
    if (m_character)
        m_character->exchangeParameters(m_camera);
    m_hasLiveRequests = true;
}

OwnerId Playtest::ownerNamed(const std::string &name)
{
    const auto owner = OwnerId(std::find(m_owners.begin(), m_owners.end(), name) - m_owners.begin());
    if (owner == m_owners.size())
        m_owners.push_back(name);
    return owner;
}

void Playtest::fireModeRequests(const TakeEvent &event)
{
    Rig &rig = m_camera.rig();
    rig.parameters().set(event.set);
    if (!event.addTag.empty())
        rig.parameters().countTag(event.addTag, 1);
    if (!event.removeTag.empty())
        rig.parameters().countTag(event.removeTag, -1);
    if (!event.clear.empty())
        rig.clearOverride(ownerNamed(event.clear));
    if (event.mode.isSet())
        rig.setOverride(ownerNamed(event.owner.empty() ? event.mode.name : event.owner), event.mode.index);
    if (event.stack)
        m_camera.setStackEnabled(*event.stack);
}

void Playtest::fireEffects(const TakeEvent &event)
{
    Director &director = m_camera.director();
    ModifierChain &modifiers = director.modifiers();
    if (event.stopShake.isSet())
        modifiers.shakes().stop(event.stopShake.index, event.atOnce);
    if (event.shake.isSet())
        modifiers.shakes().play(event.shake.index, event.scale, event.at);
    if (event.disable.isSet())
        modifiers.setEnabled(event.disable.index, false, event.atOnce);
    if (event.enable.isSet())
        modifiers.setEnabled(event.enable.index, true);
    if (event.stopFade)
        director.screen().stopFade();
    if (event.fade)
        director.screen().startFade(*event.fade);
    if (event.colorScale)
        director.screen().changeColorScale(*event.colorScale);
    if (event.offset)
        director.setOffset(*event.offset);
    if (event.lockFov)
        director.lockFov(*event.lockFov);
    if (event.reducedMotion)
        director.setReducedMotion(*event.reducedMotion);
    m_fovOffset += event.fovOffset;
}

void Playtest::fireDirection(const TakeEvent &event)
{
    if (event.loseTarget.index == playerTarget) {
        m_hasSubject = false;
        m_camera.loseSubject();
    } else if (event.loseTarget.isSet()) {
        m_lost[event.loseTarget.index] = true;
        m_targets[event.loseTarget.index].reset();
        m_camera.loseTarget(event.loseTarget.index);
    }
    if (event.target.isSet())
        m_camera.lookThrough(event.target.index, event.blend);
    if (event.interfaceView.isSet())
        m_interface = event.interfaceView.index;
}

void Playtest::press(int action)
{
    if (camera().press(action) && m_character && size_t(action) < builtInActionNames.size())
        m_character->press(BuiltInAction(action));
}

void Playtest::fireInput(const TakeEvent &event)
{
    InputMap &input = m_camera.input();
    if (event.removeContext.isSet())
        input.setContextActive(event.removeContext.index, false);
    if (event.addContext.isSet())
        input.setContextActive(event.addContext.index, true);
    if (event.rebind)
        input.rebind(event.rebind->context.index, event.rebind->action.index, event.rebind->control);
    // Pressing comes first, so that one event can be a whole tap.
    press(event.press.index);
    if (!event.keyDown.empty())
        press(input.controlDown(event.keyDown));
    m_camera.release(event.release.index);
    if (!event.keyUp.empty())
        m_camera.release(input.controlUp(event.keyUp));
}

void Playtest::fireSubjectChanges(const TakeEvent &event)
{
    m_hasSubject = m_hasSubject || event.findSubject;
    m_isGrounded = event.grounded.value_or(m_isGrounded);
    if (event.ride.isSet())
        m_platform = event.ride.index;
    if (event.protect.isSet())
        m_protected = event.protect.index;
    if (event.ignore && m_scenery.level) {
        std::vector<ObjectId> objects;
        for (const std::string &pattern : *event.ignore) {
            const std::vector<ObjectId> matches = m_scenery.level->objectsMatching(pattern);
            objects.insert(objects.end(), matches.begin(), matches.end());
        }
        m_camera.setIgnoredObjects(objects);
    }
    if (event.teleport && m_character) {
        m_character->place(event.teleport->to, event.teleport->yaw.value_or(subject().rotation.yaw));
        teleportCamera(event.teleport->carry);
    }
}

} // namespace jibarm
