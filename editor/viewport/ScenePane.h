#pragma once

#include "editor/preview/Preview.h"
#include "editor/render/Frustum.h"
#include "editor/render/Mannequin.h"

#include <QWidget>

namespace jibarm {

/// The preview's level and character in a renderer, which the viewport's panes share.
class PreviewScene : public QObject
{
public:
    explicit PreviewScene(Preview &preview);

    const MannequinPose &pose() const { return m_pose; }
    /// Null without OpenGL.
    QImage render(const View &view, QSize size, Renderer::Quality quality, bool showsFigure);
    /// Why the last picture was null.
    const QString &failure() const { return m_failure; }

private:
    void followPlaytest();

    Preview &m_preview;
    QString m_failure;
    std::unique_ptr<Renderer> m_renderer;
    std::optional<Mannequin> m_mannequin;
    std::optional<std::shared_ptr<const Level>> m_level;
    MannequinPose m_pose;
    double m_time = 0;
};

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
    /// These two need a playtest.
    virtual View view() const = 0;
    PictureProjection projection() const;

    /// While this is set, a click puts the character there.
    void setPlacing(bool placing);

signals:
    void rendered();
    void placingEnded();

protected:
    /// The part of the widget that stands for a screen.
    virtual QRect screenRect() const { return rect(); }
    virtual bool showsFigure() const { return true; }
    /// Numbers that change whenever the overlay does.
    virtual std::vector<double> overlayState() const = 0;
    virtual QImage graded(const QImage &image) const { return image; }
    virtual void paintOverlay(QPainter &painter) = 0;

    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    Preview &preview() const { return m_preview; }
    QRect shownRect() const;
    void placeCharacter(const QPointF &pixel);
    /// Text on a dark plate along the bottom.
    void paintCaption(QPainter &painter, const QString &text) const;
    static std::vector<double> stateOf(const View &view);

private:
    std::vector<double> sceneState() const;
    bool isStale() const;
    void renderScene(Renderer::Quality quality);

    Preview &m_preview;
    PreviewScene &m_scene;
    QImage m_image;
    std::vector<double> m_renderedState;
    std::vector<double> m_paintedOverlay;
    QTimer m_rest;
    double m_resolution = 1;
    int m_slowFrames = 0;
    bool m_placing = false;
};

} // namespace jibarm
