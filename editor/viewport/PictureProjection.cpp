#include "editor/viewport/PictureProjection.h"

namespace jibarm {

namespace {

constexpr double nearestDepth = 1;

} // namespace

PictureProjection::PictureProjection(const View &view, const QRectF &picture)
    : m_frustum(view, std::max(picture.width(), 1.0) / std::max(picture.height(), 1.0)), m_picture(picture)
{}

QPointF PictureProjection::axisPixel() const
{
    const Vec2 aside = m_frustum.offset * Vec2(m_picture.width(), m_picture.height()) / 2.0;
    return m_picture.center() + QPointF(-aside.x, aside.y);
}

double PictureProjection::pixelsPerCentimeter(double depth) const
{
    return m_picture.width() / (2 * m_frustum.halfExtent.x * (m_frustum.perspective ? depth : 1));
}

std::optional<QPointF> PictureProjection::toPixel(const Vec3 &point) const
{
    const Vec3 local = m_frustum.axes.toLocal(point - m_frustum.eye);
    if (local.x < nearestDepth / 2)
        return std::nullopt;
    return axisPixel() + QPointF(local.y, -local.z) * pixelsPerCentimeter(local.x);
}

std::optional<QLineF> PictureProjection::toPixels(Vec3 from, Vec3 to) const
{
    Vec3 &nearer = depthOf(from) < depthOf(to) ? from : to;
    if (depthOf(nearer) < nearestDepth && std::max(depthOf(from), depthOf(to)) > nearestDepth)
        nearer = lerp(from, to, (nearestDepth - depthOf(from)) / (depthOf(to) - depthOf(from)));
    const std::optional<QPointF> start = toPixel(from);
    const std::optional<QPointF> end = toPixel(to);
    return start && end ? std::optional(QLineF(*start, *end)) : std::nullopt;
}

Vec3 PictureProjection::toWorld(const QPointF &pixel, double depth) const
{
    const QPointF aside = (pixel - axisPixel()) / pixelsPerCentimeter(depth);
    return m_frustum.eye + m_frustum.axes.toWorld({depth, aside.x(), -aside.y()});
}

} // namespace jibarm
