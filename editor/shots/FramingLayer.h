#pragma once

#include "editor/document/Document.h"
#include "editor/viewport/PaneLayer.h"

#include <QRectF>

namespace jibarm {

/// The screen point, dead zone, soft zone and hard limits of the selected mode, while the game's view shows that mode.
class FramingLayer : public PaneLayer
{
public:
    explicit FramingLayer(Document &document);

    void setShown(bool shown);

    void paint(QPainter &painter, const ScenePane &pane) override;
    std::vector<double> state(const ScenePane &pane) const override;
    QString caption(const ScenePane &pane) const override;
    void hover(ScenePane &pane, const std::optional<QPointF> &pixel) override;
    bool grab(ScenePane &pane, const QMouseEvent &press) override;
    void drag(ScenePane &pane, const QMouseEvent &move) override;
    void drop(ScenePane &pane, bool keep) override;

private:
    /// In the screen's units, from -1 to 1.
    struct Guides
    {
        QRectF picture;
        Vec2 point{};
        std::array<Vec2, 3> reach{}; ///< From the inside out.
        std::array<bool, 2> isConstant{};
        std::optional<Vec3> framed;

        QPointF toPixel(const Vec2 &screen) const;
        Vec2 toScreen(const QPointF &pixel) const;
        /// Held within the picture, so that its edges can be reached.
        QRectF box(size_t zone) const;
        QPointF knob(size_t zone) const;
    };

    struct Grip
    {
        std::optional<size_t> zone; ///< None for the screen point.
        std::array<bool, 2> axes{true, true};

        bool operator==(const Grip &) const = default;
    };

    struct Drag
    {
        Guides guides;
        Grip grip;
        QPointF start;
        AssetId mode;
        Asset original;
    };

    std::optional<Guides> guidesIn(const ScenePane &pane) const;
    static std::optional<Grip> gripAt(const Guides &guides, const QPointF &pixel);

    Document &m_document;
    bool m_isShown = true;
    std::optional<Grip> m_hot;
    std::optional<Drag> m_drag;
};

} // namespace jibarm
