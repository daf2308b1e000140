#include "editor/timeline/TimelineCanvas.h"

#include "editor/timeline/TakeEvents.h"
#include "editor/timeline/TimelinePainter.h"
#include "editor/widgets/UserText.h"
#include "runtime/fields/Codec.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace jibarm {

namespace {

constexpr double zoomPerNotch = 1.25;
constexpr double fewestFramesShown = 12;
constexpr double edgeReach = 5;

} // namespace

TimelineCanvas::TimelineCanvas(Document &document, Preview &preview)
    : m_document(document), m_preview(preview), m_shownMeasures(plottedMeasures().size(), true)
{
    setObjectName("timeline.canvas");
    setAccessibleName(tr("Timeline"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    QFont small = font();
    small.setPointSizeF(fontInfo().pointSizeF() * 0.9);
    setFont(small);
    connect(&preview.deck(), &TakeDeck::changed, this, &TimelineCanvas::followDeck);
    connect(&preview, &Preview::advanced, this, &TimelineCanvas::followPlayhead);
    connect(&preview, &Preview::takeOpened, this, [this] { m_showsAll = true; });
    connect(&document, &Document::selectionChanged, this, qOverload<>(&QWidget::update));
    followDeck();
}

void TimelineCanvas::followDeck()
{
    std::vector<ReplaySide> sides = sidesOf(m_preview.deck());
    const bool isSame = std::equal(sides.begin(), sides.end(), m_timeline.sides.begin(), m_timeline.sides.end(),
                                   [](const ReplaySide &a, const ReplaySide &b) { return a.replay == b.replay; });
    if (!isSame) {
        m_timeline.sides = std::move(sides);
        arrange();
    }
    update();
}

void TimelineCanvas::arrange()
{
    setMinimumHeight(m_timeline.arrange(size(), fontMetrics(), m_shownMeasures));
    const Extent &shown = m_timeline.axis.shown();
    if (!m_timeline.sides.empty())
        showSpan(shown.low.x, m_showsAll ? HUGE_VAL : shown.size().x);
    else if (std::exchange(m_gesture, Gesture::None) == Gesture::DragEvent)
        QMetaObject::invokeMethod(&m_document, &Document::endGesture, Qt::QueuedConnection);
}

void TimelineCanvas::showSpan(double start, double length)
{
    const TakeReplay &replay = m_timeline.replay();
    const double shortest = fewestFramesShown * replay.step();
    const double whole = std::max(replay.duration(), shortest);
    m_showsAll = length >= whole;
    length = std::clamp(length, shortest, whole);
    start = std::clamp(start, 0.0, whole - length);
    Plot &axis = m_timeline.axis;
    axis.zoom(axis.area().topLeft(), {axis.shown().size().x / length, 1});
    axis.pan({axis.area().left() - m_timeline.xOf(start), 0});
    m_lanes = {};
    update();
}

void TimelineCanvas::frame(bool range)
{
    if (m_timeline.sides.empty())
        return;
    const std::optional<TakeDeck::Range> &loop = m_preview.deck().range();
    const double length = range && loop ? loop->end - loop->start : HUGE_VAL;
    showSpan(range && loop ? loop->start - length * 0.05 : 0, length * 1.1);
}

void TimelineCanvas::setMeasureShown(size_t measure, bool shown)
{
    m_shownMeasures[measure] = shown;
    arrange();
}

void TimelineCanvas::followPlayhead()
{
    const double time = m_preview.playtest()->time();
    if (m_timeline.sides.empty() || std::exchange(m_shownTime, time) == time)
        return;
    const Extent &shown = m_timeline.axis.shown();
    if (!m_showsAll && m_gesture == Gesture::None && (time < shown.low.x || time > shown.high.x))
        showSpan(time - shown.size().x * (m_preview.clock().isPaused() ? 0.5 : 0.05), shown.size().x);
    update();
}

bool TimelineCanvas::event(QEvent *event)
{
    switch (event->type()) {
    case QEvent::Resize:
    case QEvent::PaletteChange:
        arrange();
        break;
    case QEvent::ShortcutOverride:
        // Nothing, undo included, may run in the middle of a drag.
        if (m_gesture != Gesture::DragEvent)
            break;
        event->accept();
        return true;
    case QEvent::Hide:
    case QEvent::FocusOut:
        if (m_gesture == Gesture::DragEvent)
            mouseReleaseEvent(nullptr);
        break;
    case QEvent::ToolTip: {
        const auto *help = static_cast<QHelpEvent *>(event);
        const QString text = m_timeline.explain(help->pos());
        QToolTip::showText(help->globalPos(), shownAsTyped(text), this);
        return true;
    }
    default:
        break;
    }
    return QWidget::event(event);
}

void TimelineCanvas::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    if (m_timeline.sides.empty())
        return painter.fillRect(rect(), palette().base());
    if (m_lanes.isNull() || m_lanes.devicePixelRatio() != devicePixelRatio()) {
        m_lanes = QPixmap(size() * devicePixelRatio());
        m_lanes.setDevicePixelRatio(devicePixelRatio());
        QPainter lanes(&m_lanes);
        lanes.setFont(font());
        paintLanes(lanes, m_timeline, palette());
    }
    painter.drawPixmap(0, 0, m_lanes);
    if (const FieldRef &selected = m_document.selection();
        selected.asset == openTakesEvents(m_document, m_preview).asset && selected.pointer.starts_with("/events/")) {
        const Json time = m_document.value(selected / "t");
        const auto lane = std::ranges::find(m_timeline.lanes, TimelineLane::Kind::Events, &TimelineLane::kind);
        painter.setPen(QPen(colors::accent, 2));
        if (time.is_number() && lane != m_timeline.lanes.end())
            painter.drawRect(QRectF(m_timeline.xOf(time.get<double>()) - 5, lane->top + 1, 10, lane->height - 2));
    }
    paintPlayhead(painter, m_timeline, palette(), m_preview.playtest()->time(), m_preview.deck().range());
}

double TimelineCanvas::frameTimeAt(double x) const
{
    const TakeReplay &replay = m_timeline.replay();
    return replay.timeOf(replay.frameNearest(m_timeline.timeAt(x)));
}

std::optional<FieldRef> TimelineCanvas::eventAt(const QPointF &point) const
{
    const TimelineLane *lane = m_timeline.laneAt(point.y());
    if (!lane || lane->kind != TimelineLane::Kind::Events)
        return std::nullopt;
    return eventNear(m_document, m_preview, m_timeline.timeAt(point.x()),
                     edgeReach * m_timeline.axis.unitsPerPixel().x);
}

void TimelineCanvas::dragEvent(double x)
{
    if (m_gesture == Gesture::HoldEvent && std::abs(x - m_timeline.xOf(m_grabbedTime)) < edgeReach)
        return;
    if (std::exchange(m_gesture, Gesture::DragEvent) == Gesture::HoldEvent)
        m_document.beginGesture(tr("Move an Event"));
    m_document.set(m_heldEvent / "t", numberJson(std::floor(frameTimeAt(x) * 1000) / 1000));
}

void TimelineCanvas::mousePressEvent(QMouseEvent *event)
{
    const QPointF at = event->position();
    if (m_timeline.sides.empty() || m_gesture != Gesture::None || at.x() < m_timeline.axis.area().left() - edgeReach)
        return;
    m_timeBefore = m_preview.playtest()->time();
    m_rangeBefore = m_preview.deck().range();
    m_grabbedTime = m_timeline.timeAt(at.x());
    const auto isAt = [&](double time) {
        return at.y() < m_timeline.axis.area().top() && std::abs(m_timeline.xOf(time) - at.x()) <= edgeReach;
    };
    if (event->button() != Qt::LeftButton) {
        m_gesture = Gesture::Pan;
    } else if (m_rangeBefore && (isAt(m_rangeBefore->start) || isAt(m_rangeBefore->end))) {
        m_gesture = Gesture::Range;
        m_grabbedTime = isAt(m_rangeBefore->start) ? m_rangeBefore->end : m_rangeBefore->start;
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_gesture = Gesture::Range;
        m_grabbedTime = frameTimeAt(at.x());
        m_preview.deck().setRange({});
    } else {
        const std::optional<FieldRef> held = eventAt(at);
        m_gesture = held ? Gesture::HoldEvent : Gesture::Scrub;
        m_heldEvent = held.value_or(FieldRef());
        m_preview.clock().setPaused(true);
        m_preview.seek(m_timeline.markAt(at).value_or(m_grabbedTime));
    }
}

void TimelineCanvas::mouseMoveEvent(QMouseEvent *event)
{
    const double x = event->position().x();
    const Extent &shown = m_timeline.axis.shown();
    if (m_gesture == Gesture::Scrub) {
        m_preview.seek(m_timeline.timeAt(x));
    } else if (m_gesture == Gesture::HoldEvent || m_gesture == Gesture::DragEvent) {
        dragEvent(x);
    } else if (m_gesture == Gesture::Range) {
        const double time = frameTimeAt(x);
        m_preview.deck().setRange(TakeDeck::Range{std::min(time, m_grabbedTime), std::max(time, m_grabbedTime)});
    } else if (m_gesture == Gesture::Pan && !m_showsAll) {
        showSpan(shown.low.x + m_grabbedTime - m_timeline.timeAt(x), shown.size().x);
    }
}

void TimelineCanvas::mouseReleaseEvent(QMouseEvent *)
{
    const std::optional<TakeDeck::Range> range = m_preview.deck().range();
    const Gesture ended = std::exchange(m_gesture, Gesture::None);
    if (ended == Gesture::DragEvent)
        m_document.endGesture();
    if (ended == Gesture::DragEvent || ended == Gesture::HoldEvent)
        m_document.select(m_heldEvent);
    if (ended != Gesture::Range || !range)
        return;
    if (const double time = m_preview.playtest()->time(); time < range->start || time > range->end)
        m_preview.seek(range->start);
}

void TimelineCanvas::mouseDoubleClickEvent(QMouseEvent *event)
{
    const TimelineLane *lane = m_timeline.laneAt(event->position().y());
    if (lane && lane->kind == TimelineLane::Kind::Events && event->button() == Qt::LeftButton &&
        !eventAt(event->position()) && openTakesEvents(m_document, m_preview).asset != AssetId::None) {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        offerEvents(*menu, m_document, m_preview, frameTimeAt(event->position().x()));
        return menu->popup(event->globalPosition().toPoint());
    }
    if (!lane || lane->kind != TimelineLane::Kind::Modes || event->button() != Qt::LeftButton)
        return mousePressEvent(event);
    const ReplaySide &side = m_timeline.sides[lane->side];
    if (const FrameSample &frame = side.frameAt(m_timeline.timeAt(event->position().x())); !frame.modes.empty())
        emit modeOpened(side.replay->cameras().modes[frame.modes[0].index].id);
}

void TimelineCanvas::wheelEvent(QWheelEvent *event)
{
    const double x = event->position().x();
    // Over the titles, the wheel scrolls the lanes.
    if (m_timeline.sides.empty() || x < m_timeline.axis.area().left())
        return event->ignore();
    const Extent shown = m_timeline.axis.shown();
    const QPointF notches = QPointF(event->angleDelta()) / int(QWheelEvent::DefaultDeltasPerStep);
    const double fixed = m_timeline.timeAt(x);
    const double scale =
        std::max(std::pow(zoomPerNotch, -notches.y()), fewestFramesShown * m_timeline.replay().step() / shown.size().x);
    showSpan(fixed - (fixed - shown.low.x) * scale - notches.x() * shown.size().x / 10, shown.size().x * scale);
}

void TimelineCanvas::keyPressEvent(QKeyEvent *event)
{
    if (event->key() != Qt::Key_Escape || m_gesture == Gesture::None)
        return QWidget::keyPressEvent(event);
    m_preview.deck().setRange(m_rangeBefore);
    if (m_gesture == Gesture::DragEvent)
        m_document.cancelGesture();
    if (std::exchange(m_gesture, Gesture::None) == Gesture::Scrub)
        m_preview.seek(m_timeBefore);
}

} // namespace jibarm
