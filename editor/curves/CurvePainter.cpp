#include "editor/curves/CurvePainter.h"

#include "editor/theme/Faded.h"
#include "editor/theme/Theme.h"

#include <QCoreApplication>
#include <QWidget>

#include <span>

namespace jibarm {

namespace {

constexpr double keyRadius = 4.5;
constexpr double samplePixels = 2;

QString tickText(double number)
{
    return QString::number(number, 'g', 7);
}

/// With as many decimals as a pixel is worth.
QString readout(double number, double unitsPerPixel)
{
    return QString::number(tidy(number), 'f', std::clamp(int(std::ceil(-std::log10(unitsPerPixel))), 0, 6));
}

std::span<const CurveKey> keysBetween(const Curve &curve, double from, double to)
{
    return {std::ranges::lower_bound(curve.keys, from, {}, &CurveKey::t),
            std::ranges::upper_bound(curve.keys, to, {}, &CurveKey::t)};
}

QRectF squareAt(const QPointF &center, double radius)
{
    return {center - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
}

QFont smallFont(const QWidget &widget)
{
    QFont font = widget.font();
    font.setPointSizeF(0.9 * QFontInfo(font).pointSizeF());
    return font;
}

} // namespace

QString titleOf(const CurveAxis &axis)
{
    return axis.unit.isEmpty() ? axis.label : QString("%1 (%2)").arg(axis.label, axis.unit);
}

CurvePainter::CurvePainter(QWidget &canvas, const CurveModel &model, const Plot &plot)
    : m_painter(&canvas), m_palette(canvas.palette()), m_bounds(canvas.rect()), m_model(model), m_plot(plot),
      m_area(plot.area())
{
    m_painter.setFont(smallFont(canvas));
}

QRectF CurvePainter::plotArea(const QWidget &canvas)
{
    const QFontMetrics metrics(smallFont(canvas));
    return canvas.rect().adjusted(metrics.height() + metrics.horizontalAdvance("-0000") + 12, metrics.height() + 6, 0,
                                  0);
}

void CurvePainter::paint(const QString &emptyText, const std::optional<QRectF> &rubberBand)
{
    m_painter.fillRect(m_bounds, m_palette.base());
    const std::vector<size_t> order = m_model.paintOrder();
    if (order.empty()) {
        const QString allHidden = QCoreApplication::translate("CurveEditor", "Check a curve in the list to show it.");
        paintMessage(m_model.tracks().empty() ? emptyText : allHidden, m_bounds);
        return;
    }
    paintAxes();
    m_painter.setClipRect(m_area);
    paintGrid();
    m_painter.setRenderHint(QPainter::Antialiasing);
    for (const size_t index : order)
        paintCurve(m_model.tracks()[index], index == m_model.active());
    if (const std::optional<double> input = m_model.liveInput())
        paintLiveInput(*input);
    paintGrips();
    for (const size_t index : order)
        paintKeys(m_model.tracks()[index]);

    if (m_model.tracks()[m_model.active()].curve.keys.size() < 2) {
        paintMessage(QCoreApplication::translate("CurveEditor", "Double-click to add a key."),
                     m_area.adjusted(0, 0.7 * m_area.height(), 0, 0));
    }
    if (rubberBand) {
        m_painter.setPen(colors::accent);
        m_painter.setBrush(faded(colors::accent, 0.15));
        m_painter.drawRect(*rubberBand);
    }
}

void CurvePainter::paintGrid()
{
    const CurveAxis &input = m_model.tracks()[m_model.active()].input;
    const CurveAxis &value = m_model.tracks()[m_model.active()].value;
    const Extent &shown = m_plot.shown();
    const QRectF inRange(m_plot.toPixel(glm::clamp(Vec2(input.min, value.max), shown.low, shown.high)),
                         m_plot.toPixel(glm::clamp(Vec2(input.max, value.min), shown.low, shown.high)));
    m_painter.fillRect(m_area, m_palette.alternateBase());
    m_painter.fillRect(inRange, m_palette.base());

    const auto lines = [&](const Vec2 &step, double opacity) {
        for (const int axis : {0, 1}) {
            for (const double tick : m_plot.ticks(axis, step[axis])) {
                const QPoint at = m_plot.toPixel(Vec2(tick)).toPoint();
                const QRectF line = axis == 0 ? QRectF(at.x(), m_area.top(), 1, m_area.height())
                                              : QRectF(m_area.left(), at.y(), m_area.width(), 1);
                m_painter.fillRect(line, faded(m_palette.text().color(), tick == 0 ? 2.5 * opacity : opacity));
            }
        }
    };
    lines(m_plot.gridStep(), 0.028);
    lines(m_plot.labelStep(), 0.06);
}

QString CurvePainter::titles(CurveAxis NamedCurve::*axis) const
{
    QStringList titles;
    for (const Track &track : m_model.tracks()) {
        if (track.visible)
            titles << titleOf(track.*axis);
    }
    titles.removeDuplicates();
    return titles.join(", ");
}

QRectF CurvePainter::labelRect(const QString &text) const
{
    return {QPointF(), m_painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(8, 0)};
}

QRectF CurvePainter::tagRect(double input) const
{
    QRectF tag = labelRect(readout(input, m_plot.unitsPerPixel().x)).adjusted(0, 0, 2, 2);
    // It stays in the ruler when the input is out of sight.
    const double x = std::min(m_plot.toPixel({input, 0}).x(), m_area.right() - tag.width() / 2);
    tag.moveCenter({std::max(m_area.left(), x), m_area.top() / 2});
    return tag;
}

void CurvePainter::paintAxes()
{
    const QFontMetrics metrics = m_painter.fontMetrics();
    const QRectF ruler(0, 0, m_bounds.width(), m_area.top());
    m_painter.fillRect(ruler, m_palette.window());
    m_painter.fillRect(QRectF(0, 0, m_area.left(), m_bounds.height()), m_palette.window());

    m_painter.setPen(m_palette.windowText().color());
    const QString inputTitle = metrics.elidedText(titles(&NamedCurve::input), Qt::ElideRight, int(m_area.width() / 3));
    const double titleEnd = labelRect(inputTitle).width();
    m_painter.drawText(ruler.adjusted(4, 0, 0, 0), Qt::AlignVCenter, inputTitle);
    m_painter.save();
    m_painter.rotate(-90);
    m_painter.drawText(QRectF(-m_area.bottom(), 3, m_area.height(), metrics.height()), Qt::AlignCenter,
                       metrics.elidedText(titles(&NamedCurve::value), Qt::ElideRight, int(m_area.height())));
    m_painter.restore();

    m_painter.setPen(m_palette.placeholderText().color());
    const std::optional<double> input = m_model.liveInput();
    const QRectF tag = input ? tagRect(*input) : QRectF();
    for (const double t : m_plot.ticks(0, m_plot.labelStep().x)) {
        QRectF rect = labelRect(tickText(t));
        rect.moveCenter({m_plot.toPixel({t, 0}).x(), ruler.center().y()});
        if (rect.left() > titleEnd && !rect.intersects(tag) && rect.right() - 4 < m_bounds.right())
            m_painter.drawText(rect, Qt::AlignCenter, tickText(t));
    }
    for (const double v : m_plot.ticks(1, m_plot.labelStep().y)) {
        QRectF rect = labelRect(tickText(v));
        rect.moveCenter(m_plot.toPixel({0, v}));
        rect.moveRight(m_area.left());
        if (rect.top() > m_area.top() - 4 && rect.bottom() - 2 < m_bounds.bottom())
            m_painter.drawText(rect, Qt::AlignCenter, tickText(v));
    }
}

bool CurvePainter::isCrowded(const Curve &curve) const
{
    return double(keysBetween(curve, m_plot.shown().low.x, m_plot.shown().high.x).size()) > m_area.width() / 6;
}

QPolygonF CurvePainter::trace(const Curve &curve, double from, double to) const
{
    from = std::max(from, m_plot.shown().low.x);
    to = std::min(to, m_plot.shown().high.x);
    if (from >= to)
        return {};
    const double step = samplePixels * m_plot.unitsPerPixel().x;
    std::vector<double> times{to};
    for (int i = 0; from + i * step < to; ++i)
        times.push_back(from + i * step);
    // Sampling on and just before each key keeps corners sharp and steps upright.
    for (const CurveKey &key : keysBetween(curve, from, to))
        times.insert(times.end(), {std::max(from, key.t - step / 100), key.t});
    std::ranges::sort(times);

    QPolygonF line;
    for (const double t : times) {
        const QPointF pixel = m_plot.toPixel({t, curve.evaluate(t)});
        line << QPointF(pixel.x(), std::clamp(pixel.y(), -m_area.height(), 2 * m_area.bottom()));
    }
    return line;
}

void CurvePainter::paintCurve(const Track &track, bool active)
{
    const Curve &curve = track.curve;
    const double first = curve.keys.empty() ? 0 : curve.keys.front().t;
    const double last = curve.keys.empty() ? 0 : curve.keys.back().t;
    // Qt strokes a hairline in one pass, but takes very long over a wide line that crosses itself often.
    const bool crowded = isCrowded(curve);
    m_painter.setPen(QPen(track.color, crowded ? 0 : active ? 2.2 : 1.5, Qt::SolidLine, Qt::FlatCap));
    m_painter.drawPolyline(trace(curve, first, last));

    QPen dashed(faded(track.color, 0.8), 0);
    dashed.setDashPattern({5, 4});
    m_painter.setPen(dashed);
    m_painter.drawPolyline(trace(curve, -HUGE_VAL, first));
    m_painter.drawPolyline(trace(curve, last, HUGE_VAL));
}

void CurvePainter::paintKeys(const Track &track)
{
    const bool crowded = isCrowded(track.curve);
    const QRectF reach = m_area + (QMarginsF() + keyRadius);
    for (size_t i = 0; i < track.curve.keys.size(); ++i) {
        const CurveKey &key = track.curve.keys[i];
        const QPointF at = m_plot.toPixel({key.t, key.v});
        if (!reach.contains(at))
            continue;
        const bool selected = track.selected.contains(i);
        const QColor fill = selected ? m_palette.text().color() : track.color;
        if (crowded) {
            m_painter.fillRect(squareAt(at, 1.5).toRect(), fill);
            continue;
        }
        m_painter.setPen(QPen(selected ? track.color : m_palette.base().color(), selected ? 2 : 1));
        m_painter.setBrush(fill);
        const double radius = selected ? keyRadius + 0.5 : keyRadius;
        if (key.interpolation == Interpolation::Cubic) {
            m_painter.drawEllipse(squareAt(at, radius));
        } else if (key.interpolation == Interpolation::Constant) {
            m_painter.drawRect(squareAt(at, radius - 0.5));
        } else {
            const QPointF across(radius + 1, 0);
            m_painter.drawPolygon(
                QPolygonF{at - across, at - across.transposed(), at + across, at + across.transposed()});
        }
    }
}

void CurvePainter::paintGrips()
{
    const std::vector<ScaleGrip> scalers = scaleGrips(m_model, m_plot);
    if (!scalers.empty()) {
        m_painter.setPen(faded(colors::accent, 0.6));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRect(selectionBox(m_model, m_plot) & (m_bounds + (QMarginsF() + 2)));
    }
    for (const ScaleGrip &grip : scalers)
        m_painter.fillRect(squareAt(grip.position, 3.5), colors::accent);

    m_painter.setPen(faded(m_palette.text().color(), 0.8));
    for (const HandleGrip &grip : handleGrips(m_model, m_plot)) {
        m_painter.setBrush(grip.weighted ? m_palette.text() : m_palette.base());
        m_painter.drawLine(m_plot.toPixel(pointOf(m_model, grip.owner)), grip.position);
        m_painter.drawEllipse(squareAt(grip.position, 3));
    }
}

void CurvePainter::paintLiveInput(double input)
{
    const double x = m_plot.toPixel({input, 0}).x();
    const Vec2 precision = m_plot.unitsPerPixel();
    m_painter.setPen(faded(colors::warning, 0.8));
    m_painter.drawLine(QLineF(x, m_area.top(), x, m_area.bottom()));

    std::vector<QRectF> taken;
    for (const size_t index : m_model.paintOrder()) {
        const Track &track = m_model.tracks()[index];
        const double value = track.curve.evaluate(input);
        const QPointF at = m_plot.toPixel({input, value});
        if (!m_area.contains(at))
            continue;
        m_painter.setPen(track.color);
        m_painter.setBrush(colors::warning);
        m_painter.drawEllipse(squareAt(at, 2.5));
        const QString text = readout(value, precision.y);
        QRectF rect = labelRect(text);
        rect.moveBottomLeft(at + QPointF(2, -3));
        const bool rising = track.curve.evaluate(input + rect.width() * precision.x) > value;
        if (rect.top() < m_area.top() || (rising && at.y() + rect.height() < m_area.bottom()))
            rect.moveTop(at.y() + 3);
        if (rect.right() > m_area.right())
            rect.moveRight(x - 2);
        if (std::ranges::none_of(taken, [&](const QRectF &other) { return other.intersects(rect); })) {
            m_painter.drawText(rect, Qt::AlignCenter, text);
            taken.push_back(rect);
        }
    }

    const QRectF tag = tagRect(input);
    m_painter.setClipping(false);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colors::warning);
    m_painter.drawRoundedRect(tag, 3, 3);
    m_painter.setPen(Qt::black);
    m_painter.drawText(tag, Qt::AlignCenter, readout(input, precision.x));
    m_painter.setClipping(true);
}

void CurvePainter::paintMessage(const QString &text, const QRectF &area)
{
    m_painter.setPen(m_palette.placeholderText().color());
    m_painter.drawText(area.adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
}

} // namespace jibarm
