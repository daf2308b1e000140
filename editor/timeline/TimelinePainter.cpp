#include "editor/timeline/TimelinePainter.h"

#include "editor/theme/Faded.h"

#include <QPainter>
#include <QPalette>

namespace jibarm {

namespace {

using Kind = TimelineLane::Kind;

constexpr int padding = 6;
constexpr double narrowestLabel = 16;

double yOf(const QRectF &rect, const TimelineLane &lane, double value)
{
    constexpr double inset = 3;
    const double share = std::min((value - lane.low) / (lane.high - lane.low), 2.0);
    return rect.bottom() - inset - share * (rect.height() - 2 * inset);
}

class LanePainter
{
public:
    LanePainter(QPainter &painter, const TimelineLanes &timeline, const QPalette &palette)
        : m_painter(painter), m_timeline(timeline), m_palette(palette), m_area(timeline.axis.area())
    {}

    void paint(const TimelineLane &lane)
    {
        const QRectF rect = m_timeline.rectOf(lane);
        m_painter.setClipping(false);
        m_painter.fillRect(QRectF(0, rect.top(), rect.right() + 100, 1), faded(faint(), 0.2));
        paintTitle(lane, QRectF(padding, rect.top(), rect.left() - 2 * padding, rect.height()));
        m_painter.setClipRect(rect.adjusted(-4, 1, 4, 0));
        switch (lane.kind) {
        case Kind::Pops:
            return paintPops(rect);
        case Kind::Partings:
            for (const TakeReplay::Parting &parting : m_timeline.replay().partings()) {
                const double from = m_timeline.xOf(parting.start);
                const double to = std::max(from + 2, m_timeline.xOf(parting.end));
                m_painter.fillRect(QRectF(from, rect.top() + 2, to - from, rect.height() - 3),
                                   faded(colors::seen, 0.55));
                label(rect, from, to, QObject::tr("%1 cm").arg(qRound(parting.distance)));
            }
            return;
        case Kind::Events:
            return paintEvents(rect);
        case Kind::Modes:
            return paintModes(rect, *m_timeline.sides[lane.side].replay);
        case Kind::States:
            return paintStates(rect, *m_timeline.sides[lane.side].replay, lane.item);
        case Kind::Measure:
            return paintMeasure(rect, lane);
        }
    }

private:
    QColor faint() const { return m_palette.color(QPalette::PlaceholderText); }

    void paintTitle(const TimelineLane &lane, const QRectF &room)
    {
        const bool namesSide = lane.kind == Kind::Modes && m_timeline.sides.size() > 1;
        const QFontMetrics metrics = m_painter.fontMetrics();
        m_painter.setPen(namesSide ? m_timeline.sides[lane.side].color : m_palette.color(QPalette::WindowText));
        m_painter.drawText(room, Qt::AlignVCenter, metrics.elidedText(lane.title, Qt::ElideRight, int(room.width())));
        m_painter.setPen(faint());
        if (lane.kind == Kind::Measure)
            m_painter.drawText(room.adjusted(metrics.horizontalAdvance(lane.title + ' '), 0, 0, 0), Qt::AlignVCenter,
                               plottedMeasures()[lane.item].unit);
    }

    /// In the part of a span that is on show, if it fits.
    void label(const QRectF &rect, double from, double to, const QString &text)
    {
        const double left = std::max(from, rect.left()) + 4;
        const double width = std::min(to, rect.right()) - left - 1;
        if (width < narrowestLabel)
            return;
        m_painter.setPen(m_palette.color(QPalette::Text));
        if (const QString shown = m_painter.fontMetrics().elidedText(text, Qt::ElideRight, int(width));
            shown == text || shown.size() > 2)
            m_painter.drawText(QRectF(left, rect.top() + 1, width, rect.height() - 1), Qt::AlignVCenter, shown);
    }

    bool isShown(double x) const { return x >= m_area.left() - 1 && x <= m_area.right() + 1; }

