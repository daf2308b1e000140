#pragma once

#include "project/rules/LintRules.h"

#include <set>

namespace jibarm {

/// Rules about what one asset offers and another uses. They hold only for a project that could be read whole.
class NameUses
{
public:
    /// The graph must outlive this.
    void addGraph(const Graph &graph, const Place &place, bool runs, const LintScope &scope);
    void addModeTag(std::string tag);
    /// Whether checkUse() has anything to do.
    static bool isUse(const FieldVisit &visit);
    /// After every graph and mode has been added.
    void checkUse(const FieldVisit &visit, const LintScope &scope);
    /// After every use has been checked.
    void checkOutputs() const;

private:
    struct Output
    {
        bool isSet = false;
        bool isCombined = false; ///< A layer adds to it or multiplies it, so that `reach` does not bound it.
        NumberSpan reach;
    };
    struct GraphOutputs
    {
        const Graph *graph;
        Place place;
        std::map<std::string, Output> outputs;
    };

    static void addSetters(const GraphState &state, Combine combine, GraphOutputs &into, const LintScope &scope);
    void checkReader(const FieldVisit &visit);
    void checkTag(const FieldVisit &visit, const LintScope &scope) const;

    std::vector<GraphOutputs> m_graphs;
    std::optional<size_t> m_running;
    std::set<std::string> m_read;
    std::set<std::string> m_modeTags;
};

} // namespace jibarm
