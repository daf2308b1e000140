#include "editor/graph/GraphCanvas.h"
#include "runtime/fields/Codec.h"

#include <QApplication>
#include <QMimeData>
#include <QMouseEvent>

// The canvas's mouse gestures.

namespace jibarm {

using namespace graphs;

namespace {

constexpr auto modeMimeType = "application/x-jibarm-mode";
constexpr double reachPixels = 6;

Vec2 freePlace(const MachineDiagram &diagram, const QPointF &wanted)
{
    const QPointF place = diagram.freePlace(wanted);
    return {place.x(), place.y()};
}

void toggle(std::set<int> &items, int item)
{
    if (items.erase(item) == 0)
        items.insert(item);
}

} // namespace

GraphCanvas::Hit GraphCanvas::hitAt(const QPointF &pixel) const
{
    const QPointF point = toDiagram(pixel);
    const double reach = reachPixels / m_view.zoom;
    if (const int value = diagram().valueAt(point, reach); value >= 0)
        return {.node = diagram().entry(), .value = value, .connects = true};
    const int inside = diagram().nodeAt(point);
    const int edge = inside < 0 ? diagram().edgeAt(point, reach) : -1;
    const int node = inside < 0 && edge < 0 ? diagram().nodeAt(point, reach) : inside;
    if (node < 0)
        return {.edge = edge};
    const QRectF &box = diagram().nodes[node].box;
    const double rim = std::min(reach, box.height() / 5);
    return {.node = node, .connects = !diagram().isSelector && !box.adjusted(rim, rim, -rim, -rim).contains(point)};
}

void GraphCanvas::setRinged(int node)
{
    if (std::exchange(m_ringed, node) != node)
        update();
}

void GraphCanvas::pick(const Hit &hit, Qt::KeyboardModifiers modifiers)
{
    DiagramSelection selection = m_model.selection();
    std::set<int> &items = hit.node >= 0 ? selection.nodes : selection.edges;
    const int item = std::max(hit.node, hit.edge);
    if (!items.contains(item) && !(modifiers & (Qt::ShiftModifier | Qt::ControlModifier)))
        selection = {};
    if (item >= 0 && modifiers & Qt::ControlModifier)
        toggle(items, item);
    else if (item >= 0)
        items.insert(item);
    m_model.select(selection);
}

void GraphCanvas::mousePressEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    if (m_drag) {
        if (m_drag->button == Qt::NoButton && event->button() == Qt::LeftButton)
            m_drag->button = Qt::LeftButton;
        else
            cancelDrag();
        return;
    }
    const QPointF point = toDiagram(event->position());
    Drag drag{Drag::Kind::Pan, event->button(), event->position(), point, point, hitAt(event->position())};
    if (event->button() == Qt::LeftButton && !(event->modifiers() & Qt::AltModifier)) {
        pick(drag.hit, event->modifiers());
        if (drag.hit.edge >= 0)
            return;
        drag.kind = drag.hit.connects ? Drag::Kind::Connect : drag.hit.node >= 0 ? Drag::Kind::Move : Drag::Kind::Box;
        drag.selection = m_model.selection();
    }
    m_drag = drag;
}

void GraphCanvas::startConnecting()
{
    if (m_model.selection().nodes.size() != 1)
        return;
    const int node = *m_model.selection().nodes.begin();
    const QPointF from = diagram().nodes[node].box.center();
    m_drag = {Drag::Kind::Connect, Qt::NoButton, toPixel(from), from, insertionPoint(), {.node = node}, {}, true};
    setFocus();
    update();
}

