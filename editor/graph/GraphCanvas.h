#pragma once

#include "editor/graph/DiagramPainter.h"

#include <QPointer>
#include <QWidget>

namespace jibarm {

class NameBox;

/// Draws the model's machine, and turns the mouse into edits of it.
class GraphCanvas : public QWidget
{
    Q_OBJECT

public:
    explicit GraphCanvas(GraphModel &model);

    QPointF toPixel(const QPointF &point) const { return (point - m_view.center) * m_view.zoom + rect().center(); }
    QPointF toDiagram(const QPointF &pixel) const { return (pixel - rect().center()) / m_view.zoom + m_view.center; }
    /// Where a command puts new states: at the pointer, or in the middle when that is elsewhere.
    QPointF insertionPoint() const;

    const DiagramActivity &activity() const { return m_activity; }
    void setActivity(DiagramActivity activity);

    /// Everything when the selection is empty.
    void frame(const DiagramSelection &selection);
    /// Goes to the first free place at or below the point. With no mode, the user is asked for its name.
    void addState(const QPointF &point, const std::string &mode = {});
    void renameSelected();
    /// An arrow follows the pointer from the selected node until the next click.
    void startConnecting();

signals:
    void menuRequested(const QPoint &position);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragMoveEvent(QDragMoveEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    struct Framing
    {
        QPointF center;
        double zoom = 1;
        bool followsSize = true; ///< Until the user pans, zooms or edits, a resize frames everything again.
    };

    /// What lies under a pixel.
    struct Hit
    {
        int node = -1;
        int edge = -1;
        int value = -1;
        bool connects = false; ///< A drag from here draws an arrow.
    };

    struct Drag
    {
        enum class Kind { Pan, Box, Move, Connect };

        Kind kind = Kind::Pan;
        Qt::MouseButton button = Qt::NoButton;
        QPointF pixel;
        QPointF from;
        QPointF to;
        Hit hit;
        DiagramSelection selection;
        bool hasMoved = false;
    };

    const MachineDiagram &diagram() const { return m_moved ? *m_moved : m_model.diagram(); }
    Hit hitAt(const QPointF &pixel) const;
    QString tipAt(const Hit &hit) const;
    void pick(const Hit &hit, Qt::KeyboardModifiers modifiers);
    void continueDrag(Drag &drag, const QPointF &pixel);
    void finishConnecting(const Drag &drag);
    void cancelDrag();
    void setRinged(int node);
    void followOpening();
    void followChange();

    GraphModel &m_model;
    Framing m_view;
    std::map<QString, Framing> m_views;
    QString m_viewKey;
    DiagramActivity m_activity;
    std::optional<Drag> m_drag;
    std::optional<MachineDiagram> m_moved; ///< The document changes only when the states are let go.
    std::optional<QPointF> m_pointer;
    int m_ringed = -1;
    QPointer<NameBox> m_nameBox;
};

} // namespace jibarm
