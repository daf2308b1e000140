#pragma once

#include "editor/sequence/OpenSequence.h"
#include "editor/viewport/PaneLayer.h"

#include <QPointF>

namespace jibarm {

/// The roles as they stand in the playtest, under their own names and in the sequence's order.
std::vector<Roles::Actor> castOf(const Sequence &sequence, const Playtest &playtest);

/// Names the roles in the free view, draws their line, and drags them over the floor.
class RoleLayer : public PaneLayer
{
    Q_OBJECT

public:
    explicit RoleLayer(OpenSequence &sequence);

    void paint(QPainter &painter, const ScenePane &pane) override;
    QString caption(const ScenePane &pane) const override;
    bool grab(ScenePane &pane, const QMouseEvent &press) override;
    void drag(ScenePane &pane, const QMouseEvent &move) override;
    void drop(ScenePane &pane, bool keep) override;

private:
    struct Drag
    {
        std::optional<Entry<RoleSettings>> role; ///< None for the character, who takes the whole scene along.
        Vec3 feet{};
        QPointF fromPointer; ///< To the feet.
    };

    OpenSequence &m_sequence;
    std::optional<Drag> m_drag;
};

} // namespace jibarm
