#include "editor/sequence/ShotTrack.h"

#include "editor/timeline/TimelinePainter.h"
#include "editor/viewport/GamePane.h"
#include "editor/widgets/UserText.h"

#include <QToolTip>

namespace jibarm {

namespace {

using PartKind = TrackPart::Kind;

constexpr double snapPixels = 6;
constexpr double dragPixels = 4;
/// Thumbnails wait for a pause in the edits, and then are drawn one at a time.
constexpr int thumbnailDelay = 200;

} // namespace

ShotTrack::ShotTrack(OpenSequence &sequence, GamePane &pane) : m_sequence(sequence), m_pane(pane), m_track(sequence)
{
    setObjectName("sequence.track");
    setAccessibleName(tr("Shots"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    setMinimumHeight(6 * fontMetrics().height() + 16);
    m_drawing.setSingleShot(true);

    const auto drawAnew = [this] {
        m_nextThumbnail = 0;
        m_drawing.start(thumbnailDelay);
        redraw();
    };
    Preview &preview = sequence.preview();
    connect(&sequence, &OpenSequence::changed, this, &ShotTrack::follow);
    connect(&preview.deck(), &TakeDeck::replayed, this, drawAnew);
    connect(&preview.levels(), &LevelLoader::lookChanged, this, drawAnew);
    connect(&preview, &Preview::advanced, this, qOverload<>(&QWidget::update));
    connect(&sequence.document(), &Document::selectionChanged, this, &ShotTrack::redraw);
    connect(&m_drawing, &QTimer::timeout, this, &ShotTrack::drawThumbnail);
}

void ShotTrack::follow()
{
    if (std::exchange(m_shown, m_sequence.asset()) != m_shown) {
        m_thumbnails.clear();
        m_showsAll = true;
        if (std::exchange(m_drag, std::nullopt).value_or(Drag()).isEditing)
            QMetaObject::invokeMethod(&m_sequence.document(), &Document::endGesture, Qt::QueuedConnection);
    }
    if (m_showsAll && !m_drag)
        showAll();
    redraw();
}

void ShotTrack::showAll()
{
    m_showsAll = true;
    if (!m_sequence.isOpen())
        return;
    const std::vector<double> &times = m_sequence.times();
    const double tail = std::max(m_sequence.settings().loop ? 0 : m_track.blendOf(times.size() - 1), times.back() / 9);
    m_track.axis.frame({{0, 0}, {times.back() + tail, 1}}, {1, 1});
    redraw();
}

void ShotTrack::redraw()
{
    m_lanes = {};
    update();
}

void ShotTrack::drawThumbnail()
{
    if (!m_sequence.isOpen() || !isVisible() || visibleRegion().isEmpty() || m_sequence.preview().deck().isBusy())
        return;
    m_thumbnails.resize(m_sequence.settings().shots.size());
    if (m_nextThumbnail >= m_thumbnails.size())
        return;
    if (const std::optional<Playtest> then = m_sequence.playtestAt(m_sequence.middleOf(m_nextThumbnail))) {
        const int height = qRound(128 * devicePixelRatio());
        const int width = std::clamp(qRound(height * then->camera().screenAspect()), 1, 3 * height);
        m_thumbnails[m_nextThumbnail++] = m_pane.thumbnailOf(*then, {width, height});
        m_drawing.start(0);
        redraw();
    }
}

bool ShotTrack::event(QEvent *event)
{
    switch (event->type()) {
    case QEvent::Resize:
    case QEvent::PaletteChange:
        m_track.arrange(size(), fontMetrics());
        redraw();
        break;
    case QEvent::ShortcutOverride:
        // Nothing, undo included, may run in the middle of a drag.
        if (!m_drag)
            break;
        event->accept();
        return true;
    case QEvent::Hide:
    case QEvent::FocusOut:
        endDrag(true);
        break;
    case QEvent::ToolTip: {
        const auto *help = static_cast<QHelpEvent *>(event);
        if (m_sequence.isOpen())
            QToolTip::showText(help->globalPos(), shownAsTyped(explain(m_track.partAt(help->pos()))), this);
        return true;
    }
    default:
        break;
    }
    return QWidget::event(event);
}

QString ShotTrack::explain(const TrackPart &part) const
{
    switch (part.kind) {
    case PartKind::Shot: {
        const SequenceShot &shot = m_sequence.settings().shots[part.shot];
        const std::string shown = m_sequence.modeShownIn(part.shot);
        return tr("%1, %2 s").arg(shot.mode.name.c_str()).arg(shot.duration) +
               (shown.empty() || shown == shot.mode.name
                    ? QString()
                    : tr("\nIt does not work where the roles stand now, so %1 shows.").arg(shown.c_str())) +
               tr("\nDrag it over the shot before to blend, or past one to reorder.\nDouble-click to edit its mode.");
    }
    case PartKind::End:
        return tr("Drag to trim; the later shots move along. Ctrl turns snapping off.");
    case PartKind::Cut:
        return tr("Drag to move the cut; the later shots stay. Ctrl turns snapping off.");
    case PartKind::Blend:
        return tr("A blend of %1 s. Drag to change it.").arg(m_track.blendOf(part.shot));
    case PartKind::Cue:
        return tr("Drag to move the cue.");
    case PartKind::Curves:
        return tr("Double-click to edit this in Curves.");
    case PartKind::Nothing:
        break;
    }
    return {};
}

void ShotTrack::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    if (!m_sequence.isOpen())
        return painter.fillRect(rect(), palette().base());
    if (m_lanes.isNull() || m_lanes.devicePixelRatio() != devicePixelRatio()) {
        m_lanes = QPixmap(size() * devicePixelRatio());
        m_lanes.setDevicePixelRatio(devicePixelRatio());
        QPainter lanes(&m_lanes);
        lanes.setFont(font());
        m_track.paint(lanes, palette(), m_thumbnails);
    }
    // They are not drawn while the panel is behind another.
    if (m_nextThumbnail < m_sequence.settings().shots.size() && !m_drawing.isActive())
        m_drawing.start(thumbnailDelay);
    painter.drawPixmap(0, 0, m_lanes);
    paintTimeMark(painter, m_track.axis, palette(), m_sequence.time());
}

double ShotTrack::snapped(double time, Qt::KeyboardModifiers modifiers) const
{
    if (modifiers.testFlag(Qt::ControlModifier))
        return std::round(time * 100) / 100;
    std::vector<double> marks = m_drag->times;
    marks.push_back(m_sequence.time());
    const double nearest = std::ranges::min(marks, {}, [&](double mark) { return std::abs(mark - time); });
    const double pixel = m_track.axis.unitsPerPixel().x;
    const double step = std::max(0.01, std::pow(10, std::ceil(std::log10(2 * pixel))));
    return std::abs(nearest - time) <= snapPixels * pixel ? nearest : std::round(time / step) * step;
}

void ShotTrack::mousePressEvent(QMouseEvent *event)
{
    if (!m_sequence.isOpen() || m_drag || event->position().x() < m_track.axis.area().left())
        return;
    const bool pans = event->button() != Qt::LeftButton;
    const TrackPart part = pans ? TrackPart() : m_track.partAt(event->position());
    const std::vector<double> &times = m_sequence.times();
    Drag drag{part,
              pans,
              m_track.timeAt(event->position().x()),
              times[part.shot],
              times,
              *m_sequence.document().asset(m_sequence.asset())};
    drag.pointer = part.shot + 1 < times.size() ? m_sequence.shotField(part.shot).pointer : "";
    if (part.kind == PartKind::End)
        drag.edge = times[part.shot + 1];
    if (part.kind == PartKind::Blend)
        drag.edge += m_track.blendOf(part.shot);
    if (part.kind == PartKind::Cue) {
        drag.edge += m_sequence.settings().shots[part.shot].cues[part.cue].t;
        drag.pointer += "/cues/" + std::to_string(part.cue);
    }
    m_drag = drag;
    mouseMoveEvent(event);
}

void ShotTrack::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_sequence.isOpen())
        return;
    const double x = event->position().x();
    if (!m_drag) {
        const PartKind kind = m_track.partAt(event->position()).kind;
        const bool slides = kind == PartKind::End || kind == PartKind::Blend || kind == PartKind::Cue;
        setCursor(slides ? Qt::SizeHorCursor : kind == PartKind::Cut ? Qt::SplitHCursor : Qt::ArrowCursor);
    } else if (m_drag->pans) {
        m_showsAll = false;
        m_track.axis.pan({x - m_track.xOf(m_drag->grabbed), 0});
        redraw();
    } else if (m_drag->part.kind == PartKind::Nothing || m_drag->part.kind == PartKind::Curves) {
        m_sequence.goTo(m_track.timeAt(x));
    } else if (m_drag->isEditing || std::abs(x - m_track.xOf(m_drag->grabbed)) >= dragPixels) {
        dragPart(m_track.timeAt(x), event->modifiers());
    }
}

