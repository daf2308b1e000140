#include "runtime/assets/GraphLink.h"

#include "runtime/support/Text.h"

#include <set>

namespace jibarm {

namespace {

class StateNames
{
public:
    template <typename State>
    StateNames(const std::vector<State> &states, const Place &list)
    {
        for (size_t i = 0; i < states.size(); ++i) {
            const std::string &id = states[i].id;
            m_names.push_back(id);
            if (!m_indices.emplace(id, int(i)).second && !id.empty())
                (list / i / "id").error("repeated-id", inQuotes(id) + " is used twice in " + list.path());
            if (id == "*" || id.find('/') != std::string::npos)
                (list / i / "id").error("bad-name", "a state's id cannot be * or hold a slash");
        }
    }

    int resolve(const std::string &id, const Place &place) const
    {
        const auto found = m_indices.find(id);
        if (found != m_indices.end())
            return found->second;
        if (!id.empty())
            place.error("unknown-reference", "this machine has no state " + inQuotes(id),
                        place.didYouMean(id, m_names, Vocabulary::ChosenNames));
        return 0;
    }

private:
    std::vector<std::string> m_names;
    std::map<std::string, int> m_indices;
};

void checkFadeCurve(const FadeTiming &timing, const Place &place)
{
    if (!timing.curve)
        return;
    const Curve &curve = *timing.curve;
    constexpr double tolerance = 1e-3;
    if (curve.keys.empty() || curve.keys.back().t <= 0 || std::abs(curve.evaluate(0)) > tolerance ||
        std::abs(curve.keys.back().v - 1) > tolerance)
        (place / "curve")
            .warning("jumping-curve", "a blend curve must go from 0 at t = 0 to 1 at its last key, or the view jumps");
}

void linkSelector(GraphState &machine, const Place &place, const Parameter &parameter)
{
    const std::vector<std::string> options = parameter.options();
    if (options.empty())
        return (place / "select")
            .error("bad-selector", inQuotes(machine.select.name) + " is not a choice or a flag; use transitions");
    if (!machine.transitions.empty())
        (place / "transitions").error("bad-selector", R"(a machine has either "select" or transitions, not both)");

    std::map<std::string, size_t> numbers;
    for (size_t i = 0; i < options.size(); ++i)
        numbers.emplace(lowered(options[i]), i);
    machine.stateForValue.assign(options.size(), -1);
    for (size_t i = 0; i < machine.states.size(); ++i) {
        const GraphState &state = machine.states[i];
        const Place at = place / "states" / i / (state.values.empty() ? "id" : "values");
        for (const std::string &value : state.values.empty() ? std::vector{state.id} : state.values) {
            const auto number = numbers.find(lowered(value));
            const bool isKnown = number != numbers.end();
            const bool isFallback = state.values.empty() && state.id == machine.initial;
            if (!isKnown && !isFallback)
                at.error("bad-selector", inQuotes(machine.select.name) + " is never " + inQuotes(value) + ", only " +
                                             parameter.expectation() + suggestion(value, options));
            else if (isKnown && std::exchange(machine.stateForValue[number->second], int(i)) >= 0)
                at.error("bad-selector", "another state is already picked by " + inQuotes(value));
        }
    }
    std::replace(machine.stateForValue.begin(), machine.stateForValue.end(), -1, machine.initialIndex);
}

void linkMachine(GraphState &machine, const Place &place, const Symbols &symbols)
{
    const StateNames names(machine.states, place / "states");
    machine.initialIndex = names.resolve(machine.initial, place / "initial");
    if (machine.select.isSet())
        linkSelector(machine, place, symbols.parameters()[machine.select.index]);
    for (size_t i = 0; i < machine.transitions.size(); ++i) {
        Transition &transition = machine.transitions[i];
        const Place at = place / "transitions" / i;
        transition.written = int(i);
        transition.fromIndex = transition.from == "*" ? -1 : names.resolve(transition.from, at / "from");
        transition.toIndex = names.resolve(transition.to, at / "to");
        checkFadeCurve(transition, at);
    }
    std::stable_sort(machine.transitions.begin(), machine.transitions.end(),
                     [](const Transition &a, const Transition &b) { return a.priority > b.priority; });
    for (size_t i = 0; i < machine.transitions.size() && !machine.states.empty(); ++i) {
        const int from = machine.transitions[i].fromIndex;
        (from < 0 ? machine.anyExits : machine.states[from].exits).push_back(int(i));
    }
    for (size_t i = 0; i < machine.states.size(); ++i) {
        checkFadeCurve(machine.states[i], place / "states" / i);
        linkMachine(machine.states[i], place / "states" / i, symbols);
    }
}

void collectOutputs(const GraphState &state, std::set<int> &outputs)
{
    for (const Entry<Value> &output : state.outputs)
        outputs.insert(output.key.index);
    for (const GraphState &child : state.states)
        collectOutputs(child, outputs);
}

void numberState(GraphState &state, const std::string &path, std::vector<std::string> &paths)
{
    state.number = int(paths.size());
    paths.push_back(path);
    for (GraphState &child : state.states)
        numberState(child, path + "/" + child.id, paths);
}

} // namespace

void linkGraph(Graph &graph, const Place &place, const Symbols &symbols)
{
    const StateNames uniqueLayers(graph.layers, place / "layers");
    for (size_t i = 0; i < graph.layers.size(); ++i) {
        GraphLayer &layer = graph.layers[i];
        linkMachine(layer, place / "layers" / i, symbols);
        std::set<int> outputs;
        collectOutputs(layer, outputs);
        layer.touchedOutputs.assign(outputs.begin(), outputs.end());
    }
}

std::vector<std::string> numberStates(Graph &graph)
{
    std::vector<std::string> paths;
    for (GraphLayer &layer : graph.layers)
        numberState(layer, layer.id, paths);
    return paths;
}

} // namespace jibarm
