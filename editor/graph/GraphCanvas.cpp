#include "editor/graph/GraphCanvas.h"

#include "editor/graph/NameBox.h"
#include "editor/theme/Faded.h"
#include "editor/theme/Theme.h"
#include "editor/widgets/UserText.h"
#include "runtime/fields/Codec.h"

#include <QApplication>
#include <QPaintEvent>
#include <QPainter>
#include <QToolTip>

namespace jibarm {

using namespace graphs;

namespace {

constexpr double farthestZoom = 0.04;
constexpr double closestZoom = 2.5;

} // namespace

GraphCanvas::GraphCanvas(GraphModel &model) : m_model(model)
{
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 80);
    connect(&model, &GraphModel::opened, this, &GraphCanvas::followOpening);
    connect(&model, &GraphModel::changed, this, qOverload<>(&QWidget::update));
    connect(&model.document(), &Document::changed, this, &GraphCanvas::followChange);
    connect(&model, &GraphModel::revealed, this, [this] {
        const QRectF wanted = diagram().boundsOf(m_model.selection());
        if (m_model.selection() != DiagramSelection() && !rect().contains(toPixel(wanted.center()).toPoint()))
            frame(m_model.selection());
    });
    followOpening();
}

void GraphCanvas::followChange()
{
    cancelDrag();
    if (m_nameBox)
        m_nameBox->cancel();
}

void GraphCanvas::followOpening()
{
    followChange();
    m_views[m_viewKey] = m_view;
    m_viewKey = QString::number(int(m_model.graph()));
    for (const GraphModel::Step &step : m_model.path())
        m_viewKey += "/" + QString::fromStdString(step.id);
    m_view = m_views[m_viewKey];
    m_activity = {};
    if (m_view.followsSize)
        frame({});
}

void GraphCanvas::frame(const DiagramSelection &selection)
{
    const QRectF bounds = diagram().boundsOf(selection).adjusted(-14, -14, 14, 14);
    m_view = {bounds.center(),
              std::clamp(std::min(width() / bounds.width(), height() / bounds.height()), farthestZoom, 1.0),
              selection == DiagramSelection()};
    update();
}

void GraphCanvas::resizeEvent(QResizeEvent *)
{
    if (m_view.followsSize)
        frame({});
}

void GraphCanvas::wheelEvent(QWheelEvent *event)
{
    if (m_nameBox)
        setFocus();
    const QPointF held = toDiagram(event->position());
    m_view.zoom = std::clamp(m_view.zoom * std::pow(1.2, event->angleDelta().y() / 120.0), farthestZoom, closestZoom);
    m_view.center += held - toDiagram(event->position());
    m_view.followsSize = false;
    update();
}

QPointF GraphCanvas::insertionPoint() const
{
    return m_pointer ? toDiagram(*m_pointer) : m_view.center;
}

void GraphCanvas::setActivity(DiagramActivity activity)
{
    if (activity == m_activity)
        return;
    // Only what lights up is drawn again, so that play costs the same in a large machine as in a small one.
    const auto touch = [this](const QRectF &box) {
        update(QRectF(toPixel(box.topLeft()), toPixel(box.bottomRight())).toAlignedRect().adjusted(-4, -4, 4, 4));
    };
    for (const DiagramActivity *each : {&activity, &m_activity}) {
        for (const auto &weight : each->weights) {
            if (diagram().isState(weight.first))
                touch(diagram().nodes[weight.first].box);
        }
        if (size_t(each->edge) < diagram().edges.size())
            touch(diagram().edges[each->edge].bounds);
    }
    if (diagram().isSelector)
        touch(diagram().nodes[diagram().entry()].box);
    m_activity = std::move(activity);
}

void GraphCanvas::renameSelected()
{
    const int state = m_model.selectedState();
    if (state < 0)
        return;
    const DiagramNode &node = diagram().nodes[state];
    if (!rect().contains(toPixel(node.box.center()).toPoint()))
        frame(m_model.selection());
    QRect place(0, 0, int(node.box.width()) - 10, fontMetrics().height() + 10);
    place.moveCenter(toPixel(node.box.center()).toPoint());
    m_nameBox = new NameBox(
        this, place, node.id,
        [this, state](const std::string &id) { return nameProblem(listOf(m_model.machine(), "states"), state, id); },
        [this, state](const std::string &id) {
            const auto rename = [&](Json &machine) {
                renameState(machine, state, id, diagram().options);
                return DiagramSelection{{state}, {}};
            };
            m_model.edit(tr("Rename State"), rename, GraphModel::Positions::Leave);
        });
}

