#include "runtime/graph/Machine.h"

#include "runtime/math/Time.h"

#include <limits>
#include <numeric>

namespace jibarm {

namespace {

void fadeToward(std::vector<double> &weights, int state, double weight)
{
    for (double &each : weights)
        each *= 1 - weight;
    weights[state] += weight;
}

} // namespace

double Machine::Fade::weight() const
{
    if (hasElapsed(elapsed, duration))
        return 1;
    const double progress = elapsed / duration;
    if (!timing)
        return progress;
    if (timing->curve && !timing->curve->keys.empty())
        return saturate(timing->curve->evaluate(timing->curve->keys.back().t * progress));
    return ease(timing->shape, timing->exponent, progress);
}

Machine::Machine(const GraphState &settings, size_t fadeCapacity)
    : m_settings(&settings), m_base(settings.states.size()),
      m_fades(settings.states.empty() ? 0 : std::max<size_t>(1, fadeCapacity)), m_weights(settings.states.size()),
      m_shadowed(settings.outputs.size())
{
    m_children.reserve(settings.states.size());
    for (const GraphState &state : settings.states)
        m_children.emplace_back(state, fadeCapacity);
}

double Machine::fadeProgress() const
{
    return m_fades.empty() ? 1 : m_fades.back().elapsed / m_fades.back().duration;
}

const Transition *Machine::fadingTransition() const
{
    const bool isTransition = !m_fades.empty() && !m_settings->select.isSet();
    return isTransition ? static_cast<const Transition *>(m_fades.back().timing) : nullptr;
}

void Machine::decide(const ValueInputs &inputs, bool unseen, Events &events)
{
    if (m_children.empty())
        return;
    const GraphState &machine = *m_settings;
    unseen = unseen || m_current < 0;
    if (machine.select.isSet()) {
        const int state = machine.stateForValue[size_t(inputs.parameter(machine.select.index))];
        if (state != m_current)
            enter(state, unseen ? nullptr : &machine.states[state], events);
    } else {
        if (m_current < 0)
            enter(machine.initialIndex, nullptr, events);
        // Following a chain at once keeps it from taking a frame a link. A loop would flicker, so it is not entered.
        for (size_t link = 0; link < m_children.size(); ++link) {
            const Transition *transition = bestTransition(inputs, m_current, m_timeInState);
            if (!transition || returnsAtOnce(inputs, transition))
                break;
            enter(transition->toIndex, unseen ? nullptr : transition, events);
        }
    }
    for (auto [i, end] = statesToVisit(); i < end; ++i) {
        if (isLiveMachine(i))
            m_children[i].decide(inputs, unseen || m_weights[i] <= 0, events);
    }
}

bool Machine::returnsAtOnce(const ValueInputs &inputs, const Transition *transition) const
{
    for (size_t link = 0; transition && link < m_children.size(); ++link) {
        if (transition->toIndex == m_current)
            return true;
        transition = bestTransition(inputs, transition->toIndex, 0);
    }
    return false;
}

const Transition *Machine::bestTransition(const ValueInputs &inputs, int from, double time) const
{
    for (const Transition &transition : m_settings->transitions) {
        const bool leavesHere = transition.fromIndex < 0 || transition.fromIndex == from;
        if (leavesHere && hasElapsed(time, transition.hold) && transition.when.holds(inputs))
            return &transition;
    }
    return nullptr;
}

double Machine::timeToNextDecision(const ValueInputs &inputs) const
{
    double soonest = std::numeric_limits<double>::infinity();
    for (const Transition &transition : m_settings->transitions) {
        const double wait = transition.hold - m_timeInState;
        if (wait > timeSlack && wait < soonest && bestTransition(inputs, m_current, transition.hold) == &transition)
            soonest = wait;
    }
    for (auto [i, end] = statesToVisit(); i < end; ++i) {
        if (isLiveMachine(i))
            soonest = std::min(soonest, m_children[i].timeToNextDecision(inputs));
    }
    return soonest;
}

void Machine::enter(int state, const FadeTiming *timing, Events &events)
{
    const double present = m_weights[state];
    if (present <= 0 || m_current < 0)
        m_children[state].m_current = -1;
    // A selector moves on from its present weights, where a machine's older fades keep running beneath the new one.
    while (!m_fades.empty() && (m_settings->select.isSet() || m_fades.full()))
        foldOldestFade();
    m_fades.append({state, 0, timing ? timing->duration * (1 - present) : 0, timing});
    m_current = state;
    m_timeInState = 0;
    events.append({EventType::StateEntered, m_settings->states[state].number});
    refreshWeights();
}

void Machine::foldOldestFade()
{
    fadeToward(m_base, m_fades[0].state, m_fades[0].weight());
    m_fades.erase(m_fades.begin());
}

void Machine::refreshWeights()
{
    const auto isFinished = [](const Fade &fade) { return hasElapsed(fade.elapsed, fade.duration); };
    while (m_fades.find(isFinished))
        foldOldestFade();
    m_weights = m_base;
    for (const Fade &fade : m_fades)
        fadeToward(m_weights, fade.state, fade.weight());
}

void Machine::advance(double dt)
{
    m_timeInState += dt;
    for (Fade &fade : m_fades)
        fade.elapsed += dt;
    if (!m_fades.empty())
        refreshWeights();
    for (auto [i, end] = statesToVisit(); i < end; ++i) {
        if (isLiveMachine(i))
            m_children[i].advance(dt);
    }
}

bool Machine::setsOutputs() const
{
    if (!m_settings->outputs.empty())
        return true;
    for (auto [i, end] = statesToVisit(); i < end; ++i) {
        if (m_weights[i] > 0 && m_children[i].setsOutputs())
            return true;
    }
    return false;
}

void Machine::accumulate(const ValueInputs &inputs, double share, std::span<double> inherited, std::span<double> sum)
{
    const Map<Value> &outputs = m_settings->outputs;
    if (m_children.empty()) {
        for (const Entry<Value> &output : outputs)
            sum[output.key.index] += share * (output.value.evaluate(inputs) - inherited[output.key.index]);
        return;
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
        const int output = outputs[i].key.index;
        const double value = outputs[i].value.evaluate(inputs);
        m_shadowed[i] = std::exchange(inherited[output], value);
        sum[output] += share * (value - m_shadowed[i]);
    }
    for (auto [i, end] = statesToVisit(); i < end; ++i) {
        if (m_weights[i] > 0)
            m_children[i].accumulate(inputs, share * m_weights[i], inherited, sum);
    }
    for (size_t i = 0; i < outputs.size(); ++i)
        inherited[outputs[i].key.index] = m_shadowed[i];
}

int Machine::wantedMode() const
{
    const int deeper = m_current < 0 ? -1 : m_children[m_current].wantedMode();
    return deeper >= 0 ? deeper : m_settings->mode.index;
}

void Machine::adopt(const Machine &older)
{
    for (size_t i = 0; i < m_children.size(); ++i) {
        for (size_t j = 0; j < older.m_children.size(); ++j) {
            if (m_settings->states[i].id != older.m_settings->states[j].id)
                continue;
            m_base[i] = older.m_weights[j];
            m_children[i].adopt(older.m_children[j]);
            if (int(j) == older.m_current)
                m_current = int(i);
        }
    }
    if (m_current < 0)
        return;
    m_base[m_current] += 1 - std::accumulate(m_base.begin(), m_base.end(), 0.0);
    m_timeInState = older.m_timeInState;
    // The old fade's curve goes with the old settings, so the rest of it is linear.
    const double left = older.m_fades.empty() ? 0 : older.m_fades.back().duration - older.m_fades.back().elapsed;
    m_fades.append({m_current, 0, left, nullptr});
    refreshWeights();
}

} // namespace jibarm
