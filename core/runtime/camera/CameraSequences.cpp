// What a sequence needs of the director: its actors are targets, and its cues are shakes and fades.

#include "runtime/camera/Camera.h"

#include "runtime/support/Text.h"

namespace jibarm {

std::string Camera::playSequence(int sequence, LineSide side)
{
    const Sequence &settings = m_assets->sequences[sequence];
    const Targets &targets = m_director.targets();
    const auto actorFor = [&](const Entry<RoleSettings> &role) {
        const Name bound = m_rig.roles().unspent(role.key.index);
        const bool isPlayers = role.value.player && targets.find(role.key.name) < 0;
        return !bound.empty() ? bound : isPlayers ? Name(playerTargetName) : Name(m_assets, role.key.name);
    };
    for (const Entry<RoleSettings> &role : settings.roles) {
        if (targets.find(actorFor(role)) < 0)
            return "nobody has the role " + inQuotes(role.key.name) + " in " + inQuotes(settings.id) +
                   "; give it to a target first";
    }
    for (const Entry<RoleSettings> &role : settings.roles)
        m_rig.roles().bind(role.key.index, actorFor(role));
    m_rig.sequencer().play(sequence, side, m_pending);
    playCues();
    return {};
}

void Camera::findActors(const Subject &subject)
{
    BoundedList<Roles::Actor> &actors = m_rig.roles().actors();
    actors.clear();
    actors.append({playerTargetName, subject});
    for (const Targets::Slot &slot : m_director.targets().all()) {
        if (!slot.target)
            continue;
        SubjectBody body = withCapsule(slot.target->subject, m_assets->project.character);
        body.up = body.up == Vec3(0) ? worldUp : body.up;
        actors.append({slot.name, body});
    }
}

void Camera::playCues()
{
    using Kind = Sequencer::Effect::Kind;
    Shakes &shakes = m_director.modifiers().shakes();
    Screen &screen = m_director.screen();
    for (const auto &[kind, cue, delay] : m_rig.sequencer().effects()) {
        if (kind == Kind::Shake)
            shakes.play(cue->shake.index, cue->scale, {}, delay);
        else if (kind == Kind::StopShake)
            shakes.stop(cue->shake.index, false, delay);
        else if (kind == Kind::StopFade)
            screen.stopFade();
        else
            screen.startFade(*cue->fade, kind == Kind::Fade ? delay : -cue->fade->time);
    }
    m_rig.sequencer().effects().clear();
}

} // namespace jibarm
