#include "runtime/modes/Rig.h"

#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

bool isWorthIdling(const Mode &mode)
{
    const auto isSet = [](const Value &speed) {
        return speed.constant > 0 || speed.over.isSet() || speed.output.isSet();
    };
    const bool lags = std::any_of(mode.lag.speed.begin(), mode.lag.speed.end(), isSet) || isSet(mode.lag.rotationSpeed);
    // One that holds where the view was must begin afresh.
    return lags && mode.pivot.followsSubject() && mode.look.source != LookSource::Hold &&
           mode.look.source != LookSource::Anchor && !mode.lens.hold;
}

} // namespace

Rig::Rig(const CameraSet &set, size_t overrideCapacity, size_t fadeCapacity, size_t groupCapacity)
    : m_set(&set), m_parameters(set.symbols), m_graph(set, fadeCapacity), m_overrides(overrideCapacity),
      m_stack(set.modes.size()), m_zones(set), m_group(groupCapacity), m_sockets(set.sockets), m_roles(set.symbols),
      m_sequencer(set), m_states(set.modes.size()), m_modeOutputs(set.symbols.names(NameKind::ModeOutput).size()),
      m_midStepOutputs(m_graph.outputs().size())
{
    for (size_t i = 0; i < m_motionParameters.size(); ++i) {
        const int index = set.symbols.find(NameKind::Parameter, motionParameters()[i].key.name);
        m_motionParameters[i] = index >= 0 && set.symbols.parameters()[index].isMeasured ? index : -1;
    }
}

Status Rig::setLevel(int level, Events &events)
{
    const int before = m_zones.level();
    const Status status = m_zones.setLevel(level, m_parameters, events);
    if (m_zones.level() != before)
        settle();
    return status;
}

void Rig::setEnabled(bool enabled, Events &events)
{
    if (std::exchange(m_enabled, enabled) == enabled)
        return;
    for (const ModeStack::Layer &layer : m_stack.layers())
        events.append({enabled ? EventType::ModeActivated : EventType::ModeDeactivated, layer.mode});
    settle();
}

double Rig::tagShare(std::string_view tag, double ahead) const
{
    double share = 0;
    for (size_t i = 0; i < m_stack.layers().size(); ++i)
        share += isWithinTag(m_set->modes[m_stack.layers()[i].mode].tag, tag) ? m_stack.share(i, ahead) : 0;
    return share;
}

ValueInputs Rig::inputs(const Rotation &control) const
{
    const double age = m_stack.layers().empty() ? 0 : m_stack.layers()[0].start + m_stack.layers()[0].age;
    return {m_parameters.values(), m_graph.outputs(), control.pitch,
            m_parameters.forced(ModeTimeParameter).value_or(age)};
}

const LookSettings &Rig::lookLimits() const
{
    static const LookSettings widest{.pitchMin = -steepestPitch, .pitchMax = steepestPitch};
    return m_enabled && m_stack.layers().size() == 1 ? m_set->modes[m_stack.top()].look : widest;
}

double Rig::lookShare(double ahead) const
{
    // Unseen, it would leave the player facing anywhere when the sequence ends.
    if (const int shown = m_sequencer.wantedMode(); shown >= 0) {
        if (const Mode &mode = m_set->modes[shown]; mode.isStaged() || mode.look.source != LookSource::Control)
            return 0;
    }
    double lost = 0;
    for (size_t i = 0; m_enabled && i < m_stack.layers().size(); ++i) {
        if (const LockOnSettings &lockOn = m_set->modes[m_stack.layers()[i].mode].look.lockOn; lockOn.enabled)
            lost += m_stack.share(i, ahead) * (1 - lockOn.input) * m_group.presence();
    }
    return 1 - lost;
}

bool Rig::steersMovement() const
{
    return std::any_of(m_stack.layers().begin(), m_stack.layers().end(), [&](const ModeStack::Layer &layer) {
        const LookSettings &look = m_set->modes[layer.mode].look;
        return look.move == MoveFrame::View || look.recenter.enabled ||
               (look.lockOn.enabled && (m_group.memberCount() > 0 || m_group.presence() > 0));
    });
}

void Rig::settle()
{
    m_isSettling = m_hasCut = true;
    m_departure.reset();
    m_recentModes.clear();
    m_crosshair = {};
    m_lastPosition.reset();
    m_motion.skip();
    m_steering.forgetBearing();
    for (ModeStack::Layer &layer : m_stack.layers()) {
        layer.fresh = true;
        layer.unwound.reset();
    }
}

void Rig::carry(const Displacement &displacement)
{
    m_wasCarried = true;
    m_lastPosition.reset();
    m_motion.skip();
    m_steering.forgetBearing();
    m_crosshair = {};
    for (ModeStack::Layer &layer : m_stack.layers()) {
        m_states[layer.mode].carry(displacement);
        layer.unwound.reset();
    }
    for (const int mode : m_recentModes) {
        if (!m_stack.has(mode))
            m_states[mode].carry(displacement);
    }
}

