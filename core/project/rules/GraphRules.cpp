#include "project/rules/ConditionCases.h"
#include "project/rules/LintRules.h"

#include <set>

namespace jibarm {

namespace {

/// Of the transitions that outrank one, only so many from its state and so many from any state are weighed.
constexpr size_t mostRivals = 12;

/// For each state, and last for Any State, the transitions that leave it and can be taken, best first.
using Exits = std::vector<std::vector<const Transition *>>;

/// Empty when it can.
std::string whyItCannotWin(const Transition &transition, const std::vector<const Transition *> &outranking,
                           const Symbols &symbols)
{
    std::vector<const Condition *> rivals;
    rivals.reserve(outranking.size());
    for (const Transition *rival : outranking)
        rivals.push_back(&rival->when);
    if (canHoldAlone(transition.when, rivals, symbols))
        return {};
    if (!canHoldAlone(transition.when, {}, symbols))
        return "its condition cannot hold; change or remove it";
    for (const Transition *rival : outranking) {
        if (!canHoldAlone(transition.when, std::array{&rival->when}, symbols))
            return "transitions[" + std::to_string(rival->written) + "], to " + inQuotes(rival->to) +
                   ", wins whenever it holds; raise its priority or remove it";
    }
    return "one of those before it wins whenever it holds; raise its priority or remove it";
}

Exits checkTransitionsCanWin(const GraphState &machine, const Place &place, const Symbols &symbols)
{
    Exits exits(machine.states.size() + 1);
    for (const Transition &transition : machine.transitions) {
        std::vector<const Transition *> &own = transition.fromIndex < 0 ? exits.back() : exits[transition.fromIndex];
        std::vector<const Transition *> outranking;
        const auto addRivals = [&](const std::vector<const Transition *> &list) {
            // A rival that must wait longer leaves a time in which this one wins.
            std::copy_if(list.begin(), list.begin() + std::min(list.size(), mostRivals), std::back_inserter(outranking),
                         [&](const Transition *rival) { return rival->hold <= transition.hold; });
        };
        addRivals(exits.back());
        if (transition.fromIndex >= 0)
            addRivals(own);
        const std::string cause = whyItCannotWin(transition, outranking, symbols);
        if (cause.empty()) {
            own.push_back(&transition);
            continue;
        }
        const Place at = place / "transitions" / size_t(transition.written);
        at.warning("transition-never-wins",
                   "the transition from " + inQuotes(transition.from) + " to " + inQuotes(transition.to) +
                       " is never taken: " + cause,
                   at.removal());
    }
    return exits;
}

std::vector<bool> checkStatesAreReached(const GraphState &machine, const Exits &exits, const Place &place)
{
    std::vector<bool> reached(machine.states.size());
    std::vector<int> open = machine.select.isSet() ? machine.stateForValue : std::vector{machine.initialIndex};
    for (const Transition *transition : exits.back())
        open.push_back(transition->toIndex);
    while (!open.empty()) {
        const int state = open.back();
        open.pop_back();
        for (size_t i = 0; !reached[state] && i < exits[state].size(); ++i)
            open.push_back(exits[state][i]->toIndex);
        reached[state] = true;
    }
    for (size_t i = 0; i < reached.size(); ++i) {
        if (!reached[i])
            (place / "states" / i)
                .warning("unreachable-state",
                         "the state " + inQuotes(machine.states[i].id) + " is never entered; " +
                             (machine.select.isSet()
                                  ? "other states take every value of " + inQuotes(machine.select.name)
                                  : "add a transition to it from a state that is"));
    }
    return reached;
}

bool canLeave(const GraphState &machine, const Exits &exits, int state)
{
    const auto leadsAway = [&](const Transition *transition) { return transition->toIndex != state; };
    return machine.select.isSet() || std::ranges::any_of(exits[state], leadsAway) ||
           std::ranges::any_of(exits.back(), leadsAway);
}

/// The machine whose states, transitions or selector a pointer is about.
std::string machineAt(const std::string &pointer)
{
    size_t end = 0;
    for (const char *part : {"/states", "/transitions", "/select", "/initial"}) {
        if (const size_t at = pointer.rfind(part); at != std::string::npos)
            end = std::max(end, at);
    }
    return pointer.substr(0, end);
}

struct MachineChecker
{
    /// A machine `restarts` when the state that holds it can be left and entered again.
    void check(const GraphState &machine, const Place &place, bool restarts) const
    {
        const bool isSound = !machine.states.empty() && !broken.contains(place.pointer);
        const Exits exits = isSound ? checkTransitionsCanWin(machine, place, symbols) : Exits();
        const std::vector<bool> reached = isSound ? checkStatesAreReached(machine, exits, place) : std::vector<bool>();
        const bool moves = std::ranges::count(reached, true) > 1;
        for (size_t i = 0; i < machine.states.size(); ++i) {
            const bool isLeft = !isSound || (moves && canLeave(machine, exits, int(i)));
            if (!isLeft && !restarts && moves && reached[i])
                (place / "states" / i)
                    .warning("dead-end", "the state " + inQuotes(machine.states[i].id) +
                                             " is never left; add a transition from it, or from any state");
            if (!machine.states[i].states.empty())
                check(machine.states[i], place / "states" / i, restarts || isLeft);
        }
    }

    const Symbols &symbols;
    std::set<std::string> broken;
};

} // namespace

void checkMachines(const Graph &linked, const Place &place, const Symbols &symbols,
                   const std::vector<std::string> &errors)
{
    MachineChecker checker{symbols};
    for (const std::string &pointer : errors) {
        constexpr std::array asides{"/outputs", "/mode", "/duration", "/shape", "/exponent", "/curve"};
        if (std::ranges::none_of(asides, [&](const char *part) { return pointer.find(part) != std::string::npos; }))
            checker.broken.insert(machineAt(pointer));
    }
    for (size_t i = 0; i < linked.layers.size(); ++i)
        checker.check(linked.layers[i], place / "layers" / i, false);
}

} // namespace jibarm
