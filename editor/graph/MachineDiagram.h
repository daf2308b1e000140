#pragma once

#include "editor/graph/GraphEdits.h"
#include "runtime/assets/Diagnostic.h"

#include <QFont>
#include <QPolygonF>
#include <QString>

namespace jibarm {

struct DiagramProblems
{
    QString text; ///< One a line.
    bool hasError = false;

    void add(const Diagnostic &diagnostic);
};

struct DiagramNode
{
    std::string id;
    QString title;
    QString detail;
    QRectF box;
    bool isShown = true;
    bool isMachine = false;
    DiagramProblems problems;
};

/// A transition, the entry arrow, or the line from a selector's value to its state.
struct DiagramEdge
{
    int from = -1; ///< Nodes; -1 when the file names a state that does not exist.
    int to = -1;
    int value = -1;
    int rank = 0;
    bool isFallback = false;
    QString label;
    QPolygonF line;
    QRectF labelBox;
    QRectF bounds;
    DiagramProblems problems;
};

struct DiagramSelection
{
    std::set<int> nodes;
    std::set<int> edges;

    bool operator==(const DiagramSelection &) const = default;
};

/// One machine as the canvas draws it. Its states and transitions keep their indices among the nodes and edges.
struct MachineDiagram
{
    static constexpr QSizeF stateSize{140, 44};
    static constexpr double rowHeight = 22;

    std::vector<DiagramNode> nodes; ///< The states, then the entry or the selector, then Any State.
    std::vector<DiagramEdge> edges; ///< The transitions, then the entry arrow or one for each value.
    int stateCount = 0;
    int transitionCount = 0;
    int initial = -1;
    bool isSelector = false;
    graphs::Options options;

    MachineDiagram() = default;
    /// The problems' pointers are relative to the machine.
    MachineDiagram(const Json &machine, graphs::Options values, const Diagnostics &problems);

    int entry() const { return stateCount; }
    int anyState() const { return stateCount + 1; }
    bool isState(int node) const { return node >= 0 && node < stateCount; }
    QRectF rowBox(int value) const;
    /// Each is -1 when there is none. `reach` is how far the point may miss.
    int nodeAt(const QPointF &point, double reach = 0) const;
    int edgeAt(const QPointF &point, double reach) const;
    int valueAt(const QPointF &point, double reach) const;
    /// Of everything when nothing is selected.
    QRectF boundsOf(const DiagramSelection &selection) const;
    /// The first point of the grid, at or below this one, where a state covers nothing.
    QPointF freePlace(const QPointF &wanted) const;
    static QPointF snapped(const QPointF &point);

    /// Places every node so that the machine reads from left to right.
    void layOut();
    /// Draws the edges between the nodes where they now stand.
    void route();
    void savePositions(Json &machine) const;
};

/// The font of labels, whose widths the layout depends on.
QFont diagramFont(int pixels = 11, bool isBold = false);

} // namespace jibarm
