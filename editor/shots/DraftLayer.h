#pragma once

#include "editor/shots/MarkerEdits.h"
#include "editor/viewport/PaneLayer.h"

namespace jibarm {

/// Draws a new marker, or a whole shot, on the floor with one click or drag.
class DraftLayer : public PaneLayer
{
    Q_OBJECT

public:
    explicit DraftLayer(MarkerModel &model) : m_model(model) {}

    const std::optional<Blueprint> &blueprint() const { return m_blueprint; }
    /// None stops drawing.
    void setBlueprint(std::optional<Blueprint> blueprint);

    void paint(QPainter &painter, const ScenePane &pane) override;
    QString caption(const ScenePane &pane) const override;
    void hover(ScenePane &pane, const std::optional<QPointF> &pixel) override;
    bool grab(ScenePane &pane, const QMouseEvent &press) override;
    void drag(ScenePane &pane, const QMouseEvent &move) override;
    void drop(ScenePane &pane, bool keep) override;

signals:
    void blueprintChanged();
    void shotAdded(const jibarm::Marker &zone);

private:
    MarkerModel &m_model;
    std::optional<Blueprint> m_blueprint;
    std::optional<FloorStroke> m_stroke;
};

} // namespace jibarm
