#pragma once

#include "editor/render/Batches.h"

#include <QImage>
#include <QOffscreenSurface>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QTexture>

namespace jibarm {

/// The Qt 3D engine and its two offscreen passes: lit surfaces with their depth, then the finished picture.
/// Private to this library.
class Pipeline
{
public:
    /// A batch in the scene.
    struct Part
    {
        /// Draws these triangles of the batch's vertices from now on.
        void setIndices(const std::vector<uint32_t> &triangles) const;

        Qt3DCore::QEntity *entity;
        Qt3DCore::QAttribute *indices;
    };

    Pipeline();
    ~Pipeline();

    /// Empty if OpenGL will do. Call this first, since Qt 3D has no way to report that it will not.
    static QString prepareOpenGl();

    /// A group of batches that share their uniforms. Deleting it removes them all.
    Qt3DRender::QMaterial *addGroup();
    Part addBatch(Qt3DRender::QMaterial *group, const Batch &batch);

    /// Sets a uniform of both passes.
    void setUniform(const QString &name, const QVariant &value);
    static void setUniform(Qt3DRender::QMaterial *group, const QString &name, const QVariant &value);

    /// Null if Qt 3D delivers nothing.
    QImage draw(QSize size);

private:
    Qt3DRender::QFrameGraphNode *addPass(const QString &name, Qt3DRender::QTexture2D *color,
                                         Qt3DRender::QTexture2D *depth);
    Qt3DRender::QTexture2D *addTexture(Qt3DRender::QAbstractTexture::TextureFormat format);
    QImage capture();

    QOffscreenSurface m_surface;
    Qt3DCore::QAspectEngine m_engine;
    Qt3DCore::QEntity *m_root;
    Qt3DRender::QRenderSurfaceSelector *m_frameGraph;
    Qt3DRender::QNoDraw *m_skipDrawing;
    Qt3DRender::QEffect *m_surfaceEffect;
    Qt3DRender::QEffect *m_finishEffect;
    Qt3DRender::QRenderCapture *m_capture;
    std::vector<Qt3DRender::QTexture2D *> m_textures;
    bool m_hasNewMaterial = true;
};

} // namespace jibarm
