#pragma once

#include "editor/viewport/PaneLayer.h"

namespace jibarm {

class Preview;
class TakeDeck;

/// The camera's path through the take, in the free view: A's and B's when they are compared. A click on it goes there.
class TakePathLayer : public PaneLayer
{
public:
    TakePathLayer(Preview &preview, QObject *parent);

    void paint(QPainter &painter, const ScenePane &pane) override;
    std::vector<double> state(const ScenePane &pane) const override;
    bool click(ScenePane &pane, const QPointF &pixel) override;

private:
    Preview &m_preview;
};

/// Says which of two game views is A and which is B.
class SideBadge : public PaneLayer
{
public:
    SideBadge(const TakeDeck &deck, bool isPinned, QObject *parent);

    void paint(QPainter &painter, const ScenePane &pane) override;

private:
    const TakeDeck &m_deck;
    bool m_isPinned;
};

} // namespace jibarm
