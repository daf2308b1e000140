#pragma once

#include "editor/sequence/TrackLayout.h"

#include <QPixmap>
#include <QTimer>
#include <QWidget>

namespace jibarm {

class GamePane;

/// A sequence's shots in time, which the mouse scrubs, trims, overlaps and reorders.
class ShotTrack : public QWidget
{
    Q_OBJECT

public:
    /// The pane draws the thumbnails.
    ShotTrack(OpenSequence &sequence, GamePane &pane);

    const TrackLayout &track() const { return m_track; }
    const std::vector<QImage> &thumbnails() const { return m_thumbnails; }
    void showAll();

signals:
    void cueWanted(double time);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Drag
    {
        TrackPart part;
        bool pans = false;
        double grabbed = 0; ///< The time under the pointer.
        double edge = 0;    ///< The time of what is held.
        std::vector<double> times;
        Asset original;
        std::string pointer; ///< What to select at the end.
        bool isEditing = false;
    };

    void follow();
    void redraw();
    void drawThumbnail();
    double snapped(double time, Qt::KeyboardModifiers modifiers) const;
    void dragPart(double pointerTime, Qt::KeyboardModifiers modifiers);
    void endDrag(bool keep);
    QString explain(const TrackPart &part) const;

    OpenSequence &m_sequence;
    GamePane &m_pane;
    TrackLayout m_track;
    AssetId m_shown = AssetId::None;
    bool m_showsAll = true;
    QPixmap m_lanes; ///< Null when it must be painted again.
    std::vector<QImage> m_thumbnails;
    size_t m_nextThumbnail = 0;
    QTimer m_drawing;
    std::optional<Drag> m_drag;
};

} // namespace jibarm
