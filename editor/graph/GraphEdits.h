#pragma once

#include "runtime/fields/Shape.h"
#include "runtime/math/Vector.h"

#include <set>

// Reads and edits a graph's JSON, however wrong it is. A machine is a layer or a state. `options` are the values of
// the parameter that a machine selects by, and are empty for a machine with transitions.

namespace jibarm::graphs {

using Options = std::vector<std::string>;

/// Empty when the member is missing or is no list.
const Json &listOf(const Json &record, const char *key);
/// -1 when no item has the id.
int indexOfId(const Json &list, const std::string &id);
/// `wanted`, with a number if that is taken.
std::string freeName(const std::string &wanted, const std::set<std::string> &taken);
/// Why the state or layer at `index` cannot have this id; empty when it can.
std::string nameProblem(const Json &list, int index, const std::string &id);
Options optionsOf(const Json &machine, const Symbols &symbols);
/// The values that pick a state of a selector.
Options valuesOf(const Json &state);
/// The state that claims the value, or -1 when that is left to the initial state.
int claimantOf(const Json &machine, const std::string &value);
int initialOf(const Json &machine);
std::optional<Vec2> pointOf(const Json &record, const char *key);
/// The transitions' indices, from the one that wins to the one that yields to all.
std::vector<int> rankedTransitions(const Json &machine);
/// The next transition up (-1) or down (1) the ranking that can leave the same state; -1 when there is none.
int rivalOf(const Json &machine, int transition, int direction);

/// Each function that adds or moves something returns its index.
int addLayer(Json &graph);
void moveLayer(Json &graph, int from, int to);
/// From the graph and from every state that sets it.
void removeOutput(Json &graph, const std::string &name);

void setPoint(Json &record, const char *key, const Vec2 &point);
/// In a selector it takes a value that no state claims, if there is one.
int addState(Json &machine, const std::string &id, const Vec2 &position, const Options &options);
/// Transitions and `initial` follow, and in a selector the same values go on picking it.
void renameState(Json &machine, int state, const std::string &id, const Options &options);
int addTransition(Json &machine, const std::string &from, const std::string &to);
/// Passes its rival, and changes no other contest.
int rerankTransition(Json &machine, int transition, int direction);
/// A state's transitions go with it.
void removeItems(Json &machine, const std::set<int> &states, const std::set<int> &transitions);

/// The states, with the transitions between them and those that reach them from any state.
Json copyStates(const Json &machine, const std::set<int> &states);
std::set<int> pasteStates(Json &machine, const Json &copied, const Vec2 &offset, const Options &options);

/// Drops the transitions, and adds a state for each value that has none.
void makeSelector(Json &machine, const std::string &parameter, const Options &options);
/// Turns a selector into transitions from any state that make the same choices.
void makeTransitions(Json &machine, const Options &options);
/// The state that loses its last value is removed, unless there is work in it.
int assignValue(Json &machine, const std::string &value, int state, const Options &options);

} // namespace jibarm::graphs
