// How the rig shows what its sequencer wants.

#include "runtime/modes/Rig.h"

#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"

namespace jibarm {

void Rig::followSequence(ModeFrame &frame, double elapsed, Events &events)
{
    Scout scout(*m_set, frame, m_roles);
    const bool hasView = m_stack.top() >= 0;
    const bool leavesStage = hasView && m_set->modes[m_stack.top()].isStaged();
    const Sequencer::Turn turn = m_sequencer.decide(scout, elapsed, events);
    if (!turn.begun && !turn.ended)
        return;

    const int mode = wantedMode(frame.control).first;
    const Mode &settings = m_set->modes[mode];
    const double start = turn.begun ? turn.begun->start : 0;
    Blend blend = turn.begun ? turn.begun->blend.value_or(Blend{.time = 0})
                             : turn.ended->exit.value_or(m_set->blendBetween(m_stack.top(), mode));
    // Actors stand anywhere, so nobody can have seen to it that the way between two shots is open.
    if (hasView && blend.time > 0 && (leavesStage || settings.isStaged()) &&
        scout.isCutOff(settings.pivot.followsSubject() ? headOf(frame.subject) : scout.standOf(mode, start)))
        blend.time = 0;

    if (turn.ended && turn.ended->matchAim && turn.lastMode >= 0 && !m_aim.isForced()) {
        const bool stands = !m_set->modes[turn.lastMode].pivot.followsSubject();
        const Rotation seen = m_set->modes[turn.lastMode].isStaged()
                                  ? scout.preview(turn.lastMode, turn.lastModeTime).view.rotation
                                  : frame.horizon.toLocal(frame.previousView.rotation);
        // A shot from the floor or from above says where to look, but not how steeply to play.
        frame.control.yaw = stands || mode != turn.lastMode ? seen.yaw : frame.control.yaw;
        m_aim.turn(wrapped({0, frame.control.yaw - m_aim.loose().yaw, 0}), {}, frame.subjectYaw());
        m_recentModes.clear();
    }

    if (turn.ended) {
        m_hasCut = m_hasCut || (blend.time <= 0 && mode != m_stack.top());
        return m_stack.push(mode, blend, events);
    }
    if (blend.time <= 0 || (settings.isStaged() && m_stack.has(mode)))
        return restartMode(mode, blend, start, frame, events);
    const bool isNew = !m_stack.has(mode);
    m_stack.push(mode, blend, events);
    if (isNew)
        m_stack.layers()[0].start = start;
}

/// A mode has one state, so it cannot blend with itself. The view that it leaves is held instead.
void Rig::restartMode(int mode, const Blend &blend, double start, const ModeFrame &frame, Events &events)
{
    m_recentModes.removeIf([&](int recent) { return recent == mode; });
    m_stack.restart(mode, start, events);
    m_departure.reset();
    if (blend.time > 0)
        m_departure = Departure{frame.previousView, blend};
    else
        m_hasCut = true;
}

void Rig::followRecasting(const ModeFrame &frame, Events &events)
{
    const ModeStack::Layer &top = m_stack.layers()[0];
    const Mode &mode = m_set->modes[top.mode];
    if (mode.isStaged() && !top.fresh && m_states[top.mode].isRecast(mode, m_roles))
        restartMode(top.mode, {.time = 0}, top.start + top.age, frame, events);
    if (m_sequencer.sequence())
        m_roles.spend();
    else if (!mode.isStaged())
        m_roles.setSide({});
}

void Rig::depart(Shot &shot, const Horizon &horizon)
{
    const Blend &blend = m_departure->blend;
    Shot held = placedShot(m_departure->view);
    held.view.rotation = horizon.toLocal(held.view.rotation);
    held.control = shot.control;
    held.staged = shot.staged;
    const double weight = ease(blend.shape, blend.exponent, rampFraction(m_departure->elapsed, blend.time));
    shot = blendShots(held, shot, firstTurn(held, shot), weight);
    if (weight >= 1)
        m_departure.reset();
}

void Rig::Departure::keep(Archive &archive)
{
    archive.keep("view", view);
    archive.keep("blend", blend);
    archive.keep("elapsed", elapsed, 0.0, 1e12);
}

} // namespace jibarm
