#pragma once

#include "runtime/fields/Shape.h"
#include "runtime/settings/Graph.h"

#include <map>
#include <set>

namespace jibarm {

/// Cuts a graph down to what a mode that plays alone can tell of it.
class LoneGraphs
{
public:
    explicit LoneGraphs(Graph graph);

    /// The outputs that the values in these settings read, directly or through other outputs, and the layers that set
    /// them. No state picks a mode.
    Graph readBy(const Json &settings) const;

private:
    struct Output
    {
        size_t index = 0;
        std::set<size_t> layers;     ///< Those that set it.
        std::set<std::string> reads; ///< The outputs that its values, and those layers' weights, come from.
    };

    void noteOutputs(const GraphState &state, size_t layer);

    Graph m_graph;
    std::map<std::string, Output> m_outputs;
};

} // namespace jibarm