void ShotTrack::dragPart(double pointerTime, Qt::KeyboardModifiers modifiers)
{
    const TrackPart part = m_drag->part;
    if (!std::exchange(m_drag->isEditing, true))
        m_sequence.document().beginGesture(part.kind == PartKind::Shot    ? tr("Move a Shot")
                                           : part.kind == PartKind::Blend ? tr("Change a Blend")
                                           : part.kind == PartKind::Cue   ? tr("Move a Cue")
                                                                          : tr("Trim a Shot"));
    const std::vector<double> times = m_drag->times;
    const Asset original = m_drag->original;
    const double time = snapped(m_drag->edge + pointerTime - m_drag->grabbed, modifiers);
    const double inShot = time - times[part.shot];

    // It passes another when the pointer passes that one's middle.
    size_t place = 0;
    for (size_t other = 0; other + 1 < times.size(); ++other)
        place += other != part.shot && pointerTime > (times[other] + times[other + 1]) / 2;
    if (part.kind == PartKind::Shot)
        m_drag->pointer = m_sequence.shotField(place).pointer;

    const auto change = [&](ShotEdits &edits) {
        if (part.kind == PartKind::End)
            edits.setDuration(part.shot, inShot);
        else if (part.kind == PartKind::Cut)
            edits.rollCut(part.shot, inShot);
        else if (part.kind == PartKind::Blend)
            edits.setBlend(part.shot, inShot);
        else if (part.kind == PartKind::Cue)
            m_drag->pointer = edits.moveCue(part.shot, part.cue, time);
        else if (place != part.shot)
            edits.move(part.shot, place);
        else if (part.shot > 0)
            edits.overlap(part.shot, -inShot);
    };
    m_sequence.cut({}, change, &original);
}