    /// When two are compared, A's hang from the top and B's stand on the bottom.
    void paintPops(const QRectF &rect)
    {
        const bool isPair = m_timeline.sides.size() > 1;
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(Qt::NoPen);
        for (const ReplaySide &side : m_timeline.sides) {
            const bool hangs = isPair && &side == &m_timeline.sides.front();
            const double base = hangs ? rect.top() + 1 : rect.bottom() - (isPair ? 0 : 2);
            const double tip = isPair ? rect.center().y() + 0.5 : rect.top() + 3;
            for (const Pop &pop : side.replay->pops()) {
                const double x = m_timeline.xOf(pop.t);
                m_painter.setBrush(hangs ? side.color : side.colorOf(pop));
                if (isShown(x))
                    m_painter.drawPolygon(QPolygonF({{x - 4.5, base}, {x + 4.5, base}, {x, tip}}));
            }
        }
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }

    template <typename Type>
    static bool asksFor(const TakeEvent &event)
    {
        return std::ranges::any_of(event.requests,
                                   [](const Request &each) { return std::holds_alternative<Type>(each); });
    }

    void paintEvents(const QRectF &rect)
    {
        const std::vector<TakeEvent> &events = m_timeline.replay().events();
        // From right to left, so that each label knows where the next mark stands.
        double next = rect.right();
        double lastDrawn = HUGE_VAL;
        for (auto event = events.rbegin(); event != events.rend(); ++event) {
            const double x = std::round(m_timeline.xOf(event->t));
            if (!isShown(x))
                continue;
            if (asksFor<requests::KeyUp>(*event)) {
                m_painter.fillRect(QRectF(x, rect.bottom() - 3, 1, 3), faint());
                continue;
            }
            if (std::exchange(lastDrawn, x) == x)
                continue;
            const bool isKey = asksFor<requests::KeyDown>(*event);
            m_painter.fillRect(QRectF(x, rect.top() + 3, isKey ? 1 : 2, rect.height() - 3),
                               isKey ? faint() : colors::axes[1]);
            if (next - x > narrowestLabel)
                label(rect, x, next, describeTakeEvent(*event));
            next = x;
        }
    }

    void paintModes(const QRectF &rect, const TakeReplay &replay)
    {
        const QRectF band = rect.adjusted(0, 2, 0, -1);
        std::vector<QColor> tints;
        // By B's numbers, so that a mode has one color on both sides.
        for (const Mode &mode : replay.cameras().modes)
            tints.push_back(tintOf(m_timeline.replay().cameras().symbols.find(NameKind::Mode, mode.id), m_palette));
        std::vector<std::pair<int, int>> leaders; // Where each comes to the top.
        const int end = int(std::min(m_timeline.xOf(replay.duration()), rect.right()));
        for (int x = int(std::max(m_timeline.xOf(0), rect.left())); x < end; ++x) {
            const std::vector<IndexedShare> &modes = replay.frames()[replay.frameNearest(m_timeline.timeAt(x))].modes;
            double bottom = band.bottom();
            for (const IndexedShare &mode : modes) {
                const double height = mode.share * band.height();
                m_painter.fillRect(QRectF(x, bottom - height, 1, height), tints[mode.index]);
                bottom -= height;
            }
            if (const int top = modes.empty() ? -1 : modes[0].index; leaders.empty() || leaders.back().second != top)
                leaders.emplace_back(x, top);
        }
        for (size_t i = 0; i < leaders.size(); ++i) {
            const auto [x, mode] = leaders[i];
            if (i > 0)
                m_painter.fillRect(QRectF(x, band.top(), 1, band.height()), m_palette.base());
            if (mode >= 0)
                label(rect, x, i + 1 < leaders.size() ? leaders[i + 1].first : end,
                      QString::fromStdString(replay.cameras().modes[mode].id));
        }
    }

