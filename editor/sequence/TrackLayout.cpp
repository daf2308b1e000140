#include "editor/sequence/TrackLayout.h"

#include "editor/theme/Faded.h"
#include "editor/theme/Theme.h"
#include "editor/timeline/TimelinePainter.h"

namespace jibarm {

namespace {

constexpr double gripReach = 6;

QString cueTitle(const SequenceCue &cue)
{
    QStringList parts;
    if (!cue.name.empty())
        parts << QString::fromStdString(cue.name);
    if (!cue.shake.name.empty())
        parts << QObject::tr("shake %1").arg(cue.shake.name.c_str());
    if (cue.fade)
        parts << QObject::tr("fade");
    return parts.join(", ");
}

class TrackPainter
{
public:
    TrackPainter(QPainter &painter, const QPalette &palette, const TrackLayout &track)
        : m_painter(painter), m_palette(palette), m_track(track), m_open(track.sequence), m_times(m_open.times())
    {}

    void paintShot(size_t shot, const QImage &thumbnail)
    {
        const SequenceShot &settings = m_open.settings().shots[shot];
        const QRectF rect = m_track.rectOf(shot).adjusted(1, 0, -1, 0);
        const double row = m_painter.fontMetrics().height() + 4;
        const QRectF title(rect.left(), rect.bottom() - row, rect.width(), row);
        m_painter.fillRect(rect, tintOf(std::max(settings.mode.index, 0), m_palette));
        if (!thumbnail.isNull()) {
            // Whole, since its composition is what a shot is known by.
            const QRectF room = rect.adjusted(0, 0, 0, -row);
            QRectF picture({}, QSizeF(thumbnail.size()).scaled(room.size(), Qt::KeepAspectRatio));
            picture.moveCenter(room.center());
            m_painter.setRenderHint(QPainter::SmoothPixmapTransform);
            m_painter.drawImage(picture, thumbnail);
        }

        const std::string shown = m_open.modeShownIn(shot);
        const bool isOther = !shown.empty() && shown != settings.mode.name;
        QString text = QString::fromStdString(settings.mode.name + (isOther ? " → " + shown : ""));
        if (settings.hold)
            text += QObject::tr(", holds");
        write(title.adjusted(4, 0, -2, 0), text, isOther ? colors::warning : m_palette.color(QPalette::Text));
        if (m_open.document().selection() == m_open.shotField(shot)) {
            m_painter.setPen(QPen(colors::accent, 2));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRect(rect);
        }
    }

    /// What came before goes on underneath, and thins out.
    void paintBlend(size_t shot)
    {
        const QPointF grip = m_track.blendGrip(shot);
        const double left = m_track.xOf(m_times[shot]);
        const double bottom = m_track.shots.bottom() - m_painter.fontMetrics().height() - 4;
        const size_t before = shot - 1;
        const QColor tint = shot == 0 ? m_palette.color(QPalette::Base)
                                      : tintOf(std::max(m_open.settings().shots[before].mode.index, 0), m_palette);
        if (m_track.blendOf(shot) > 0) {
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(faded(tint, 0.85));
            m_painter.drawPolygon(
                QPolygonF({{left, bottom}, {left, m_track.shots.top()}, {grip.x(), m_track.shots.top()}}));
            m_painter.setPen(m_palette.color(QPalette::Text));
            m_painter.drawLine(QPointF(left, bottom), QPointF(grip.x(), m_track.shots.top()));
        }
        m_painter.setPen(m_palette.color(QPalette::Base));
        m_painter.setBrush(m_palette.text());
        m_painter.drawEllipse(grip, 4, 4);
    }

