#pragma once

#include "editor/preview/Preview.h"
#include "editor/render/Frustum.h"
#include "editor/viewport/PaneLayer.h"
#include "editor/viewport/PreviewScene.h"

#include <QPointer>
#include <QWidget>

namespace jibarm {

/// Between the world and the pixels of a view's picture.
class PictureProjection
{
public:
    PictureProjection(const View &view, const QRectF &picture);

    /// None behind the eye.
    std::optional<QPointF> toPixel(const Vec3 &point) const;
    /// The part of the segment that is in front of the eye.
    std::optional<QLineF> toPixels(Vec3 from, Vec3 to) const;
    /// The point under a pixel, at a depth along the view's direction.
    Vec3 toWorld(const QPointF &pixel, double depth) const;
    double depthOf(const Vec3 &point) const { return glm::dot(point - m_frustum.eye, m_frustum.axes.forward); }
    double pixelsPerCentimeter(double depth) const;
    const Frustum &frustum() const { return m_frustum; }

private:
    Frustum m_frustum;
    QRectF m_picture;
};

/// One picture of the preview. It renders only when what it shows has changed: quickly while that goes on, and once
/// more, smoothly, at rest.
class ScenePane : public QWidget
{
    Q_OBJECT

public:
    ScenePane(Preview &preview, PreviewScene &scene);

    /// The present frame at its best, without overlays. Null when there is nothing to render, or no OpenGL.
    QImage picture();
    /// The preview's, unless the pane watches another. Null when there is nothing to show.
    const Playtest *playtest() const { return m_watched ? m_watched() : m_preview.playtest(); }
    /// These three need a playtest.
    virtual View view() const = 0;
    PictureProjection projection() const;
    QRect shownRect() const;

    /// Shows another playtest in the same level, and takes no input from then on.
    void watch(const std::function<const Playtest *()> &source);
    /// Catches up with the playtest. It happens by itself whenever the preview advances.
    void refresh();
    /// The layer is borrowed, and may be deleted at any time. Later layers paint on top and get the mouse first.
    void addLayer(PaneLayer *layer);

    /// The floor under a pixel; from a wall or a ceiling, the floor beside or below it.
    std::optional<Vec3> floorAt(const QPointF &pixel) const;
    void placeCharacterOn(const Vec3 &feet);
    /// While this is set, a click puts the character there.
    void setPlacing(bool placing);

signals:
    void rendered();
    void placingEnded();

protected:
    /// The part of the widget that stands for a screen.
    virtual QRect screenRect() const { return rect(); }
    virtual Opacities opacities() const { return {}; }
    /// Numbers that change whenever the overlay does.
    virtual std::vector<double> overlayState() const = 0;
    virtual QImage graded(const QImage &image) const { return image; }
    virtual void paintOverlay(QPainter &painter) = 0;
    /// A layer took a press that did not become a drag.
    virtual void grabWasClick(const QMouseEvent & /*release*/) {}

    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    Preview &preview() const { return m_preview; }
    bool isWatching() const { return bool(m_watched); }
    void placeCharacter(const QPointF &pixel);
    /// Text on a dark plate along the bottom.
    void paintCaption(QPainter &painter, const QString &text) const;
    static std::vector<double> stateOf(const View &view);

private:
    std::vector<double> sceneState() const;
    std::vector<double> paintedState() const;
    std::vector<PaneLayer *> layersFromTop() const;
    PreviewScene::Meshes layerMeshes() const;
    bool offerToLayers(QEvent *event);
    bool continueGrab(QEvent *event);
    bool isStale() const;
    void renderScene(Renderer::Quality quality);

    Preview &m_preview;
    PreviewScene &m_scene;
    std::function<const Playtest *()> m_watched;
    PoseFollower m_figure;
    std::vector<QPointer<PaneLayer>> m_layers;
    QPointer<PaneLayer> m_grabber;
    std::optional<QPointF> m_clickStart;
    QImage m_image;
    std::vector<double> m_renderedState;
    PreviewScene::Meshes m_renderedMeshes;
    std::vector<double> m_paintedOverlay;
    QTimer m_rest;
    double m_resolution = 1;
    int m_slowFrames = 0;
    bool m_placing = false;
};

} // namespace jibarm