void Rig::ride(const Displacement &displacement)
{
    const auto rides = [&](int mode) { return mode >= 0 && m_set->modes[mode].lag.frame == LagFrame::Platform; };
    for (const ModeStack::Layer &layer : m_stack.layers()) {
        if (rides(layer.mode))
            m_states[layer.mode].carry(displacement);
    }
    for (const int mode : m_recentModes) {
        if (rides(mode) && !m_stack.has(mode))
            m_states[mode].carry(displacement);
    }
    // A game that sets the aim itself has turned it already.
    if (rides(m_stack.top()) && !m_aim.isForced())
        m_aim.carry(displacement);
}

Cut Rig::takeCut()
{
    const Cut cut = m_hasCut ? Cut::Fresh : m_wasCarried ? Cut::Carried : Cut::None;
    m_hasCut = m_wasCarried = false;
    return cut;
}

std::pair<int, Claimant> Rig::wantedMode(const Rotation &control) const
{
    const ProjectSettings &project = m_set->project;
    const int usual = project.defaultMode.index;
    const int yielding = m_zones.wantedMode(true);
    const int graphs = m_graph.wantedMode(inputs(control));
    const std::array asked{m_sequencer.wantedMode(),
                           m_overrides.wanted(),
                           m_zones.wantedMode(false),
                           m_group.memberCount() > 0 ? project.targeting.mode.index : -1,
                           graphs == usual && yielding >= 0 ? -1 : graphs,
                           yielding};
    const auto first = std::find_if(asked.begin(), asked.end(), [](int mode) { return mode >= 0; });
    return {first == asked.end() ? usual : *first, Claimant(first - asked.begin())};
}

void Rig::advanceBlends(ModeFrame &frame, const Rotation &control, Events &events)
{
    const Vec3 &subject = frame.subject.position;
    double dt = frame.dt;
    // The step is split wherever a shot or a minimum hold ends or a zone's edge is crossed, so that nothing waits for a
    // frame. Holds, and zones that set each other's conditions, can go on without end; a straight way meets two edges a
    // zone.
    constexpr size_t mostRepeats = 32;
    size_t holdsLeft = mostRepeats + (m_sequencer.sequence() ? 16 * mostShots : 0);
    size_t knockOnsLeft = mostRepeats;
    size_t edgesLeft = mostRepeats + 2 * m_zones.layout().zones.size();
    Vec3 position = dt > 0 ? m_lastPosition.value_or(subject) : subject;
    m_lastPosition = subject;
    for (bool hasJumped = std::exchange(m_isSettling, false);;) {
        // A subject that jumps into a zone finds its shot ready.
        const bool cuts = m_zones.decide(position, dt, inputs(control), m_parameters, events) && hasJumped;
        if (cuts) {
            m_zones.settle();
            m_parameters.advance(0, true);
        }
        const bool isSettled = wantedMode(control).first == m_stack.top();
        const FadeTiming *transition = m_graph.decide(inputs(control), events);
        if (m_sequencer.sequence())
            followSequence(frame, frame.dt - dt, events);
        if (const int wanted = wantedMode(control).first; wanted != m_stack.top()) {
            const Blend &usual = m_set->blendBetween(m_stack.top(), wanted);
            m_stack.push(wanted,
                         cuts                      ? Blend{.time = 0}
                         : isSettled && transition ? timedBy(*transition, usual)
                                                   : usual,
                         events);
            m_hasCut = m_hasCut || m_stack.layers()[0].blend.time <= 0;
        }

        const double untilDecision =
            std::min(m_graph.timeToNextDecision(inputs(control)), m_sequencer.timeToNextDecision());
        const std::optional<double> crossing = m_zones.nextCrossing(position, subject, inputs(control));
        size_t &crossingsLeft = crossing == 0.0 ? knockOnsLeft : edgesLeft;
        const bool holdEnds = hasElapsed(dt, untilDecision) && holdsLeft > 0;
        const bool crosses = crossing && crossingsLeft > 0 && !(holdEnds && untilDecision < *crossing * dt);
        const double step = crosses ? *crossing * dt : holdEnds ? std::min(untilDecision, dt) : dt;
        m_graph.advance(step);
        m_stack.advance(step, events);
        m_zones.advance(step);
        if (m_sequencer.sequence())
            m_sequencer.advance(step);
        if (m_departure)
            m_departure->elapsed += step;
        position = lerp(position, subject, crosses ? *crossing : step < dt ? step / dt : 1);
        dt -= step;
        if (!holdEnds && !crosses)
            return;
        --(crosses ? crossingsLeft : holdsLeft);
        hasJumped = hasJumped && step == 0;
    }
}