void ShotTrack::endDrag(bool keep)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (!drag || drag->part.kind == PartKind::Nothing || drag->part.kind == PartKind::Curves)
        return;
    Document &document = m_sequence.document();
    if (drag->isEditing)
        keep ? document.endGesture() : document.cancelGesture();
    if (!keep || !m_sequence.isOpen())
        return;
    document.select({m_sequence.asset(), drag->pointer});
    // A click that selects the shot under the playhead leaves that where it is, ready to split.
    const std::vector<double> &times = m_sequence.times();
    if (!drag->isEditing &&
        (drag->part.kind == PartKind::Cue || shotAt(times, drag->grabbed) != shotAt(times, m_sequence.time())))
        m_sequence.goTo(drag->part.kind == PartKind::Cue ? drag->edge : drag->grabbed);
    follow();
}

void ShotTrack::mouseReleaseEvent(QMouseEvent *)
{
    endDrag(true);
}

void ShotTrack::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (!m_sequence.isOpen() || event->button() != Qt::LeftButton)
        return mousePressEvent(event);
    Document &document = m_sequence.document();
    const TrackPart part = m_track.partAt(event->position());
    if (part.kind == PartKind::Curves) {
        document.reveal(m_track.curvesOf(part.shot).front().field);
    } else if (part.kind == PartKind::Shot) {
        const AssetId mode = document.find(AssetKind::Mode, m_sequence.settings().shots[part.shot].mode.name);
        if (mode != AssetId::None)
            document.select({mode});
    } else if (part.kind == PartKind::Nothing && m_track.cues.contains(event->position())) {
        emit cueWanted(std::round(m_track.timeAt(event->position().x()) * 10) / 10);
    }
}

void ShotTrack::wheelEvent(QWheelEvent *event)
{
    const QPointF notches = QPointF(event->angleDelta()) / int(QWheelEvent::DefaultDeltasPerStep);
    m_showsAll = false;
    m_track.axis.zoom(event->position(), {std::pow(1.25, notches.y()), 1});
    m_track.axis.pan({notches.x() * width() / 10, 0});
    redraw();
}

void ShotTrack::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape && m_drag)
        return endDrag(false);
    QWidget::keyPressEvent(event);
}

} // namespace jibarm
