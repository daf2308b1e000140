#include "editor/graph/MachineDiagram.h"

#include "runtime/assets/JsonText.h"
#include "runtime/fields/Codec.h"

#include <QCoreApplication>
#include <QFontMetricsF>
#include <QLineF>

#include <climits>

namespace jibarm {

using namespace graphs;

namespace {

constexpr QSizeF markerSize{84, 28};
constexpr double widestLabel = 170;
constexpr double labelHeight = 18;
constexpr double gridStep = 10;

QString tr(const char *text, int count = -1)
{
    return QCoreApplication::translate("MachineDiagram", text, nullptr, count);
}

QString textOf(const Json &record, const char *key)
{
    return QString::fromStdString(textMember(record, key));
}

QString summaryOf(const Json &state)
{
    QStringList parts;
    const auto count = [&](size_t number, const char *one, const char *many) {
        if (number > 0)
            parts << tr(number == 1 ? one : many, int(number));
    };
    if (const QString mode = textOf(state, "mode"); !mode.isEmpty())
        parts << tr("mode %1").arg(mode);
    if (const QString parameter = textOf(state, "select"); !parameter.isEmpty())
        parts << tr("by %1").arg(parameter);
    else
        count(listOf(state, "states").size(), "1 state", "%n states");
    if (const Json *outputs = memberOf(state, "outputs"))
        count(outputs->size(), "1 output", "%n outputs");
    return parts.join(", ");
}

/// Remembers what it has measured, since a diagram is made anew at each edit and shaping text is slow.
class LabelMetrics
{
public:
    QString elided(const QString &text)
    {
        const auto [known, isNew] = m_elided.try_emplace(text);
        if (isNew)
            known->second = QFontMetricsF(diagramFont()).elidedText(text, Qt::ElideRight, widestLabel - 40);
        return known->second;
    }

    double widthOf(const QString &text)
    {
        const auto [known, isNew] = m_widths.try_emplace(text);
        if (isNew)
            known->second = QFontMetricsF(diagramFont()).horizontalAdvance(text);
        return known->second;
    }