std::optional<Shot> Rig::update(ModeFrame frame, Events &events)
{
    if (!m_enabled || m_states.empty())
        return std::nullopt;
    const Subject &subject = frame.subject;
    m_parameters.set(SpeedParameter, frame.horizon.levelLength(subject.velocity));
    const SubjectMotion::Values motion = m_motion.update(subject, frame.dt);
    for (size_t i = 0; i < motion.size(); ++i)
        m_parameters.set(m_motionParameters[i], motion[i]);
    m_sockets.attachTo(subject);
    frame.sockets = &m_sockets;
    const bool isFirst = m_stack.top() < 0;
    m_group.advance(m_set->project.targeting, subject.position, frame.dt, isFirst);
    m_group.watchLock(m_set->project.targeting, frame.probe, frame.dt);
    m_parameters.set(m_set->project.targeting.parameter.index, m_group.memberCount());
    m_parameters.advance(frame.dt, isFirst);

    frame.control = m_aim.loose();
    frame.control.pitch = m_parameters.forced(PitchParameter).value_or(frame.control.pitch);
    const int leading = m_stack.top() < 0 ? m_set->project.defaultMode.index : m_stack.top();
    const Rotation control = limitControl(m_set->modes[leading].look, frame.control, frame.subjectYaw());
    const Vec3 moved = subject.position - m_lastPosition.value_or(subject.position);
    const bool wasBlending = m_stack.layers().size() > 1;
    frame.zones = &m_zones;
    frame.group = &m_group;
    frame.roles = &m_roles;
    frame.inputs = inputs(control);
    advanceBlends(frame, control, events);
    if (!m_roles.isEmpty())
        followRecasting(frame, events);
    std::copy(m_graph.outputs().begin(), m_graph.outputs().end(), m_midStepOutputs.begin());
    m_graph.evaluate(inputs(control));
    const bool hasOutputChanged =
        !std::equal(m_midStepOutputs.begin(), m_midStepOutputs.end(), m_graph.outputs().begin());
    for (size_t i = 0; i < m_midStepOutputs.size(); ++i) {
        // A speed of 0 is no lag, which is not halfway to any other.
        const double now = m_graph.outputs()[i];
        m_midStepOutputs[i] = m_midStepOutputs[i] > 0 && now > 0 ? (m_midStepOutputs[i] + now) / 2 : now;
    }
    frame.midStepOutputs = m_midStepOutputs;

    frame.inputs = inputs(control);

    Rotation steered =
        m_steering.turn(m_stack.layers(), m_set->modes,
                        {subject, m_group, frame.control, frame.inputs, frame.dt, isFirst, frame.horizon});
    if (m_parameters.forced(PitchParameter))
        steered.pitch = 0;
    if (!m_aim.isForced() && steered != Rotation()) {
        frame.control = wrapped(frame.control + steered);
        if (frame.explanation) {
            frame.explanation->steered = steered;
            frame.explanation->recentered = m_steering.recentered();
        }
    }
    Shot shot = evaluateModes(frame, moved);
    idleRecentModes(frame);
    if (m_departure) {
        const Vec3 own = shot.view.position;
        depart(shot, frame.horizon);
        if (frame.explanation)
            (*frame.explanation)[Stage::Path] += shot.view.position - own;
    }
    if (const Actors *shown = actors(); shown && (shown->other || m_roles.side() == Vec3(0)))
        m_roles.setSide(shown->aside());
    m_aim.takeBack(m_stack.layers(), shot.control);

    Crosshair::Frame sighting{shot.view, frame.probe, frame.horizon};
    for (size_t i = 0; i < m_stack.layers().size(); ++i) {
        const ModeStack::Layer &layer = m_stack.layers()[i];
        sighting.mount += layer.shot.mount * m_stack.share(i);
        sighting.reach += layer.shot.reach * m_stack.share(i);
    }
    sighting.weight = m_aim.isForced() || m_hasCut || m_wasCarried || shot.staged > 0
                          ? 0
                          : saturate(m_set->modes[m_stack.top()].look.keepAim.evaluate(frame.inputs));
    sighting.isChanging = wasBlending || m_stack.layers().size() > 1 || hasOutputChanged;
    if (const Rotation turn = m_crosshair.update(sighting); turn != Rotation())
        m_aim.turn(turn, lookLimits(), frame.subjectYaw());
    changeHorizon(shot, frame.horizon);
    return shot;
}

