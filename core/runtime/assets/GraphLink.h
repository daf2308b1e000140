#pragma once

#include "runtime/assets/Reporter.h"
#include "runtime/settings/Graph.h"

namespace jibarm {

/// Turns the graph's state names into indices, ranks its transitions, and reports what does not fit.
void linkGraph(Graph &graph, const Place &place, const Symbols &symbols);
/// Gives each layer and state its number, and returns their paths.
std::vector<std::string> numberStates(Graph &graph);

} // namespace jibarm