    /// Starts afresh if the font is another, or if it holds far more than a diagram of so many labels needs.
    void prepareFor(size_t labels)
    {
        constexpr size_t spare = 5000;
        const QString font = diagramFont().key();
        if (font != m_font || m_elided.size() + m_widths.size() > 4 * labels + spare)
            *this = {};
        m_font = font;
    }

private:
    QString m_font;
    std::unordered_map<QString, QString> m_elided;
    std::unordered_map<QString, double> m_widths;
};

/// The number after `prefix` in the pointer, or -1.
int indexAfter(const std::string &pointer, std::string_view prefix)
{
    return pointer.starts_with(prefix) ? int(std::strtol(pointer.c_str() + prefix.size(), nullptr, 10)) : -1;
}

double distanceTo(const QPointF &point, const QPointF &a, const QPointF &b)
{
    const QPointF along = b - a;
    const double t = QPointF::dotProduct(point - a, along) / std::max(1e-9, QPointF::dotProduct(along, along));
    return QLineF(point, a + along * saturate(t)).length();
}

QRectF grown(const QRectF &box, double margin)
{
    return box.adjusted(-margin, -margin, margin, margin);
}

template <typename Path>
QPolygonF sampled(const Path &path, double start, double end, int segments)
{
    QPolygonF line;
    for (int i = 0; i <= segments; ++i)
        line << path(start + (end - start) * i / segments);
    return line;
}

/// An arc between two boxes' borders, whose middle lies `bow` off the straight way.
QPolygonF arcBetween(const QRectF &from, const QRectF &to, const QPointF &bow)
{
    const QPointF a = from.center();
    const QPointF b = to.center();
    const auto arc = [&](double t) { return a + (b - a) * t + bow * (4 * t * (1 - t)); };
    const auto border = [&](const QRectF &box, double inside) {
        double outside = 0.5;
        for (int i = 0; i < 14; ++i) {
            const double middle = (inside + outside) / 2;
            (box.contains(arc(middle)) ? inside : outside) = middle;
        }
        return outside;
    };
    return sampled(arc, border(from, 0), border(grown(to, 2), 1), bow.isNull() ? 1 : 12);
}

QPolygonF wireBetween(const QPointF &a, const QPointF &b)
{
    const QPointF lead(std::max(30.0, std::abs(b.x() - a.x()) / 2), 0);
    const auto wire = [&](double t) {
        const double s = 1 - t;
        return a * (s * s * s) + (a + lead) * (3 * s * s * t) + (b - lead) * (3 * s * t * t) + b * (t * t * t);
    };
    return sampled(wire, 0, 1, 16);
}

QPointF pointAlong(const QPolygonF &line, double share)
{
    const double place = share * double(line.size() - 1);
    const int segment = std::min(int(place), int(line.size()) - 2);
    return QLineF(line[segment], line[segment + 1]).pointAt(place - segment);
}

/// The nodes by their distance from the entry and Any State. What those do not reach stands before what it leads to.
std::vector<std::vector<int>> columnsOf(const MachineDiagram &diagram)
{
    constexpr size_t unplaced = SIZE_MAX;
    std::vector<std::vector<int>> next(diagram.nodes.size());
    for (const DiagramEdge &edge : diagram.edges) {
        if (edge.from >= 0 && edge.to >= 0)
            next[edge.from].push_back(edge.to);
    }
    std::vector<std::vector<int>> columns;
    std::vector<size_t> depths(diagram.nodes.size(), unplaced);
    const auto spread = [&](std::vector<int> wave, size_t depth) {
        for (; !wave.empty(); ++depth) {
            std::vector<int> following;
            for (const int node : wave) {
                if (depths[node] != unplaced || !diagram.nodes[node].isShown)
                    continue;
                depths[node] = depth;
                columns.resize(std::max(columns.size(), depth + 1));
                columns[depth].push_back(node);
                following.insert(following.end(), next[node].begin(), next[node].end());
            }
            wave = std::move(following);
        }
    };
    spread({diagram.entry(), diagram.anyState()}, 0);
    for (int state = 0; state < diagram.stateCount; ++state) {
        size_t nearest = unplaced;
        for (const int follower : next[state])
            nearest = std::min(nearest, depths[follower]);
        spread({state}, nearest == unplaced || nearest < 2 ? 1 : nearest - 1);
    }
    return columns;
}

/// Slides each label that would be hidden along its arrow, if there is a clear place.
void separateLabels(MachineDiagram &diagram)
{
    std::multimap<double, QRectF> taken;
    const auto isClear = [&](const QRectF &box) {
        return std::none_of(taken.lower_bound(box.left() - widestLabel), taken.upper_bound(box.right()),
                            [&](const auto &other) {
                                return other.second.bottom() > box.top() && other.second.top() < box.bottom() &&
                                       other.second.intersects(box);
                            });
    };
    for (const DiagramNode &node : diagram.nodes) {
        if (node.isShown)
            taken.emplace(node.box.left(), node.box);
    }
    for (DiagramEdge &edge : std::span(diagram.edges).first(diagram.transitionCount)) {
        QRectF box = edge.labelBox;
        bool fits = isClear(box);
        for (const double share : {0.4, 0.6, 0.3, 0.7, 0.2, 0.8}) {
            if (fits)
                break;
            box.moveCenter(pointAlong(edge.line, share));
            fits = isClear(box);
        }
        if (fits)
            edge.labelBox = box;
        taken.emplace(edge.labelBox.left(), edge.labelBox);
    }
}

} // namespace

QFont diagramFont(int pixels, bool isBold)
{
    QFont font;
    font.setPixelSize(pixels);
    font.setBold(isBold);
    // Hinted widths do not scale with the zoom.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

void DiagramProblems::add(const Diagnostic &diagnostic)
{
    text += (text.isEmpty() ? "" : "\n") + QString::fromStdString(diagnostic.message);
    hasError = hasError || diagnostic.severity == Severity::Error;
}

MachineDiagram::MachineDiagram(const Json &machine, Options values, const Diagnostics &problems)
    : stateCount(int(listOf(machine, "states").size())), transitionCount(int(listOf(machine, "transitions").size())),
      initial(initialOf(machine)), isSelector(!textMember(machine, "select").empty()), options(std::move(values))
{
    std::map<std::string, int> named{{"*", anyState()}};
    for (const Json &state : listOf(machine, "states")) {
        named.emplace(textMember(state, "id"), int(nodes.size()));
        nodes.push_back({textMember(state, "id"), textOf(state, "id"), summaryOf(state), QRectF({}, stateSize), true,
                         !listOf(state, "states").empty()});
    }
    const QSizeF selectorSize(130, rowHeight * double(options.size() + 1) + 8);
    nodes.push_back({"", isSelector ? textOf(machine, "select") : tr("Entry"), "",
                     QRectF({}, isSelector ? selectorSize : markerSize), isSelector || stateCount > 0});
    nodes.push_back(
        {"*", tr("Any State"), "", QRectF({}, markerSize), transitionCount > 0 || (!isSelector && stateCount > 0)});

    static LabelMetrics metrics;
    metrics.prepareFor(transitionCount);
    const auto nodeNamed = [&](const std::string &id) { return named.contains(id) ? named[id] : -1; };
    for (const Json &transition : listOf(machine, "transitions")) {
        const QString when = textOf(transition, "when").simplified();
        DiagramEdge &edge = edges.emplace_back();
        edge.from = memberOf(transition, "from") ? nodeNamed(textMember(transition, "from")) : anyState();
        edge.to = nodeNamed(textMember(transition, "to"));
        edge.label = metrics.elided(when.isEmpty() ? tr("always") : when);
    }
    int rank = 0;
    for (const int transition : rankedTransitions(machine)) {
        DiagramEdge &edge = edges[transition];
        edge.rank = ++rank;
        edge.labelBox.setSize({metrics.widthOf(QString::number(rank) + edge.label) + 22, labelHeight});
    }
    for (size_t value = 0; value < options.size(); ++value) {
        const int claimant = claimantOf(machine, options[value]);
        edges.push_back({.from = entry(),
                         .to = claimant < 0 ? initial : claimant,
                         .value = int(value),
                         .isFallback = claimant < 0});
    }
    if (!isSelector && stateCount > 0)
        edges.push_back({.from = entry(), .to = initial});

    for (const Diagnostic &problem : problems) {
        const int state = indexAfter(problem.pointer, "/states/");
        const int transition = indexAfter(problem.pointer, "/transitions/");
        if (transition >= 0 && transition < transitionCount)
            edges[transition].problems.add(problem);
        else
            nodes[isState(state) ? state : entry()].problems.add(problem);
    }

    layOut();
    QRectF saved;
    std::vector<int> unsaved;
    for (int node = 0; node < int(nodes.size()); ++node) {
        const auto point = isState(node) ? pointOf(listOf(machine, "states")[node], "position")
                                         : pointOf(machine, node == entry() ? "entryPosition" : "anyPosition");
        if (point) {
            nodes[node].box.moveCenter({point->x, point->y});
            saved |= nodes[node].box;
        } else if (nodes[node].isShown) {
            unsaved.push_back(node);
        }
    }
    if (!saved.isNull() && !unsaved.empty()) {
        const double drop = saved.bottom() + 40 - boundsOf({{unsaved.begin(), unsaved.end()}, {}}).top();
        for (const int node : unsaved)
            nodes[node].box.translate(0, drop);
    }
    route();
}

QRectF MachineDiagram::rowBox(int value) const
{
    const QRectF &box = nodes[entry()].box;
    return {box.left(), box.top() + 4 + rowHeight * (value + 1), box.width(), rowHeight};
}

int MachineDiagram::nodeAt(const QPointF &point, double reach) const
{
    for (int node = int(nodes.size()) - 1; node >= 0; --node) {
        if (nodes[node].isShown && grown(nodes[node].box, reach).contains(point))
            return node;
    }
    return -1;
}

int MachineDiagram::edgeAt(const QPointF &point, double reach) const
{
    int nearest = -1;
    for (int index = transitionCount - 1; index >= 0; --index) {
        const DiagramEdge &edge = edges[index];
        if (edge.labelBox.contains(point))
            return index;
        for (int i = 1; i < edge.line.size(); ++i) {
            if (const double distance = distanceTo(point, edge.line[i - 1], edge.line[i]); distance < reach) {
                reach = distance;
                nearest = index;
            }
        }
    }
    return nearest;
}

int MachineDiagram::valueAt(const QPointF &point, double reach) const
{
    for (int value = 0; value < int(options.size()); ++value) {
        if (rowBox(value).adjusted(0, 0, reach, 0).contains(point))
            return value;
    }
    return -1;
}

QRectF MachineDiagram::boundsOf(const DiagramSelection &selection) const
{
    const bool all = selection == DiagramSelection();
    QRectF bounds;
    for (int node = 0; node < int(nodes.size()); ++node) {
        if (nodes[node].isShown && (all || selection.nodes.contains(node)))
            bounds |= nodes[node].box;
    }
    for (int edge = 0; edge < int(edges.size()); ++edge) {
        if (all || selection.edges.contains(edge))
            bounds |= edges[edge].bounds;
    }
    return bounds;
}

QPointF MachineDiagram::freePlace(const QPointF &wanted) const
{
    QRectF box({}, stateSize + QSizeF(10, 10));
    box.moveCenter(snapped(wanted));
    while (
        std::ranges::any_of(nodes, [&](const DiagramNode &node) { return node.isShown && node.box.intersects(box); }))
        box.translate(0, 3 * gridStep);
    return box.center();
}

QPointF MachineDiagram::snapped(const QPointF &point)
{
    return QPointF(std::round(point.x() / gridStep), std::round(point.y() / gridStep)) * gridStep;
}

void MachineDiagram::layOut()
{
    // Tall columns are split and long chains wrap, so that a large machine stays about as wide as it is high.
    const int tallest = std::max(10, int(2 * std::sqrt(stateCount)));
    const int widest = std::max(6, int(std::sqrt(stateCount)));
    std::vector<std::vector<int>> columns;
    for (const std::vector<int> &column : columnsOf(*this)) {
        for (size_t i = 0; i < column.size(); ++i) {
            if (i % tallest == 0)
                columns.emplace_back();
            columns.back().push_back(column[i]);
        }
    }
    double label = 70;
    bool linksStates = false;
    for (const DiagramEdge &edge : edges) {
        label = std::max(label, edge.labelBox.width());
        linksStates = linksStates || isState(edge.from);
    }
    const double across = 20 * std::ceil((stateSize.width() + label + (linksStates ? 60 : 30)) / 20);
    const double down = linksStates ? 120 : 60;
    double top = 0;
    for (size_t first = 0; first < columns.size(); first += widest) {
        const std::span band = std::span(columns).subspan(first, std::min<size_t>(widest, columns.size() - first));
        size_t rows = 0;
        for (const std::vector<int> &column : band)
            rows = std::max(rows, column.size());
        for (size_t x = 0; x < band.size(); ++x) {
            const size_t slot = first / widest % 2 ? widest - 1 - x : x;
            for (size_t y = 0; y < band[x].size(); ++y)
                nodes[band[x][y]].box.moveCenter(
                    {across * double(slot), top + down * (double(y) + double(rows - band[x].size()) / 2)});
        }
        top += down * double(rows) + 40;
    }
}

void MachineDiagram::route()
{
    std::map<std::pair<int, int>, std::vector<int>> bundles;
    for (int index = 0; index < int(edges.size()); ++index) {
        DiagramEdge &edge = edges[index];
        if (edge.value < 0) {
            bundles[std::minmax(edge.from, edge.to)].push_back(index);
        } else if (edge.to >= 0) {
            const QRectF row = rowBox(edge.value);
            const QRectF &state = nodes[edge.to].box;
            edge.line = wireBetween({row.right(), row.center().y()}, {state.left() - 2, state.center().y()});
        }
    }
    std::multimap<double, int> byLeft;
    double widestNode = 0;
    for (int node = 0; node < int(nodes.size()); ++node) {
        if (nodes[node].isShown)
            byLeft.emplace(nodes[node].box.left(), node);
        widestNode = std::max(widestNode, nodes[node].box.width());
    }
    for (const auto &bundle : bundles) {
        const int low = bundle.first.first;
        const int high = bundle.first.second;
        const QRectF b = nodes[high < 0 ? entry() : high].box;
        // An arrow with a missing end, or with both on one state, is a stub that can still be picked and mended.
        const bool isStub = low < 0 || low == high;
        const QRectF a = isStub ? QRectF(b.center() + QPointF(-60, -90), QSizeF(1, 1)) : nodes[low].box;
        const QLineF way(a.center(), b.center());
        const QPointF normal = QPointF(way.dy(), -way.dx()) / std::max(1.0, way.length());
        const auto reachOf = [&](const QSizeF &size) {
            return (std::abs(normal.x()) * size.width() + std::abs(normal.y()) * size.height()) / 2;
        };
        int obstacle = INT_MAX;
        const QRectF span = grown(QRectF(way.p1(), way.p2()).normalized(), 1);
        for (auto each = way.length() < 700 ? byLeft.lower_bound(span.left() - widestNode) : byLeft.end();
             each != byLeft.end() && each->first <= span.right(); ++each) {
            const int node = each->second;
            const QRectF &box = nodes[node].box;
            if (node != low && node != high && span.intersects(box) &&
                distanceTo(box.center(), way.p1(), way.p2()) < reachOf(box.size()) * 0.8)
                obstacle = std::min(obstacle, node);
        }
        const double detour = obstacle == INT_MAX
                                  ? 0
                                  : reachOf(nodes[obstacle].box.size()) * 1.3 + 20 + 14 * double(bundle.second.size());
        double lane = -double(bundle.second.size() - 1) / 2;
        for (const int index : bundle.second) {
            DiagramEdge &edge = edges[index];
            edge.line = arcBetween(a, b, normal * (detour + 28 * lane));
            // Labels beside each other would overlap on a steep way, so they spread along it.
            const double spread = std::abs(normal.x()) * std::min(0.5, 0.9 / double(bundle.second.size()));
            edge.labelBox.moveCenter(pointAlong(edge.line, 0.5 + lane * spread));
            if (edge.from != low)
                std::reverse(edge.line.begin(), edge.line.end());
            ++lane;
        }
    }
    separateLabels(*this);
    for (DiagramEdge &edge : edges)
        edge.bounds = edge.line.isEmpty() ? QRectF() : grown(edge.line.boundingRect(), 8) | edge.labelBox;
}

void MachineDiagram::savePositions(Json &machine) const
{
    for (int node = 0; node < int(nodes.size()); ++node) {
        const Vec2 point(nodes[node].box.center().x(), nodes[node].box.center().y());
        if (isState(node))
            setPoint(machine["states"][node], "position", point);
        else if (nodes[node].isShown)
            setPoint(machine, node == entry() ? "entryPosition" : "anyPosition", point);
    }
}

} // namespace jibarm
