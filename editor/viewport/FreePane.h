#pragma once

#include "editor/viewport/PitchArc.h"
#include "editor/viewport/ScenePane.h"

#include <set>

namespace jibarm {

/// Looks at the camera from outside, and edits the arm by the handles of its arc.
class FreePane : public ScenePane
{
    Q_OBJECT

public:
    FreePane(Document &document, Preview &preview, PreviewScene &scene);

    View view() const override;
    /// The selected mode's, or failing that the leading mode's.
    std::optional<PitchArc> arc() const;

    /// Looks at the character and its arc from the side.
    void frameCharacter();
    /// Looks at a ball of this radius, from the present direction, and asks to be shown.
    void frame(const Vec3 &center, double radius);
    /// Stands at a place, and asks to be shown.
    void lookFrom(const Vec3 &position, const Rotation &rotation);
    /// Asks to be shown. A view that the user has not chosen rises, to show the floor around the character.
    void survey();
    /// The feelers, pivots and arc can make way for other work.
    void setRigShown(bool shown);
    void setFollowing(bool following) { m_following = following; }
    /// Leaves out what stands between this view and the character.
    void setCutaway(bool cutaway);

signals:
    /// There is something to see here, so the pane should not stay hidden.
    void wanted();

protected:
    std::vector<double> overlayState() const override;
    void paintOverlay(QPainter &painter) override;
    bool event(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void keyReleaseEvent(QKeyEvent *event) override;

private:
    enum class Motion { None, Fly, Orbit, Pan, Dolly };

    struct HandleDrag
    {
        PitchArc arc;
        size_t handle;
        AssetId mode;
        Asset original;
        QPointF start;
        PictureProjection projection;
    };

    void followCharacter();
    void fly();
    void dolly(double steps);
    void navigate(const QPointF &moved);
    std::optional<size_t> handleAt(const QPointF &pixel) const;
    void beginDrag(size_t handle, const QPointF &pixel);
    void dragTo(const QPointF &pixel, Qt::KeyboardModifiers modifiers);
    void stop(bool keepEdit);
    QString caption(const std::optional<PitchArc> &shown) const;
    Vec3 eye() const { return m_focus - axesOf(m_rotation).forward * m_distance; }

    Document &m_document;
    Vec3 m_focus{};
    Rotation m_rotation;
    double m_distance = 1000;
    Vec3 m_character{};
    std::optional<Vec3> m_framed; ///< While the view is about this point, it leaves the character be.
    bool m_following = true;
    bool m_cutaway = true;
    bool m_isRigShown = true;
    bool m_wasMoved = false;

    Motion m_motion = Motion::None;
    QPointF m_pointer;
    std::set<int> m_keys;
    double m_flySpeed = 600;
    QTimer m_flight;
    QElapsedTimer m_sinceFlight;
    std::optional<size_t> m_hot;
    std::optional<HandleDrag> m_drag;
};

} // namespace jibarm