void GraphCanvas::mouseMoveEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    if (m_drag)
        return continueDrag(*m_drag, event->position());
    const Hit hit = hitAt(event->position());
    setRinged(hit.connects && hit.value < 0 ? hit.node : -1);
    setCursor(hit.connects ? Qt::CrossCursor : hit.edge >= 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void GraphCanvas::continueDrag(Drag &drag, const QPointF &pixel)
{
    drag.hasMoved = drag.hasMoved || (pixel - drag.pixel).manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (!drag.hasMoved)
        return;
    m_view.followsSize = false;
    drag.to = toDiagram(pixel);
    const MachineDiagram &still = m_model.diagram();
    switch (drag.kind) {
    case Drag::Kind::Pan:
        m_view.center += drag.from - drag.to;
        break;
    case Drag::Kind::Box: {
        const QRectF box = QRectF(drag.from, drag.to).normalized();
        drag.selection = m_model.selection();
        for (int node = 0; node < int(still.nodes.size()); ++node) {
            if (still.nodes[node].isShown && box.intersects(still.nodes[node].box))
                drag.selection.nodes.insert(node);
        }
        for (int edge = 0; edge < still.transitionCount; ++edge) {
            if (box.contains(still.edges[edge].labelBox.center()))
                drag.selection.edges.insert(edge);
        }
        break;
    }
    case Drag::Kind::Move: {
        MachineDiagram &moved = m_moved ? *m_moved : m_moved.emplace(still);
        const QPointF held = still.nodes[drag.hit.node].box.center();
        for (const int node : drag.selection.nodes)
            moved.nodes[node].box =
                still.nodes[node].box.translated(MachineDiagram::snapped(held + drag.to - drag.from) - held);
        moved.route();
        break;
    }
    case Drag::Kind::Connect: {
        const int node = still.nodeAt(drag.to, reachPixels / m_view.zoom);
        m_ringed = still.isState(node) && node != drag.hit.node ? node : -1;
        break;
    }
    }
    update();
}

void GraphCanvas::cancelDrag()
{
    m_drag.reset();
    m_moved.reset();
    m_ringed = -1;
    update();
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent *event)
{
    if (!m_drag || m_drag->button != event->button())
        return;
    continueDrag(*m_drag, event->position());
    const Drag drag = *m_drag;
    const std::optional<MachineDiagram> moved = std::move(m_moved);
    cancelDrag();
    if (!drag.hasMoved) {
        if (drag.button == Qt::RightButton) {
            pick(drag.hit, {});
            emit menuRequested(event->globalPosition().toPoint());
        } else if (drag.kind == Drag::Kind::Move && event->modifiers() == Qt::NoModifier) {
            m_model.select({{drag.hit.node}, {}});
        }
    } else if (drag.kind == Drag::Kind::Box) {
        m_model.select(drag.selection);
    } else if (drag.kind == Drag::Kind::Connect && rect().contains(event->position().toPoint())) {
        finishConnecting(drag);
    } else if (moved) {
        m_model.edit(tr("Move States"), [&](Json &machine) {
            moved->savePositions(machine);
            return drag.selection;
        });
    }
}

void GraphCanvas::finishConnecting(const Drag &drag)
{
    const MachineDiagram &before = m_model.diagram();
    const int target = before.nodeAt(drag.to, reachPixels / m_view.zoom);
    if (target == drag.hit.node || (target >= 0 && !before.isState(target)))
        return;
    const std::string value = drag.hit.value < 0 ? "" : before.options[drag.hit.value];
    const bool isEntry = drag.hit.node == before.entry();
    const QString description = !value.empty() ? tr("Assign Value")
                                : isEntry      ? tr("Set as Initial")
                                               : tr("Add Transition");
    m_model.edit(description, [&](Json &machine) -> DiagramSelection {
        int state = target;
        if (state < 0) {
            state = graphs::addState(machine, value, freePlace(before, drag.to), before.options);
            machine["states"][state].erase("values");
        }
        if (!value.empty())
            return {{assignValue(machine, value, state, before.options)}, {}};
        const std::string id = textMember(machine["states"][state], "id");
        if (isEntry)
            machine["initial"] = id;
        else if (const int edge = addTransition(machine, before.nodes[drag.hit.node].id, id); target >= 0)
            return {{}, {edge}};
        return {{state}, {}};
    });
    if (target < 0)
        renameSelected();
}

void GraphCanvas::addState(const QPointF &point, const std::string &mode)
{
    // The machine may be made by this very edit, and its first state should stay under the pointer.
    const Framing view{m_view.center, m_view.zoom, false};
    const Vec2 place = freePlace(diagram(), point);
    const bool isFirst = diagram().stateCount == 0 && !diagram().isSelector;
    const double left = std::max(toDiagram({0, 0}).x() + 52, place.x - 260);
    m_model.edit(tr("Add State"), [&](Json &machine) {
        const int state = graphs::addState(machine, mode, place, diagram().options);
        if (!mode.empty())
            machine["states"][state]["mode"] = mode;
        if (isFirst) {
            const bool hasRoom = place.x - left > 140;
            setPoint(machine, "entryPosition", hasRoom ? Vec2(left, place.y) : place - Vec2(0, 70));
            setPoint(machine, "anyPosition", hasRoom ? Vec2(left, place.y + 60) : place + Vec2(0, 100));
        }
        return DiagramSelection{{state}, {}};
    });
    m_view = view;
    if (mode.empty())
        renameSelected();
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent *event)
{
    const Hit hit = hitAt(event->position());
    if (event->button() != Qt::LeftButton || event->modifiers() != Qt::NoModifier) {
        if (!m_drag)
            mousePressEvent(event);
        return;
    }
    cancelDrag();
    if (diagram().isState(hit.node))
        m_model.open((m_model.field() / "states" / size_t(hit.node)).pointer);
    else if (hit.edge >= 0)
        m_model.document().reveal(m_model.field() / "transitions" / size_t(hit.edge) / "when");
    else if (hit.node < 0)
        addState(toDiagram(event->position()));
}

void GraphCanvas::dragEnterEvent(QDragEnterEvent *event)
{
    if (event->mimeData()->hasFormat(modeMimeType)) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void GraphCanvas::dragMoveEvent(QDragMoveEvent *event)
{
    const int node = diagram().nodeAt(toDiagram(event->position()));
    setRinged(diagram().isState(node) ? node : -1);
}

void GraphCanvas::dropEvent(QDropEvent *event)
{
    const std::string mode = event->mimeData()->data(modeMimeType).toStdString();
    const QPointF point = toDiagram(event->position());
    setRinged(-1);
    if (const int state = diagram().nodeAt(point); diagram().isState(state)) {
        m_model.document().set(m_model.field() / "states" / size_t(state) / "mode", mode);
        m_model.select({{state}, {}});
    } else {
        addState(point, mode);
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
    setFocus();
}

} // namespace jibarm
