#pragma once

#include "runtime/camera/Events.h"
#include "runtime/settings/Graph.h"

namespace jibarm {

/// The running form of a graph state and of every state within it.
class Machine
{
public:
    /// `settings` must outlive the machine and its copies.
    Machine(const GraphState &settings, size_t fadeCapacity);

    const GraphState &settings() const { return *m_settings; }
    /// -1 when it has no states, or has not started.
    int current() const { return m_current; }
    /// One for each of its states; they add up to 1.
    std::span<const double> weights() const { return m_weights; }
    std::span<const Machine> children() const { return m_children; }
    /// The share of its time that the fade into the current state has run; 1 once that is over.
    double fadeProgress() const;
    /// The transition whose fade is running, or null.
    const Transition *fadingTransition() const;

    /// Takes the transitions that hold now. One that nobody can see yet, `unseen`, does so with no fade.
    void decide(const ValueInputs &inputs, bool unseen, Events &events);
    /// How long until a minimum hold ends and lets a transition through; infinite when none will.
    double timeToNextDecision(const ValueInputs &inputs) const;
    void advance(double dt);

    /// Whether it, or a state within it that has weight, sets any output.
    bool setsOutputs() const;
    /// Adds this machine's effect on the outputs to `sum`. `inherited` holds the values that it would leave alone.
    void accumulate(const ValueInputs &inputs, double share, std::span<double> inherited, std::span<double> sum);
    /// The deepest current state's mode, or -1.
    int wantedMode() const;

    /// Takes over the weights of the states that have the same ids in an older version.
    void adopt(const Machine &older);

private:
    struct Fade
    {
        int state = 0;
        double elapsed = 0;
        double duration = 0;
        const FadeTiming *timing = nullptr; ///< Null is linear.

        double weight() const;
    };

    /// The best-ranked transition whose condition holds, after `time` in state `from`.
    const Transition *bestTransition(const ValueInputs &inputs, int from, double time) const;
    /// Whether taking this transition would lead straight back to the current state.
    bool returnsAtOnce(const ValueInputs &inputs, const Transition *transition) const;
    void enter(int state, const FadeTiming *timing, Events &events);
    void foldOldestFade();
    void refreshWeights();
    /// The first and the end of the states that may be live. Once the fades are over, that is only the current one.
    std::pair<size_t, size_t> statesToVisit() const
    {
        return m_fades.empty() && m_current >= 0 ? std::pair<size_t, size_t>(m_current, m_current + 1)
                                                 : std::pair(size_t(0), m_weights.size());
    }
    /// Whether a state counts now, and has states of its own to run.
    bool isLiveMachine(size_t state) const
    {
        return (m_weights[state] > 0 || int(state) == m_current) && !m_children[state].m_children.empty();
    }

    const GraphState *m_settings;
    std::vector<Machine> m_children;
    int m_current = -1;
    double m_timeInState = 0;
    std::vector<double> m_base; ///< The weights under the oldest fade.
    BoundedList<Fade> m_fades;
    std::vector<double> m_weights;
    std::vector<double> m_shadowed; ///< Scratch for accumulate().
};

} // namespace jibarm
