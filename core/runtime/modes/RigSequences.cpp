// How the rig shows what its sequencer wants.

#include "runtime/modes/Rig.h"

#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

/// Whether there is room for the arc that ModeStack takes from one shot to another.
bool hasRoomAround(const Shot &from, const Shot &to, const ModeFrame &frame)
{
    constexpr int chords = 6;
    const Horizon &horizon = frame.horizon;
    const Vec3 firstArm = from.view.position - from.pivot;
    const Vec3 lastArm = to.view.position - to.pivot;
    const Rotation first = horizon.headingOf(firstArm);
    Rotation last = horizon.headingOf(lastArm);
    const double turn = firstTurn(from, to).yaw;
    last.yaw = first.yaw + turn + wrapAngle(last.yaw - first.yaw - turn);

    // Twice the eye's size covers what the arc bulges beyond a chord.
    const double radius = 2 * eyeRadius(from.view, frame.screenAspect);
    Vec3 eye = frame.previousView.position;
    for (int chord = 1; chord <= chords; ++chord) {
        const double weight = double(chord) / chords;
        const double length = lerp(glm::length(firstArm), glm::length(lastArm), weight);
        const Vec3 next =
            lerp(from.pivot, to.pivot, weight) + horizon.axesOf(lerp(first, last, weight)).forward * length;
        if (frame.probe.sweep(std::exchange(eye, next), next, radius, solids))
            return false;
        // The solver carries a following mode's own eye aside by as much, and would bend the arc if that met anything.
        const Vec3 bend = next - lerp(from.view.position, to.view.position, weight);
        for (const Shot *end : {&from, &to}) {
            if (!end->placed && frame.probe.sweep(end->pivot, end->view.position + bend, radius, solids))
                return false;
        }
    }
    return true;
}

} // namespace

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

    // One that follows the subject goes on as it is, since a held view would be left behind.
    const bool repeats = turn.begun && m_stack.has(mode) && !settings.pivot.followsSubject();
    const double leftAt = hasView ? m_stack.layers()[0].start + m_stack.layers()[0].age : 0;
    // The straight way from a shot to its reverse leads between the actors, and shows neither.
    const bool reverses =
        blend.time > 0 && leavesStage && settings.isStaged() && !repeats &&
        std::abs(firstTurn(scout.preview(m_stack.top(), leftAt), scout.preview(mode, start)).yaw) > 90;
    blend.path = reverses ? BlendPath::Around : blend.path;
    // Actors stand anywhere, so nobody can have seen to it that the way between two shots is open.
    if (hasView && blend.time > 0 && (leavesStage || settings.isStaged()) && frame.probe.hasWorld()) {
        const Vec3 stand = scout.standOf(mode, start);
        if (blend.path == BlendPath::Around) {
            const Shot from = scout.preview(m_stack.top(), leftAt);
            const Shot to = scout.preview(mode, start);
            const bool isOpen = !repeats && glm::distance(stand, to.view.position) < 1 &&
                                glm::distance(scout.standOf(m_stack.top(), leftAt), from.view.position) < 1;
            blend.path = isOpen && hasRoomAround(from, to, frame) ? BlendPath::Around : BlendPath::Straight;
        }
        if (blend.path == BlendPath::Straight && (reverses || scout.isCutOff(stand)))
            blend.time = 0;
    }

    if (turn.ended) {
        if (blend.time <= 0 && mode != m_stack.top()) {
            m_hasCut = true;
            m_departure.reset();
        }
        return m_stack.push(mode, blend, events);
    }
    if (blend.time <= 0 || repeats) {
        const bool isAlone = repeats && !m_departure && m_stack.layers().size() == 1 && !m_stack.layers()[0].fresh;
        restartMode(mode, blend, start, frame, events);
        // It has moved on since the last frame, by more at a lower frame rate.
        if (isAlone && m_departure) {
            ModeFrame leaving = frame;
            leaving.dt = elapsed;
            leaving.explanation = nullptr;
            leaving.inputs.modeTime = m_parameters.forced(ModeTimeParameter).value_or(leftAt);
            Shot left = ModeState(m_states[mode]).update(settings, leaving);
            changeHorizon(left, frame.horizon);
            m_departure->view = left.view;
        }
        return;
    }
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
