#include "editor/timeline/CompareLayers.h"

#include "editor/theme/Faded.h"
#include "editor/timeline/ReplaySide.h"
#include "editor/viewport/Sketch.h"

#include <QPainter>

namespace jibarm {

namespace {

/// The path is bold for this long before and after the playhead.
constexpr double boldSeconds = 2;
/// Beads this far apart in time show the speed along it.
constexpr double beadSeconds = 0.2;
constexpr int mostPoints = 300;
constexpr double clickReach = 6;

/// A cut breaks the line, as the camera never was in between.
void paintPath(const Sketch &sketch, const TakeReplay &replay, double from, double to, const QColor &color,
               double width)
{
    const int first = replay.frameNearest(from);
    const int last = replay.frameNearest(to);
    const int stride = (last - first) / mostPoints + 1;
    const FrameSamples frames = replay.frames();
    std::vector<Vec3> points;
    for (int frame = first; frame <= last; ++frame) {
        const bool ends = frame == last || frames[frame + 1].cut;
        const Vec3 &at = frames[frame].view.position;
        if (points.empty() || ends || (frame % stride == 0 && glm::distance(points.back(), at) > 3))
            points.push_back(at);
        if (ends)
            sketch.path(std::exchange(points, {}), color, width);
    }
}

/// The way that the game's own camera went, where that is not the replay's.
void paintSeen(const Sketch &sketch, const TakeReplay &replay, double now, const Camera &camera)
{
    for (const TakeReplay::Parting &parting : replay.partings()) {
        std::vector<Vec3> points;
        for (int frame = replay.frameNearest(parting.start) - 1; frame <= replay.frameNearest(parting.end) + 1;
             ++frame) {
            const SeenView *seen = replay.seenAt(frame);
            if (seen && (points.empty() || glm::distance(points.back(), seen->position) > 3))
                points.push_back(seen->position);
        }
        sketch.path(points, colors::seen);
        if (const SeenView *seen = replay.seenAt(replay.frameNearest(now));
            seen && now >= parting.start && now <= parting.end) {
            sketch.frustum(seen->in(camera.view()), camera.screenAspect(), colors::seen);
            sketch.label(seen->position, QObject::tr("game"));
        }
    }
}

} // namespace

TakePathLayer::TakePathLayer(Preview &preview, QObject *parent) : PaneLayer(parent), m_preview(preview)
{
    connect(&preview.deck(), &TakeDeck::changed, this, &PaneLayer::changed);
}

std::vector<double> TakePathLayer::state(const ScenePane &pane) const
{
    return {m_preview.deck().replay() ? pane.playtest()->time() * 10 : 0};
}

void TakePathLayer::paint(QPainter &painter, const ScenePane &pane)
{
    const Sketch sketch(painter, pane.projection());
    const TakeDeck &deck = m_preview.deck();
    const double now = pane.playtest()->time();
    for (const ReplaySide &side : sidesOf(deck)) {
        const TakeReplay &replay = *side.replay;
        const TakeDeck::Range range = deck.playedRange(replay.duration());
        paintPath(sketch, replay, range.start, range.end, faded(side.color, 0.6), 1);
        // A's is wider, so that it still shows where B's runs over it.
        const bool isPinned = side.replay == deck.pinnedReplay();
        paintPath(sketch, replay, now - boldSeconds, now + boldSeconds, side.color, isPinned ? 4 : 1.8);
        for (int bead = int((now - boldSeconds) / beadSeconds); bead * beadSeconds < now + boldSeconds; ++bead)
            sketch.dot(side.frameAt(bead * beadSeconds).view.position, side.color, 2.5);
        for (const Pop &pop : replay.pops()) {
            if (pop.t >= range.start && pop.t <= range.end)
                sketch.dot(replay.frames()[pop.frame].view.position, side.colorOf(pop), 4);
        }
        const Camera &camera = (isPinned ? deck.pinnedPlaytest() : pane.playtest())->camera();
        if (isPinned)
            sketch.frustum(camera.view(), camera.screenAspect(), side.color);
        if (!isPinned)
            paintSeen(sketch, replay, now, camera);
        if (!side.letter.isEmpty()) {
            sketch.dot(camera.view().position, side.color, 4.5);
            sketch.label(camera.view().position, side.letter);
        }
    }
}

bool TakePathLayer::click(ScenePane &pane, const QPointF &pixel)
{
    const PictureProjection projection = pane.projection();
    std::optional<double> time;
    double nearest = clickReach;
    for (const ReplaySide &side : sidesOf(m_preview.deck())) {
        const TakeDeck::Range range = m_preview.deck().playedRange(side.replay->duration());
        for (const FrameSample &frame : side.replay->frames()) {
            const std::optional<QPointF> at = projection.toPixel(frame.view.position);
            if (at && frame.t >= range.start && frame.t <= range.end && QLineF(*at, pixel).length() < nearest) {
                nearest = QLineF(*at, pixel).length();
                time = frame.t;
            }
        }
    }
    if (time) {
        m_preview.clock().setPaused(true);
        m_preview.seek(*time);
    }
    return time.has_value();
}

SideBadge::SideBadge(const TakeDeck &deck, bool isPinned, QObject *parent)
    : PaneLayer(parent), m_deck(deck), m_isPinned(isPinned)
{
    connect(&deck, &TakeDeck::changed, this, &PaneLayer::changed);
}

void SideBadge::paint(QPainter &painter, const ScenePane &pane)
{
    const bool isPair = m_deck.pinnedPlaytest();
    if (!isPair && !m_deck.partsFromGame())
        return;
    const QString text = isPair       ? (m_isPinned ? tr("A, pinned") : tr("B, editing"))
                         : m_isPinned ? tr("In the game")
                                      : tr("Replayed");
    QRect plate(QPoint(), painter.fontMetrics().size(0, text) + QSize(14, 4));
    plate.moveBottomLeft(pane.shownRect().bottomLeft() + QPoint(6, -6));
    painter.setPen(Qt::NoPen);
    painter.setBrush(!m_isPinned ? colors::present : isPair ? colors::pinned : colors::seen);
    painter.drawRoundedRect(plate, 4, 4);
    painter.setPen(Qt::black);
    painter.drawText(plate, Qt::AlignCenter, text);
}

} // namespace jibarm
