#pragma once

#include "editor/preview/Preview.h"
#include "editor/viewport/PaneLayer.h"
#include "editor/viewport/PictureProjection.h"
#include "editor/viewport/PreviewScene.h"

#include <QPointer>
#include <QWidget>

namespace jibarm {

/// One picture of the preview. It renders only when what it shows has changed: quickly while that goes on, and once
/// more, smoothly, at rest.
class ScenePane : public QWidget
{
    Q_OBJECT

public:
    ScenePane(Preview &preview, PreviewScene &scene);

    /// The present frame at its best, without overlays. Null when there is nothing to render, or no OpenGL.
    QImage picture();
    /// What another playtest in the same level shows its player.
    QImage thumbnailOf(const Playtest &other, QSize size);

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

    /// Whose model a file that is dropped on this pixel would be: no name for the subject, or a dummy's.
    std::optional<std::string> wearerAt(const QPointF &pixel) const;
    /// A caption that stands in for all others while a file is dragged over it.
    void showDropHint(const QString &hint);
    /// In place of QWidget's, since another widget may do the painting.
    void update();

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
    virtual PictureEffects effects() const { return {}; }
    /// Numbers that change whenever the overlay does.
    virtual std::vector<double> overlayState() const { return {}; }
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
    class Glass;
    using Meshes = std::vector<std::shared_ptr<const Drawable>>;

    void paint(QPainter &painter, const std::function<void()> &paintPicture);
    void warmUpArt();
    std::vector<double> sceneState() const;
    std::vector<double> paintedState() const;
    std::vector<PaneLayer *> layersFromTop() const;
    Meshes layerMeshes() const;
    bool offerToLayers(QEvent *event);
    bool continueGrab(QEvent *event);
    bool isStale() const;
    void renderScene(Renderer::Quality quality);

    Preview &m_preview;
    PreviewScene &m_scene;
    std::function<const Playtest *()> m_watched;
    Glass *m_glass = nullptr; ///< Only with a graphics card.
    SceneArt m_art;
    Rendering m_rendering;
    bool m_hasPicture = false;
    QString m_dropHint;
    std::vector<QPointer<PaneLayer>> m_layers;
    QPointer<PaneLayer> m_grabber;
    std::optional<QPointF> m_clickStart;
    QImage m_image; ///< Only without one.
    std::vector<double> m_renderedState;
    Meshes m_renderedMeshes;
    std::vector<double> m_paintedOverlay;
    QTimer m_rest;
    QTimer m_warming;
    double m_resolution = 1;
    int m_slowFrames = 0;
    bool m_placing = false;
};

} // namespace jibarm