    void paintStates(const QRectF &rect, const TakeReplay &replay, size_t layer)
    {
        const std::vector<TakeReplay::StateSpan> &spans = replay.states()[layer];
        for (size_t i = 0; i < spans.size(); ++i) {
            const int next = i + 1 < spans.size() ? spans[i + 1].firstFrame : replay.lastFrame();
            const double from = std::max(std::round(m_timeline.xOf(replay.timeOf(spans[i].firstFrame))), rect.left());
            const double to = std::min(std::round(m_timeline.xOf(replay.timeOf(next))), rect.right());
            if (spans[i].state < 0 || to < from)
                continue;
            m_painter.fillRect(QRectF(from, rect.top() + 2, std::max(to - from - 1, 1.0), rect.height() - 3),
                               faded(tintOf(spans[i].state, m_palette), 0.7));
            QString title = stateTitle(replay.cameras(), spans[i].state);
            while (title.contains('/') && m_painter.fontMetrics().horizontalAdvance(title) > to - from - padding)
                title = title.section('/', 1);
            label(rect, from, to, title);
        }
    }

    /// Of the frames in one column of pixels it keeps the lowest and the highest, so that no spike is lost.
    QPolygonF lineOf(const QRectF &rect, const TimelineLane &lane, const TakeReplay &replay) const
    {
        const auto measure = plottedMeasures()[lane.item].of;
        const FrameSamples frames = replay.frames();
        const int first = std::max(replay.frameNearest(m_timeline.timeAt(rect.left())) - 1, 0);
        const int last = std::min(replay.frameNearest(m_timeline.timeAt(rect.right())) + 1, replay.lastFrame());
        const int stride = std::max(1, int(m_timeline.axis.unitsPerPixel().x / replay.step()));
        QPolygonF line;
        for (int start = first; start <= last; start += stride) {
            const FrameSamples column = frames.subspan(start, std::min(stride, last + 1 - start));
            const auto [least, most] = std::minmax_element(
                column.begin(), column.end(), [&](const auto &a, const auto &b) { return measure(a) < measure(b); });
            for (const auto &frame : {std::min(least, most), std::max(least, most)}) {
                line << QPointF(m_timeline.xOf(frame->t), yOf(rect, lane, measure(*frame)));
                if (least == most)
                    break;
            }
        }
        return line;
    }

    void paintMeasure(const QRectF &rect, const TimelineLane &lane)
    {
        m_painter.setClipping(false);
        const QRectF inside(rect.topRight() + QPointF(0, 1), QPointF(m_painter.window().right() - 2, rect.bottom()));
        if (inside.width() > narrowestLabel && inside.height() >= 2 * m_painter.fontMetrics().height()) {
            m_painter.setPen(faded(faint(), 0.8));
            m_painter.drawText(inside, Qt::AlignRight | Qt::AlignTop, QString::number(lane.high, 'f', 0));
            if (lane.low != 0)
                m_painter.drawText(inside, Qt::AlignRight | Qt::AlignBottom, QString::number(lane.low, 'f', 0));
        }
        m_painter.setClipRect(rect.adjusted(0, 1, 0, 0));
        m_painter.setRenderHint(QPainter::Antialiasing);
        for (const ReplaySide &side : m_timeline.sides) {
            // Qt strokes a wide line many times more slowly than two thin ones.
            const QPolygonF line = lineOf(rect, lane, *side.replay);
            m_painter.setPen(QPen(side.color, 0));
            m_painter.drawPolyline(line);
            m_painter.drawPolyline(line.translated(0.3, 0.4));
        }
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }

