#include "editor/audit/FloorPlan.h"

#include <QMouseEvent>
#include <QPainter>

namespace jibarm {

FloorPlan::FloorPlan(QWidget *parent) : QWidget(parent)
{
    setMouseTracking(true);
    setAccessibleName(tr("Plan of the floor"));
}

void FloorPlan::setView(const AuditView &view, size_t floor)
{
    m_view = view;
    m_floor = floor;
    m_image = {};
    update();
    if (!view.report)
        return;
    const WalkableArea &area = view.report->area;
    QRect squares;
    for (const Footing &footing : area.footings)
        squares |= QRect(footing.x, footing.y, 1, 1);
    m_bounds = {(QPointF(squares.topLeft()) - QPointF(0.5, 0.5)) * area.square, QSizeF(squares.size()) * area.square};

    constexpr int longestSide = 1024;
    const int shrink = std::max(squares.width(), squares.height()) / longestSide + 1;
    m_image = QImage((squares.width() - 1) / shrink + 1, (squares.height() - 1) / shrink + 1, QImage::Format_ARGB32);
    m_image.fill(Qt::transparent);
    const QColor ground(0x80, 0x88, 0x94);
    const std::vector<QRgb> heat = view.heat(ground);
    const AuditFloor &band = view.report->floors[floor];
    for (const Footing &footing : area.footings) {
        const QPoint pixel((footing.x - squares.x()) / shrink, (footing.y - squares.y()) / shrink);
        const bool isHot = heat[footing.spot] != ground.rgb();
        if (footing.feet.z >= band.lowest && footing.feet.z <= band.highest && (isHot || m_image.pixel(pixel) == 0))
            m_image.setPixel(pixel,
                             isHot ? heat[footing.spot] : qRgba(ground.red(), ground.green(), ground.blue(), 110));
    }
}

void FloorPlan::setSelected(std::optional<size_t> finding)
{
    m_selected = finding;
    update();
}

QTransform FloorPlan::toPixels() const
{
    constexpr double margin = 10;
    const bool isXUp = m_bounds.height() >= m_bounds.width();
    const QSizeF shown = isXUp ? m_bounds.size().transposed() : m_bounds.size();
    const double scale =
        std::max(1e-9, std::min((width() - 2 * margin) / shown.width(), (height() - 2 * margin) / shown.height()));
    QTransform transform = QTransform::fromTranslate(width() / 2.0, height() / 2.0);
    return transform.scale(scale, scale)
        .rotate(isXUp ? -90 : 0)
        .translate(-m_bounds.center().x(), -m_bounds.center().y());
}

std::vector<AuditPin> FloorPlan::pins() const
{
    const QTransform transform = toPixels();
    std::vector<AuditPin> pins;
    for (const size_t index : m_view.findings()) {
        const Fault &fault = m_view.report->findings[index].worst;
        if (m_view.report->floorOf(fault.spot) == m_floor)
            pins.push_back({index, transform.map(QPointF(fault.position.x, fault.position.y))});
    }
    return pins;
}

void FloorPlan::paintEvent(QPaintEvent * /*event*/)
{
    constexpr size_t mostNumbered = 3;
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (m_image.isNull())
        return;
    painter.setTransform(toPixels());
    painter.drawImage(m_bounds, m_image);
    painter.resetTransform();
    paintPins(painter, *m_view.report, pins(), m_selected, mostNumbered);
}

void FloorPlan::mouseMoveEvent(QMouseEvent *event)
{
    setCursor(findingAt(pins(), event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void FloorPlan::mousePressEvent(QMouseEvent *event)
{
    if (const std::optional<size_t> found = findingAt(pins(), event->position());
        found && event->button() == Qt::LeftButton)
        emit picked(*found);
}

} // namespace jibarm