    void paintCues()
    {
        std::vector<std::pair<double, QString>> labels;
        const double y = m_track.cues.center().y();
        for (size_t shot = 0; shot + 1 < m_times.size(); ++shot) {
            const std::vector<SequenceCue> &cues = m_open.settings().shots[shot].cues;
            for (size_t cue = 0; cue < cues.size(); ++cue) {
                const double x = m_track.xOf(m_times[shot] + cues[cue].t);
                const bool isSelected = m_open.document().selection() == m_open.shotField(shot) / "cues" / cue;
                m_painter.setPen(Qt::NoPen);
                m_painter.setBrush(isSelected ? colors::accent : colors::axes[1]);
                m_painter.drawPolygon(QPolygonF({{x - 5, y}, {x, y - 6}, {x + 5, y}, {x, y + 6}}));
                labels.emplace_back(x, cueTitle(cues[cue]));
            }
        }
        std::ranges::stable_sort(labels, {}, &std::pair<double, QString>::first);
        for (size_t i = 0; i < labels.size(); ++i) {
            const double next = i + 1 < labels.size() ? labels[i + 1].first : m_track.cues.right();
            if (next == labels[i].first && i + 1 < labels.size())
                labels[i + 1].second.prepend(labels[i].second + ", ");
            write(QRectF(QPointF(labels[i].first + 8, m_track.cues.top()), QPointF(next - 7, m_track.cues.bottom())),
                  labels[i].second, m_palette.color(QPalette::Text));
        }
    }

    void paintCurves(size_t shot)
    {
        const SequenceShot &settings = m_open.settings().shots[shot];
        const QRectF rect = m_track.within(m_track.curves, m_times[shot], m_times[shot + 1]).adjusted(2, 3, -2, -3);
        QStringList titles;
        for (const AssetCurve &curve : m_track.curvesOf(shot)) {
            constexpr int steps = 40;
            // Its whole height, so that the two halves of a split shot join up.
            Extent extent;
            for (const CurveKey &key : curve.named.curve.keys)
                extent.include({0, key.v});
            std::vector<Vec2> points;
            for (int step = 0; step <= steps; ++step)
                extent.include(points.emplace_back(
                    step, curve.named.curve.evaluate(settings.start + settings.duration * step / steps)));
            QPolygonF line;
            for (const Vec2 &point : points) {
                const double rise = extent.size().y > 0 ? (point.y - extent.low.y) / extent.size().y : 0.5;
                line << QPointF(rect.left() + rect.width() * point.x / steps, rect.bottom() - rect.height() * rise);
            }
            m_painter.setPen(QPen(curve.named.color, 1.5));
            m_painter.drawPolyline(line);
            titles << curve.named.name;
        }
        const QString text = titles.join(", ");
        const QFontMetricsF metrics = m_painter.fontMetrics();
        const QRectF label(rect.topLeft(),
                           QSizeF(std::min(rect.width(), metrics.horizontalAdvance(text) + 2), metrics.height()));
        if (!text.isEmpty())
            m_painter.fillRect(label, m_palette.base());
        write(label, text, m_palette.color(QPalette::Text));
    }