    QPainter &m_painter;
    const TimelineLanes &m_timeline;
    const QPalette &m_palette;
    QRectF m_area;
};

} // namespace

QColor tintOf(int number, const QPalette &palette)
{
    constexpr std::array hues{210, 35, 150, 265, 80, 180, 10, 315};
    const bool isDark = palette.color(QPalette::Base).lightness() < 128;
    return QColor::fromHsl(hues[size_t(number) % hues.size()], isDark ? 90 : 140, isDark ? 84 : 200);
}

void paintRuler(QPainter &painter, const Plot &axis, const QPalette &palette)
{
    const QRectF &area = axis.area();
    const QColor faint = palette.color(QPalette::PlaceholderText);
    for (const double t : axis.ticks(0, axis.labelStep().x)) {
        const double x = std::round(axis.toPixel({t, 0}).x());
        painter.fillRect(QRectF(x, area.top() - 4, 1, area.height() + 4), faded(faint, 0.16));
        painter.setPen(faint);
        painter.drawText(QRectF(x - 40, 0, 80, area.top() - 2), Qt::AlignCenter, QString::number(t));
    }
}

void paintLanes(QPainter &painter, const TimelineLanes &timeline, const QPalette &palette)
{
    const QRectF &area = timeline.axis.area();
    painter.fillRect(painter.window(), palette.window());
    painter.fillRect(QRectF(area.topLeft(), QSizeF(painter.window().width(), area.height())), palette.base());
    LanePainter lanes(painter, timeline, palette);
    paintRuler(painter, timeline.axis, palette);
    for (const TimelineLane &lane : timeline.lanes)
        lanes.paint(lane);
}

void paintPlayhead(QPainter &painter, const TimelineLanes &timeline, const QPalette &palette, double time,
                   const std::optional<TakeDeck::Range> &range)
{
    const QRectF &area = timeline.axis.area();
    if (range) {
        const double from = std::clamp(timeline.xOf(range->start), area.left(), area.right());
        const double to = std::clamp(timeline.xOf(range->end), area.left(), area.right());
        const QColor veil = faded(palette.color(QPalette::Window), 0.65);
        painter.fillRect(QRectF(area.topLeft(), QPointF(from, area.bottom())), veil);
        painter.fillRect(QRectF(QPointF(to, area.top()), area.bottomRight()), veil);
        painter.fillRect(QRectF(from, area.top() - 3, to - from, 3), colors::accent);
    }

    const int column = painter.fontMetrics().horizontalAdvance(" 8888 ");
    for (const TimelineLane &lane : timeline.lanes) {
        QRectF cell(area.left() - padding - column * double(timeline.sides.size()), lane.top, column, lane.height);
        for (size_t i = 0; lane.kind == Kind::Measure && i < timeline.sides.size(); ++i, cell.translate(column, 0)) {
            const double value = plottedMeasures()[lane.item].of(timeline.sides[i].frameAt(time));
            painter.setPen(timeline.sides[i].color);
            painter.drawText(cell, int(Qt::AlignRight | Qt::AlignVCenter) | Qt::TextDontClip,
                             value < 9999.5 ? QString::number(value, 'f', value < 99.95 ? 1 : 0)
                                            : QString::number(value / 1000, 'f', 0) + 'k');
        }
    }
    paintTimeMark(painter, timeline.axis, palette, time);
}

void paintTimeMark(QPainter &painter, const Plot &axis, const QPalette &palette, double time)
{
    const QRectF &area = axis.area();
    const double x = std::round(axis.toPixel({time, 0}).x());
    if (x < area.left() - 1 || x > area.right() + 1)
        return;
    painter.fillRect(QRectF(x, area.top() - 2, 1, area.height() + 2), palette.color(QPalette::Text));
    const QString text = QString::number(time, 'f', 2);
    QRectF badge(0, 1, painter.fontMetrics().horizontalAdvance(text) + 10, area.top() - 4);
    badge.moveLeft(std::min(x - badge.width() / 2, painter.window().width() - badge.width()));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette.text());
    painter.drawRoundedRect(badge, 3, 3);
    painter.setPen(palette.color(QPalette::Base));
    painter.drawText(badge, Qt::AlignCenter, text);
}

} // namespace jibarm
