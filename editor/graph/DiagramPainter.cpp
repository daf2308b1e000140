#include "editor/graph/DiagramPainter.h"

#include "editor/theme/Faded.h"
#include "editor/theme/Theme.h"
#include "runtime/camera/Camera.h"

#include <QPainter>
#include <QPalette>

namespace jibarm {

namespace {

/// Below these, text is too small to read and only costs time.
constexpr double smallestDetailZoom = 0.5;
constexpr double smallestTitleZoom = 0.3;

const Machine *machineNamed(std::span<const Machine> machines, const std::string &id)
{
    const auto found = std::ranges::find_if(machines, [&](const Machine &each) { return each.settings().id == id; });
    return found == machines.end() ? nullptr : &*found;
}

QColor mixed(const QColor &a, const QColor &b, double share)
{
    const auto mix = [&](float x, float y) { return x + (y - x) * float(share); };
    return QColor::fromRgbF(mix(a.redF(), b.redF()), mix(a.greenF(), b.greenF()), mix(a.blueF(), b.blueF()));
}

QColor colorOf(const DiagramProblems &problems)
{
    return problems.hasError ? colors::error : colors::warning;
}

QPolygonF firstPartOf(const QPolygonF &line, double share)
{
    const double end = share * double(line.size() - 1);
    QPolygonF part = line.mid(0, int(end) + 1);
    if (part.size() < line.size())
        part << QLineF(part.back(), line[part.size()]).pointAt(end - std::floor(end));
    return part;
}

struct Scene
{
    QPainter &painter;
    const QPalette &palette;
    const MachineDiagram &diagram;
    const DiagramLook &look;
    QFont small = diagramFont();
    QFont title = diagramFont(12, true);
    QColor dim = palette.color(QPalette::PlaceholderText);

    /// Hairlines are several times quicker to draw than any other width.
    QPen pen(const QColor &color, double width) const { return {color, width * look.zoom < 1.05 ? 0 : width}; }

