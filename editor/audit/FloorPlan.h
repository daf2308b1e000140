#pragma once

#include "editor/audit/AuditView.h"

#include <QWidget>

namespace jibarm {

/// One floor of an audit from above, which no roof can hide.
class FloorPlan : public QWidget
{
    Q_OBJECT

public:
    explicit FloorPlan(QWidget *parent = nullptr);

    void setView(const AuditView &view, size_t floor);
    void setSelected(std::optional<size_t> finding);
    std::vector<AuditPin> pins() const;
    QSize sizeHint() const override { return {280, 100}; }

signals:
    void picked(size_t finding);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    /// From the world's X and Y to pixels. The longer side lies across.
    QTransform toPixels() const;

    AuditView m_view;
    size_t m_floor = 0;
    std::optional<size_t> m_selected;
    QRectF m_bounds; ///< Of all floors, in the world.
    QImage m_image;  ///< It covers the bounds.
};

} // namespace jibarm
