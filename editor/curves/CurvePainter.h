#pragma once

#include "editor/curves/Grips.h"

#include <QPainter>
#include <QPalette>

namespace jibarm {

/// "Pitch (°)"
QString titleOf(const CurveAxis &axis);

/// Paints one frame of the curve editor's canvas.
class CurvePainter
{
public:
    CurvePainter(QWidget &canvas, const CurveModel &model, const Plot &plot);

    /// What is left of a canvas by the ruler above and the value axis beside it.
    static QRectF plotArea(const QWidget &canvas);

    void paint(const QString &emptyText, const std::optional<QRectF> &rubberBand);

private:
    void paintGrid();
    void paintAxes();
    void paintCurve(const Track &track, bool active);
    void paintKeys(const Track &track);
    void paintGrips();
    void paintLiveInput(double input);
    void paintMessage(const QString &text, const QRectF &area);

    QPolygonF trace(const Curve &curve, double from, double to) const;
    bool isCrowded(const Curve &curve) const;
    QString titles(CurveAxis NamedCurve::*axis) const;
    QRectF labelRect(const QString &text) const;
    QRectF tagRect(double input) const;

    QPainter m_painter;
    const QPalette m_palette;
    const QRectF m_bounds;
    const CurveModel &m_model;
    const Plot &m_plot;
    const QRectF m_area;
};

} // namespace jibarm
