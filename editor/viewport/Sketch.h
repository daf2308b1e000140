#pragma once

#include "editor/viewport/ScenePane.h"

namespace jibarm {

/// Draws in the world, with a dark casing that keeps thin lines readable on any level.
class Sketch
{
public:
    static constexpr QColor casingColor{0, 0, 0, 120};

    Sketch(QPainter &painter, const PictureProjection &projection) : m_painter(painter), m_projection(projection) {}

    void path(const std::vector<Vec3> &points, const QColor &color, double width = 1.8) const;
    /// Fills the part of a flat shape that is in front of the eye.
    void polygon(const std::vector<Vec3> &corners, const QColor &color) const;
    void dot(const Vec3 &point, const QColor &color, double pixels) const;
    void sphere(const Vec3 &center, double radius, const QColor &color) const;
    void label(const Vec3 &point, const QString &text) const;
    void frustum(const View &view, double screenAspect, const QColor &color) const;

private:
    QPainter &m_painter;
    PictureProjection m_projection;
};

} // namespace jibarm