QString GraphCanvas::tipAt(const Hit &hit) const
{
    QStringList lines;
    if (hit.edge >= 0) {
        const FieldRef transition = m_model.field() / "transitions" / size_t(hit.edge);
        const Json json = m_model.document().value(transition);
        const auto text = [&](const char *key) { return QString::fromStdString(textMember(json, key)); };
        const auto number = [&](const char *key) {
            const Json *member = memberOf(json, key);
            return member && member->is_number() ? member->get<double>() : 0;
        };
        lines << tr("%1 to %2").arg(text("from") == "*" ? tr("Any State") : text("from"), text("to"))
              << (text("when").isEmpty() ? tr("always") : tr("when %1").arg(text("when")))
              << tr("Fades in %1 s, after at least %2 s in the state.").arg(number("duration")).arg(number("hold"))
              << tr("Rank %1: when several hold, the lowest rank is taken.").arg(diagram().edges[hit.edge].rank)
              << diagram().edges[hit.edge].problems.text;
    } else if (hit.node >= 0) {
        const DiagramNode &node = diagram().nodes[hit.node];
        lines << node.title << node.detail;
        if (hit.node == diagram().anyState())
            lines << tr("Drag from its border to make a transition that can leave every state.");
        else if (hit.node == diagram().entry() && diagram().isSelector)
            lines << tr("Drag a value to the state that it should pick. Dashed ones fall back on the initial state.");
        else if (hit.node == diagram().entry())
            lines << tr("Drag from its border to the state to start in.");
        else
            lines << tr("Double-click to see the states within it.");
        lines << node.problems.text;
    }
    lines.removeAll("");
    return lines.join('\n');
}

bool GraphCanvas::event(QEvent *event)
{
    switch (event->type()) {
    case QEvent::ToolTip: {
        const auto *help = static_cast<QHelpEvent *>(event);
        const QString tip = tipAt(hitAt(help->pos()));
        QToolTip::showText(help->globalPos(), shownAsTyped(tip), this);
        return true;
    }
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
        // No command may run in the middle of a drag.
        if (!m_drag)
            break;
        if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape)
            cancelDrag();
        event->accept();
        return true;
    case QEvent::Leave:
        setRinged(-1);
        if (!QApplication::activePopupWidget())
            m_pointer.reset();
        break;
    case QEvent::DragLeave:
        setRinged(-1);
        break;
    case QEvent::Hide:
        cancelDrag();
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

void GraphCanvas::paintEvent(QPaintEvent *event)
{
    QPainter painter(this);
    painter.fillRect(event->rect(), palette().base());
    painter.translate(toPixel({}));
    painter.scale(m_view.zoom, m_view.zoom);
    const bool isBoxing = m_drag && m_drag->kind == Drag::Kind::Box;
    const QRectF area = QRectF(event->rect()).adjusted(-2, -2, 2, 2);
    paintDiagram(painter, palette(), diagram(),
                 {isBoxing ? m_drag->selection : m_model.selection(), m_activity, m_ringed, m_view.zoom},
                 {toDiagram(area.topLeft()), toDiagram(area.bottomRight())});

    painter.resetTransform();
    if (isBoxing) {
        painter.setPen(colors::accent);
        painter.setBrush(faded(colors::accent, 0.14));
        painter.drawRect(QRectF(toPixel(m_drag->from), toPixel(m_drag->to)));
    } else if (m_drag && m_drag->kind == Drag::Kind::Connect && m_drag->hasMoved) {
        paintArrow(painter, {toPixel(m_drag->from), toPixel(m_drag->to)}, QPen(colors::accent, 2));
    }
    if (diagram().stateCount > 0 || diagram().isSelector)
        return;
    const QString what =
        m_model.graph() == AssetId::None
            ? tr("The project has no graph yet. A graph changes the camera with the state of play.")
        : m_model.path().empty()
            ? tr("This graph has no layers yet.")
            : tr("There are no states within %1.").arg(QString::fromStdString(m_model.path().back().id));
    painter.setFont(font());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     what + "\n" +
                         tr("Double-click to add a state, drop a mode here, or right-click to select by a parameter."));
}

} // namespace jibarm
