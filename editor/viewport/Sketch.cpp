#include "editor/viewport/Sketch.h"

#include <QPainter>

namespace jibarm {

namespace {

constexpr double frustumDepth = 70;

} // namespace

void Sketch::path(const std::vector<Vec3> &points, const QColor &color, double width) const
{
    QList<QLineF> lines;
    for (size_t i = 1; i < points.size(); ++i) {
        if (const std::optional<QLineF> line = m_projection.toPixels(points[i - 1], points[i]))
            lines << *line;
    }
    m_painter.setPen(QPen(casingColor, width + 1, Qt::SolidLine, Qt::FlatCap));
    m_painter.drawLines(lines);
    m_painter.setPen(QPen(color, width));
    m_painter.drawLines(lines);
}

void Sketch::polygon(const std::vector<Vec3> &corners, const QColor &color) const
{
    QPolygonF shape;
    for (size_t i = 0; i < corners.size(); ++i) {
        if (const std::optional<QLineF> edge = m_projection.toPixels(corners[i], corners[(i + 1) % corners.size()]))
            shape << edge->p1() << edge->p2();
    }
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(color);
    m_painter.drawPolygon(shape);
}

void Sketch::dot(const Vec3 &point, const QColor &color, double pixels) const
{
    m_painter.setPen(QColor(0, 0, 0, 200));
    m_painter.setBrush(color);
    if (const std::optional<QPointF> at = m_projection.toPixel(point))
        m_painter.drawEllipse(*at, pixels, pixels);
}

void Sketch::sphere(const Vec3 &center, double radius, const QColor &color) const
{
    m_painter.setPen(QPen(color, 1.2));
    m_painter.setBrush(Qt::NoBrush);
    if (const std::optional<QPointF> at = m_projection.toPixel(center)) {
        const double pixels = std::max(2.0, radius * m_projection.pixelsPerCentimeter(m_projection.depthOf(center)));
        m_painter.drawEllipse(*at, pixels, pixels);
    }
}

void Sketch::label(const Vec3 &point, const QString &text) const
{
    if (const std::optional<QPointF> at = m_projection.toPixel(point)) {
        const QSizeF size = m_painter.fontMetrics().size(0, text) + QSize(6, 0);
        const QRectF plate(*at - QPointF(size.width() + 9, size.height() / 2), size);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(casingColor);
        m_painter.drawRoundedRect(plate, 3, 3);
        m_painter.setPen(Qt::white);
        m_painter.drawText(plate, Qt::AlignCenter, text);
    }
}

void Sketch::frustum(const View &view, double screenAspect, const QColor &color) const
{
    const Frustum shape(view, pictureOf(view, screenAspect).aspect);
    const auto corner = [&](const Vec2 &side, double depth) {
        return shape.eye + shape.axes.toWorld(
                               Vec3(depth, (side + shape.offset) * shape.halfExtent * (shape.perspective ? depth : 1)));
    };
    std::vector<Vec3> back;
    std::vector<Vec3> front;
    for (const Vec2 &side : {Vec2(-1, 1), Vec2(1, 1), Vec2(1, -1), Vec2(-1, -1), Vec2(-1, 1)}) {
        back.push_back(corner(side, shape.nearDistance));
        front.push_back(corner(side, shape.nearDistance + frustumDepth));
        path({corner(side, 0), front.back()}, color, 1);
    }
    path(back, color, 1);
    path(front, color);
    dot(view.position, color, 3.5);
}

} // namespace jibarm
