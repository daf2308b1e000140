#pragma once

#include "editor/render/Frustum.h"

#include <QLineF>
#include <QRectF>

#include <optional>

namespace jibarm {

/// Between the world and the pixels of a view's picture.
class PictureProjection
{
public:
    PictureProjection(const View &view, const QRectF &picture);

    /// None behind the eye.
    std::optional<QPointF> toPixel(const Vec3 &point) const;
    /// The part of the segment that is in front of the eye.
    std::optional<QLineF> toPixels(Vec3 from, Vec3 to) const;
    /// The point under a pixel, at a depth along the view's direction.
    Vec3 toWorld(const QPointF &pixel, double depth) const;
    double depthOf(const Vec3 &point) const { return glm::dot(point - m_frustum.eye, m_frustum.axes.forward); }
    double pixelsPerCentimeter(double depth) const;
    const Frustum &frustum() const { return m_frustum; }

private:
    QPointF axisPixel() const;

    Frustum m_frustum;
    QRectF m_picture;
};

} // namespace jibarm