    void write(const QRectF &room, const QString &text, const QColor &color)
    {
        m_painter.setPen(color);
        if (room.width() > 14)
            m_painter.drawText(room, Qt::AlignVCenter,
                               m_painter.fontMetrics().elidedText(text, Qt::ElideRight, int(room.width())));
    }

private:
    QPainter &m_painter;
    const QPalette &m_palette;
    const TrackLayout &m_track;
    const OpenSequence &m_open;
    const std::vector<double> &m_times;
};

} // namespace

void TrackLayout::arrange(const QSize &size, const QFontMetrics &metrics)
{
    const double row = metrics.height() + 6;
    const double gutter = metrics.horizontalAdvance(QObject::tr("Curves")) + 14;
    const double width = std::max(1.0, size.width() - gutter);
    const double room = size.height() - 2 * row - gripReach;
    const double tall = std::clamp(room - 1.5 * row, 2 * row, 7 * row);
    axis.setArea(QRectF(gutter, row, width, size.height() - row));
    shots = QRectF(gutter, row + gripReach, width, tall);
    cues = QRectF(gutter, shots.bottom(), width, row);
    curves = QRectF(gutter, cues.bottom(), width, std::max(row, room - tall));
}

QRectF TrackLayout::within(const QRectF &lane, double from, double to) const
{
    return {QPointF(xOf(from), lane.top()), QPointF(xOf(to), lane.bottom())};
}

double TrackLayout::blendOf(size_t shot) const
{
    const Sequence &settings = sequence.settings();
    if (shot < settings.shots.size())
        return settings.shots[shot].blend ? settings.shots[shot].blend->time : 0;
    const CameraSet &cameras = sequence.preview().playtest()->camera().assets();
    const int last = cameras.symbols.find(NameKind::Mode, settings.shots.back().mode.name);
    return settings.exit.value_or(cameras.blendBetween(last, cameras.project.defaultMode.index)).time;
}

QPointF TrackLayout::blendGrip(size_t shot) const
{
    return {xOf(sequence.times()[shot] + blendOf(shot)), shots.top()};
}

std::vector<AssetCurve> TrackLayout::curvesOf(size_t shot) const
{
    const Document &document = sequence.document();
    std::vector<AssetCurve> found =
        curvesWithin(document, {document.find(AssetKind::Mode, sequence.settings().shots[shot].mode.name)});
    const std::string &modeTime = document.compiled().symbols.name(NameKind::Parameter, ModeTimeParameter);
    std::erase_if(found, [&](const AssetCurve &curve) { return curve.over != modeTime; });
    return found;
}

TrackPart TrackLayout::partAt(const QPointF &point) const
{
    using Kind = TrackPart::Kind;
    const std::vector<double> &times = sequence.times();
    const size_t count = times.size() - 1;
    for (size_t shot = 0; shot < count + !sequence.settings().loop; ++shot) {
        if (QLineF(blendGrip(shot), point).length() <= gripReach)
            return {Kind::Blend, shot};
    }
    for (size_t shot = count; cues.contains(point) && shot-- > 0;) {
        const std::vector<SequenceCue> &each = sequence.settings().shots[shot].cues;
        for (size_t cue = each.size(); cue-- > 0;) {
            if (std::abs(xOf(times[shot] + each[cue].t) - point.x()) <= gripReach)
                return {Kind::Cue, shot, cue};
        }
    }
    const size_t shot = shotAt(times, timeAt(point.x()));
    const QRectF rect = rectOf(shot);
    const double edge = std::min(gripReach, rect.width() / 4);
    if (point.x() < rect.left() || point.x() > rect.right() + gripReach)
        return {};
    if (curves.contains(point) && !curvesOf(shot).empty())
        return {Kind::Curves, shot};
    if (!shots.contains(point))
        return {};
    return {point.x() >= rect.right() - edge              ? Kind::End
            : point.x() <= rect.left() + edge && shot > 0 ? Kind::Cut
                                                          : Kind::Shot,
            shot};
}

void TrackLayout::paint(QPainter &painter, const QPalette &palette, const std::vector<QImage> &thumbnails) const
{
    const std::vector<double> &times = sequence.times();
    const size_t count = times.size() - 1;
    const QColor faint = palette.color(QPalette::PlaceholderText);
    TrackPainter parts(painter, palette, *this);
    painter.fillRect(painter.window(), palette.window());
    painter.fillRect(axis.area(), palette.base());
    for (const auto &[lane, title] :
         {std::pair(shots, QObject::tr("Shots")), {cues, QObject::tr("Cues")}, {curves, QObject::tr("Curves")}}) {
        parts.write(QRectF(6, lane.top(), lane.left(), lane.height()), title, palette.color(QPalette::WindowText));
        painter.fillRect(QRectF(0, lane.bottom(), lane.right(), 1), faded(faint, 0.2));
    }
    painter.setClipRect(QRectF(axis.area().left(), 0, axis.area().width(), axis.area().bottom()));
    paintRuler(painter, axis, palette);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (size_t shot = 0; shot < count; ++shot) {
        if (!rectOf(shot).intersects(shots))
            continue;
        parts.paintShot(shot, shot < thumbnails.size() ? thumbnails[shot] : QImage());
        parts.paintCurves(shot);
    }
    const bool loops = sequence.settings().loop;
    const double row = painter.fontMetrics().height() + 4;
    parts.write(QRectF(QPointF(xOf(times.back()) + 5, shots.bottom() - row), shots.bottomRight()),
                loops ? QObject::tr("loops") : QObject::tr("back to play"), faint);
    for (size_t shot = 0; shot < count + !loops; ++shot)
        parts.paintBlend(shot);
    parts.paintCues();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setClipping(false);
}

} // namespace jibarm
