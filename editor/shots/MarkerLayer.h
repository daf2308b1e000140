#pragma once

#include "editor/shots/Gizmo.h"
#include "editor/shots/MarkerModel.h"

namespace jibarm {

/// Draws a level's markers over a pane, and selects and edits them there.
class MarkerLayer : public PaneLayer
{
public:
    /// The game's view has no gizmos and shows no outlines until it is asked to. Dummies can be dragged in both.
    MarkerLayer(MarkerModel &model, bool isGameView);

    void setOutlined(bool outlined);

    void paint(QPainter &painter, const ScenePane &pane) override;
    std::vector<double> state(const ScenePane &pane) const override;
    QString caption(const ScenePane &pane) const override;
    void hover(ScenePane &pane, const std::optional<QPointF> &pixel) override;
    bool click(ScenePane &pane, const QPointF &pixel) override;
    bool grab(ScenePane &pane, const QMouseEvent &press) override;
    void drag(ScenePane &pane, const QMouseEvent &move) override;
    void drop(ScenePane &pane, bool keep) override;

private:
    struct Drag
    {
        Gizmo gizmo;
        GizmoHandle handle;
        QPointF start;
        FieldRef level;
        Asset original;
    };

    std::optional<Gizmo> gizmo(const ScenePane &pane) const;
    const Prop *propAt(const ScenePane &pane, const QPointF &pixel) const;
    const Marker *markerOf(const Prop *prop) const;
    const Marker *markerAt(const ScenePane &pane, const QPointF &pixel) const;
    void dragTo(const QPointF &pixel, bool snaps);
    void keepOnFloor(const Marker &before, Marker &dummy) const;
    void paintPlumbLines(QPainter &painter, const ScenePane &pane, const Marker &marker) const;
    void paintGameBadges(QPainter &painter, const ScenePane &pane) const;

    MarkerModel &m_model;
    bool m_isGameView;
    bool m_isOutlined;
    std::optional<GizmoHandle> m_hot;
    std::optional<Drag> m_drag;
};

} // namespace jibarm
