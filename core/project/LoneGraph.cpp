#include "project/LoneGraph.h"

#include "runtime/fields/Codec.h"

namespace jibarm {

namespace {

void collectOutputsRead(const Json &json, std::vector<std::string> &names)
{
    if (std::string name = textMember(json, "output"); !name.empty())
        names.push_back(std::move(name));
    for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item)
        collectOutputsRead(*item, names);
}

void keepOnlyOutputs(GraphState &state, const std::set<std::string> &names)
{
    state.mode = {};
    std::erase_if(state.outputs, [&](const Entry<Value> &output) { return !names.contains(output.key.name); });
    for (GraphState &child : state.states)
        keepOnlyOutputs(child, names);
}

} // namespace

LoneGraphs::LoneGraphs(Graph graph) : m_graph(std::move(graph))
{
    for (size_t i = 0; i < m_graph.outputs.size(); ++i)
        m_outputs[m_graph.outputs[i].key.name] = {i, {}, {m_graph.outputs[i].value.output.name}};
    for (size_t layer = 0; layer < m_graph.layers.size(); ++layer)
        noteOutputs(m_graph.layers[layer], layer);
}

void LoneGraphs::noteOutputs(const GraphState &state, size_t layer)
{
    for (const auto &[key, value] : state.outputs) {
        Output &output = m_outputs[key.name];
        output.layers.insert(layer);
        output.reads.insert({value.output.name, m_graph.layers[layer].weight.output.name});
    }
    for (const GraphState &child : state.states)
        noteOutputs(child, layer);
}

Graph LoneGraphs::readBy(const Json &settings) const
{
    std::vector<std::string> waiting;
    collectOutputsRead(settings, waiting);
    std::set<std::string> names;
    std::set<size_t> outputs;
    std::set<size_t> layers;
    while (!waiting.empty()) {
        const auto found = m_outputs.find(waiting.back());
        waiting.pop_back();
        if (found == m_outputs.end() || !names.insert(found->first).second)
            continue;
        const Output &output = found->second;
        outputs.insert(output.index);
        layers.insert(output.layers.begin(), output.layers.end());
        waiting.insert(waiting.end(), output.reads.begin(), output.reads.end());
    }
    Graph graph{.id = m_graph.id};
    for (const size_t output : outputs)
        graph.outputs.push_back(m_graph.outputs[output]);
    for (const size_t layer : layers)
        keepOnlyOutputs(graph.layers.emplace_back(m_graph.layers[layer]), names);
    return graph;
}

} // namespace jibarm