    void text(const QRectF &box, const QString &words, const QFont &font, const QColor &color,
              Qt::Alignment alignment = Qt::AlignLeft) const
    {
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(box, int(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                         QFontMetricsF(font).elidedText(words, Qt::ElideRight, box.width()));
    }

    void grid(const QRectF &area) const
    {
        double step = 40;
        while (step * look.zoom < 24)
            step *= 4;
        painter.setPen(QPen(mixed(palette.color(QPalette::Base), dim, 0.09), 0));
        for (auto x = qint64(std::floor(area.left() / step)); double(x) * step <= area.right(); ++x)
            painter.drawLine(QLineF(double(x) * step, area.top(), double(x) * step, area.bottom()));
        for (auto y = qint64(std::floor(area.top() / step)); double(y) * step <= area.bottom(); ++y)
            painter.drawLine(QLineF(area.left(), double(y) * step, area.right(), double(y) * step));
    }

    QColor edgeColor(int index) const
    {
        const DiagramEdge &edge = diagram.edges[index];
        if (look.selection.edges.contains(index))
            return colors::accent;
        if (!edge.problems.text.isEmpty())
            return colorOf(edge.problems);
        const bool touchesSelection =
            look.selection.nodes.contains(edge.from) || look.selection.nodes.contains(edge.to);
        return touchesSelection ? palette.color(QPalette::Text)
                                : mixed(dim, palette.color(QPalette::Base), edge.isFallback ? 0.65 : 0.2);
    }

    void edge(int index) const
    {
        const DiagramEdge &edge = diagram.edges[index];
        QPen stroke = pen(edgeColor(index), look.selection.edges.contains(index) ? 2.5 : 1);
        stroke.setStyle(edge.isFallback ? Qt::DashLine : Qt::SolidLine);
        paintArrow(painter, edge.line, stroke);
        if (index != look.activity.edge)
            return;
        paintArrow(painter, edge.line, pen(playingColor(), 1));
        painter.setPen(QPen(playingColor(), 3, Qt::SolidLine, Qt::FlatCap));
        painter.drawPolyline(firstPartOf(edge.line, look.activity.progress));
    }

    void label(int index) const
    {
        const DiagramEdge &edge = diagram.edges[index];
        const QColor color = index == look.activity.edge ? playingColor() : edgeColor(index);
        painter.setPen(pen(color, 1));
        painter.setBrush(palette.base());
        painter.drawRoundedRect(edge.labelBox, 4, 4);
        const QString rank = QString::number(edge.rank);
        QRectF badge = edge.labelBox;
        badge.setWidth(QFontMetricsF(small).horizontalAdvance(rank) + 10);
        painter.setBrush(color);
        painter.drawRoundedRect(badge, 4, 4);
        text(badge, rank, small, palette.color(QPalette::Base), Qt::AlignHCenter);
        text(edge.labelBox.adjusted(badge.width() + 5, 0, 0, 0), edge.label, small, palette.color(QPalette::Text));
    }

    void values() const
    {
        for (int value = 0; value < int(diagram.options.size()); ++value) {
            const int index = diagram.transitionCount + value;
            const QRectF row = diagram.rowBox(value);
            const bool isRead = index == look.activity.edge;
            if (isRead)
                painter.fillRect(row.adjusted(1, 1, -1, -1),
                                 mixed(palette.color(QPalette::Window), playingColor(), 0.3));
            text(row.adjusted(8, 0, -12, 0), QString::fromStdString(diagram.options[value]), small,
                 diagram.edges[index].isFallback && !isRead ? dim : palette.color(QPalette::Text), Qt::AlignRight);
            painter.setPen(Qt::NoPen);
            painter.setBrush(isRead ? playingColor() : dim);
            painter.drawEllipse(QPointF(row.right(), row.center().y()), 4, 4);
        }
    }

    void stateText(int index, const double *weight) const
    {
        const DiagramNode &node = diagram.nodes[index];
        const QColor color = palette.color(QPalette::Text);
        QRectF top = node.box.adjusted(9, 3, -7, -3);
        if (look.zoom < smallestDetailZoom)
            return text(top, node.title, diagramFont(22), color);
        QStringList details;
        if (diagram.isSelector && index == diagram.initial &&
            std::ranges::any_of(diagram.edges, &DiagramEdge::isFallback))
            details << QObject::tr("fallback");
        if (!node.detail.isEmpty())
            details << node.detail;
        if (!details.isEmpty()) {
            top.setHeight(top.height() / 2);
            text(top.translated(0, top.height() - 1), details.join(", "), small, weight ? color : dim);
        }
        if (weight) {
            text(top, QString("%1%").arg(qRound(*weight * 100)), small, color, Qt::AlignRight);
            top.setRight(top.right() - 34);
        }
        text(top, node.title, title, color);
    }

    void node(int index) const
    {
        const DiagramNode &node = diagram.nodes[index];
        const auto playing = look.activity.weights.find(index);
        const double *weight = playing == look.activity.weights.end() ? nullptr : &playing->second;
        const bool isSelector = diagram.isSelector && index == diagram.entry();
        const bool isSelected = look.selection.nodes.contains(index);
        const bool hasProblems = !node.problems.text.isEmpty();
        const double radius = look.zoom < smallestTitleZoom ? 0 : diagram.isState(index) || isSelector ? 5 : 14;
        const QColor face = palette.color(diagram.isState(index) ? QPalette::Button : QPalette::Window);

        painter.setBrush(weight ? mixed(face, playingColor(), 0.1 + 0.3 * *weight) : face);
        painter.setPen(pen(mixed(face, dim, 0.5), 1));
        if (node.isMachine)
            painter.drawRoundedRect(node.box.translated(4, 4), radius, radius);
        if (isSelected || hasProblems || weight)
            painter.setPen(pen(isSelected    ? colors::accent
                               : hasProblems ? colorOf(node.problems)
                                             : playingColor(),
                               isSelected ? 2 / std::min(1.0, look.zoom) : 1.5));
        painter.drawRoundedRect(node.box, radius, radius);
        if (weight)
            painter.fillRect(QRectF(node.box.left() + 4, node.box.bottom() - 4, (node.box.width() - 8) * *weight, 2.5),
                             playingColor());
        if (index == look.ringed) {
            painter.setBrush(Qt::NoBrush);
            painter.setPen(QPen(faded(colors::accent, 0.5), 7));
            painter.drawRoundedRect(node.box, radius, radius);
        }
        if (look.zoom < smallestTitleZoom)
            return;
        if (diagram.isState(index)) {
            stateText(index, weight);
        } else {
            QRectF head = node.box.adjusted(6, 0, -6, 0);
            head.setHeight(isSelector ? MachineDiagram::rowHeight + 4 : head.height());
            text(head, node.title, isSelector ? title : small, palette.color(QPalette::Text), Qt::AlignHCenter);
        }
        if (isSelector) {
            painter.setPen(pen(mixed(face, dim, 0.5), 1));
            painter.drawLine(diagram.rowBox(0).topLeft(), diagram.rowBox(0).topRight());
            values();
        }
        if (hasProblems) {
            const QRectF badge(node.box.topRight() - QPointF(9, 7), QSizeF(15, 15));
            painter.setPen(Qt::NoPen);
            painter.setBrush(colorOf(node.problems));
            painter.drawEllipse(badge);
            text(badge, "!", title, Qt::white, Qt::AlignHCenter);
        }
    }
};

} // namespace

QColor playingColor()
{
    return colors::axes[1];
}

DiagramActivity activityOf(const GraphModel &model, const Camera &camera)
{
    // The game may be running an older version than the one shown, so everything is matched by name.
    const Asset *graph = model.document().asset(model.graph());
    if (!graph || graph->id != camera.assets().graph.id || model.path().empty())
        return {};
    const auto isLive = [](const Machine &parent, size_t state) {
        return parent.weights()[state] > 0 || int(state) == parent.current();
    };
    const Machine *machine = nullptr;
    for (const GraphModel::Step &step : model.path()) {
        const Machine *child = machineNamed(machine ? machine->children() : camera.rig().graph().layers(), step.id);
        if (!child || (machine && !isLive(*machine, child - machine->children().data())))
            return {};
        machine = child;
    }

    const MachineDiagram &diagram = model.diagram();
    const GraphState &settings = machine->settings();
    DiagramActivity activity;
    for (size_t i = 0; i < settings.states.size(); ++i) {
        const Json &states = graphs::listOf(model.machine(), "states");
        if (const int node = isLive(*machine, i) ? graphs::indexOfId(states, settings.states[i].id) : -1; node >= 0)
            activity.weights[node] = machine->weights()[i];
    }
    activity.progress = machine->fadeProgress();
    if (const Transition *fading = machine->fadingTransition(); fading && fading->written < diagram.transitionCount) {
        if (const int to = diagram.edges[fading->written].to; to >= 0 && diagram.nodes[to].id == fading->to)
            activity.edge = fading->written;
    } else if (settings.select.isSet() && diagram.nodes[diagram.entry()].title.toStdString() == settings.select.name) {
        const int value = int(camera.rig().inputs(camera.controlRotation()).parameter(settings.select.index));
        if (value < int(diagram.options.size()))
            activity.edge = diagram.transitionCount + value;
    }
    return activity;
}

void paintArrow(QPainter &painter, const QPolygonF &line, const QPen &pen)
{
    painter.setPen(pen);
    painter.drawPolyline(line);
    const QLineF last(line[line.size() - 2], line.back());
    const QPointF along = (last.p2() - last.p1()) / std::max(1e-6, last.length());
    const QPointF aside(along.y() * 4.5, -along.x() * 4.5);
    const std::array head{last.p2() + along, last.p2() - along * 10 + aside, last.p2() - along * 10 - aside};
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawConvexPolygon(head.data(), int(head.size()));
}

void paintDiagram(QPainter &painter, const QPalette &palette, const MachineDiagram &diagram, const DiagramLook &look,
                  const QRectF &area)
{
    const Scene scene{painter, palette, diagram, look};
    scene.grid(area);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int edge = 0; edge < int(diagram.edges.size()); ++edge) {
        if (area.intersects(diagram.edges[edge].bounds))
            scene.edge(edge);
    }
    for (int edge = 0; edge < diagram.transitionCount && look.zoom >= smallestDetailZoom; ++edge) {
        if (area.intersects(diagram.edges[edge].labelBox.adjusted(-2, -2, 2, 2)))
            scene.label(edge);
    }
    for (int node = 0; node < int(diagram.nodes.size()); ++node) {
        if (diagram.nodes[node].isShown && area.intersects(diagram.nodes[node].box.adjusted(-10, -10, 10, 10)))
            scene.node(node);
    }
}

} // namespace jibarm