/// A mode that began within the step is settled there and plays the rest, as it would at a higher frame rate.
Shot Rig::beginMode(const ModeStack::Layer &layer, ModeFrame frame, const Vec3 &moved)
{
    const Mode &mode = m_set->modes[layer.mode];
    ModeState &state = m_states[layer.mode];
    if (m_recentModes.find([&](int recent) { return recent == layer.mode; }))
        return state.update(mode, frame);
    state.reset();
    if (!hasElapsed(layer.age, frame.dt)) {
        Subject then = frame.subject;
        then.position -= moved * (layer.age / frame.dt);
        ModeFrame start{
            then, frame.crouched,    frame.character, frame.probe, frame.control, frame.inputs, frame.previousView,
            0,    frame.screenAspect};
        start.zones = frame.zones;
        start.group = frame.group;
        start.sockets = frame.sockets;
        start.roles = frame.roles;
        start.inputs.modeTime -= m_parameters.forced(ModeTimeParameter) ? 0 : layer.age;
        start.fovScale = frame.fovScale;
        start.ticks = frame.ticks;
        start.horizon = frame.horizon;
        state.update(mode, start);
        frame.dt = layer.age;
    }
    return state.update(mode, frame);
}

void Rig::idleRecentModes(const ModeFrame &frame)
{
    const int top = m_stack.top();
    if ((m_recentModes.empty() || m_recentModes[0] != top) && isWorthIdling(m_set->modes[top])) {
        if (!m_recentModes.removeIf([&](int mode) { return mode == top; }) && m_recentModes.full())
            m_recentModes.erase(&m_recentModes.back());
        m_recentModes.insert(m_recentModes.begin(), top);
    }
    for (const int mode : m_recentModes) {
        if (!m_stack.has(mode)) {
            ModeFrame unseen = frame;
            unseen.inputs.modeTime = 0;
            m_states[mode].idle(m_set->modes[mode], unseen);
        }
    }
}

Shot Rig::evaluateModes(ModeFrame frame, const Vec3 &moved)
{
    std::fill(m_modeOutputs.begin(), m_modeOutputs.end(), 0);
    Vec3 straight{};
    for (size_t i = 0; i < m_stack.layers().size(); ++i) {
        ModeStack::Layer &layer = m_stack.layers()[i];
        const Mode &mode = m_set->modes[layer.mode];
        frame.mode = layer.mode;
        frame.share = m_stack.share(i);
        frame.inputs.modeTime = m_parameters.forced(ModeTimeParameter).value_or(layer.start + layer.age);
        layer.shot = std::exchange(layer.fresh, false) ? beginMode(layer, frame, moved)
                                                       : m_states[layer.mode].update(mode, frame);
        frame.inputs.pitch = layer.shot.control.pitch;
        straight += layer.shot.view.position * frame.share;
        for (const Entry<Value> &output : mode.outputs)
            m_modeOutputs[output.key.index] += frame.share * output.value.evaluate(frame.inputs);
    }
    const Shot shot = m_stack.evaluate(frame.horizon, frame.screenAspect);
    if (frame.explanation)
        (*frame.explanation)[Stage::Path] = shot.view.position - straight;
    return shot;
}

void Overrides::keep(Archive &archive)
{
    archive.keepEach("overrides", m_claims, [](Archive &item, Claim &claim) {
        item.keep("byAction", claim.owner.isAction);
        item.keep(claim.owner.isAction ? "action" : "owner", claim.owner.name);
        item.keepName("mode", NameKind::Mode, claim.mode);
        return claim.mode >= 0;
    });
}

void Rig::keep(Archive &archive)
{
    archive.keep("enabled", m_enabled);
    archive.keep("aim", m_aim);
    archive.keepPart("parameters", m_parameters);
    archive.keepPart("graph", m_graph);
    archive.keepPart("zones", m_zones, m_parameters);
    m_overrides.keep(archive);
    archive.keepPart("group", m_group);
    archive.keepPart("stack", m_stack, m_states);
    archive.keepNumbers("outputs", NameKind::ModeOutput, m_modeOutputs);
    archive.keepEach("recent", m_recentModes, [&](Archive &item, int &mode) {
        item.keepName("mode", NameKind::Mode, mode);
        const auto isSame = [&](int other) { return other == mode; };
        if (mode < 0 || (item.isLoading() && (m_recentModes.find(isSame) || !isWorthIdling(m_set->modes[mode]))))
            return false;
        if (!m_stack.has(mode))
            item.keep("state", m_states[mode]);
        return true;
    });
    archive.keep("crosshair", m_crosshair);
    archive.keep("steering", m_steering);
    archive.keep("motion", m_motion);
    m_sockets.keep(archive);
    m_roles.keep(archive);
    if (!m_set->sequences.empty())
        archive.keepPart("sequencer", m_sequencer);
    archive.keep("departure", m_departure);
    archive.keep("lastPosition", m_lastPosition);
    archive.keep("isSettling", m_isSettling);
    archive.keep("hasCut", m_hasCut);
    archive.keep("wasCarried", m_wasCarried);
}

} // namespace jibarm
