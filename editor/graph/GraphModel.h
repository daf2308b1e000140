#pragma once

#include "editor/document/Document.h"
#include "editor/graph/MachineDiagram.h"

namespace jibarm {

/// The selected graph, or else the one that the project runs; none when there is neither.
AssetId shownGraph(const Document &document);
/// The shown graph, which the edit first adds to the project if there is none.
AssetId ensureGraph(const Document &document, Edit &edit);
/// An empty object when there is no such asset.
const Json &graphJson(const Document &document, AssetId graph);

/// Which machine the graph panel shows and what is selected in it, kept in step with the document.
class GraphModel : public QObject
{
    Q_OBJECT

public:
    /// A layer, or a state on the way down from it.
    struct Step
    {
        std::string pointer;
        std::string id;

        bool operator==(const Step &) const = default;
    };

    explicit GraphModel(Document &document);

    Document &document() const { return m_document; }
    AssetId graph() const { return m_graph; }
    /// From the layer to the machine that is shown; empty when there is no layer.
    const std::vector<Step> &path() const { return m_path; }
    FieldRef field() const { return {m_graph, m_path.empty() ? "" : m_path.back().pointer}; }
    const Json &layers() const;
    int layer() const;
    const Json &machine() const;
    const MachineDiagram &diagram() const { return m_diagram; }
    /// The graph's problems at or below the pointer, with that taken off their own.
    Diagnostics problemsWithin(const std::string &pointer) const;

    const DiagramSelection &selection() const { return m_selection; }
    std::set<int> selectedStates() const;
    /// Each is -1 unless it is all that is selected.
    int selectedState() const;
    int selectedTransition() const;
    /// The inspector then shows the one state or transition, or else the machine.
    void select(const DiagramSelection &selection);
    void open(const std::string &pointer);

    enum class Positions { Save, Leave };
    /// Edits the machine, after making a graph and a layer if there is none. `change` returns what to select.
    /// Saving the positions first keeps the automatic layout from moving states under the user's hand.
    void edit(const QString &description, const std::function<DiagramSelection(Json &)> &change,
              Positions positions = Positions::Save);
    /// `change` returns the layer to show.
    void editLayers(const QString &description, const std::function<int(Json &)> &change);

signals:
    void changed();
    /// Another machine is shown.
    void opened();
    /// Another panel has selected something here.
    void revealed();

private:
    void followDocument();
    void follow(const FieldRef &field);
    void show(const std::string &pointer);
    void rebuild();
    FieldRef selectedField() const;

    Document &m_document;
    AssetId m_graph = AssetId::None;
    std::vector<Step> m_path;
    MachineDiagram m_diagram;
    DiagramSelection m_selection;
    std::shared_ptr<const Json> m_drawnJson;
    Diagnostics m_drawnProblems;
};

} // namespace jibarm
