#include "editor/render/Renderer.h"

#include "editor/render/Shadows.h"
#include "editor/render/Visibility.h"

#include <QCoreApplication>
#include <QPainter>

namespace jibarm {

namespace {

/// The spacing of the coarse grid in finish.frag.
constexpr double gridPeriod = 1000;
/// Every driver of OpenGL 3.3 in use has textures this large.
constexpr int maxSupersampledSide = 8192;

} // namespace

/// One drawing of the scene. Whole pictures are blended, since edges and grid lines are found from one depth a pixel.
struct Renderer::Layer
{
    Frustum frustum;
    bool hasFigure = true;
    double opacity = 1;
    QVector3D circle; ///< What it covers: a center and a radius in halves of the picture's height. Zero is everything.
};

QRect pictureRect(const View &view, QSize screen)
{
    if (!view.lockAspect || view.aspect <= 0)
        return {{}, screen};
    const double width = std::min<double>(screen.width(), screen.height() * view.aspect);
    const QSize size = QSizeF(width, width / view.aspect).toSize().expandedTo({1, 1});
    return {{(screen.width() - size.width()) / 2, (screen.height() - size.height()) / 2}, size};
}

Rendering::Rendering() = default;

Rendering::~Rendering() = default;

QImage Rendering::image() const
{
    if (!m_target)
        return {};
    Gpu &gpu = m_target->gpu();
    const Gpu::Turn turn(gpu);
    QImage image(m_target->size(), QImage::Format_RGB32);
    gpu.aimAt(m_target->id(), 0, image.size());
    gpu.glReadPixels(0, 0, image.width(), image.height(), GL_BGRA, GL_UNSIGNED_BYTE, image.bits());
    return image;
}

unsigned Rendering::texture() const
{
    if (!m_target)
        return 0;
    // Another context sees only what is finished.
    const Gpu::Turn turn(m_target->gpu());
    m_target->gpu().glFinish();
    return m_target->id();
}

void Renderer::shareWithWindows()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

std::unique_ptr<Renderer> Renderer::create(QString &whyNot)
{
    if (std::shared_ptr<Gpu> gpu = Gpu::create())
        return std::unique_ptr<Renderer>(new Renderer(std::move(gpu)));
    whyNot = QCoreApplication::translate("Renderer", "The 3D view needs OpenGL 3.3, which this display does not offer. "
                                                     "Install a graphics driver, or Mesa's software renderer "
                                                     "(libgl1-mesa-dri on Debian).");
    return nullptr;
}

Renderer::Renderer(std::shared_ptr<Gpu> gpu)
    : m_gpu(std::move(gpu)), m_surfaces(std::make_unique<Target>(m_gpu, GL_RGBA8)),
      m_depths(std::make_unique<Target>(m_gpu, GL_DEPTH_COMPONENT32F)),
      m_supersampled(std::make_unique<Target>(m_gpu, GL_RGBA8)), m_sharp(std::make_unique<Target>(m_gpu, GL_RGBA8)),
      m_shadows(std::make_unique<Shadows>(m_gpu))
{}

Renderer::~Renderer() = default;

bool Renderer::drawsInWindows() const
{
    bool isChosen = false;
    const int readsBack = qEnvironmentVariableIntValue("JIBARM_READ_BACK", &isChosen);
    return m_gpu->isShared() && (isChosen ? readsBack == 0 : !m_gpu->isSoftware());
}

bool Renderer::warmUp(const std::shared_ptr<const Drawable> &drawable)
{
    constexpr size_t bytesAtOnce = 16 << 20;
    const Gpu::Turn turn(*m_gpu);
    size_t sent = 0;
    return std::ranges::all_of(drawable->paints, [&](const Paint &paint) {
        return (sent += paint.texture ? m_gpu->useTexture(paint) : 0) < bytesAtOnce;
    });
}

QImage Renderer::render(const Shown &shown, const View &view, QSize size, Quality quality)
{
    if (size.isEmpty() || !isFinite(view))
        return {};
    const QRect rect = pictureRect(view, size);
    draw(shown, view, rect.size(), quality, m_own);
    if (rect.size() == size)
        return m_own.image();
    QImage screen(size, QImage::Format_RGB32);
    screen.fill(Qt::black);
    QPainter(&screen).drawImage(rect.topLeft(), m_own.image());
    return screen;
}

bool Renderer::draw(const Shown &shown, const View &view, QSize size, Quality quality, Rendering &rendering)
{
    if (size.isEmpty() || !isFinite(view))
        return false;
    const bool isSmooth =
        quality == Quality::Smooth && 2 * std::max(size.width(), size.height()) <= maxSupersampledSide;
    const int supersampling = isSmooth ? 2 : 1;
    const QSize drawn = size * supersampling;
    const Frustum frustum(view, double(size.width()) / size.height());
    std::vector<Layer> layers{{frustum, shown.figureOpacity > 0}};
    if (const std::optional<Peephole> &hole = shown.peephole) {
        const Vec3 local = frustum.axes.toLocal(hole->center - frustum.eye);
        Layer &cutAway = layers.emplace_back(layers.front());
        cutAway.frustum.nearDistance = hole->depth;
        cutAway.opacity = 1 - hole->opacity;
        cutAway.circle =
            toQt(Vec3(local.y, local.z, hole->radius) / (frustum.halfExtent.y * (frustum.perspective ? local.x : 1)) -
                 Vec3(frustum.offset * frustum.halfExtent / frustum.halfExtent.y, 0));
    }
    if (shown.figureOpacity > 0 && shown.figureOpacity < 1)
        layers.push_back({frustum, false, 1 - shown.figureOpacity});

    const Gpu::Turn turn(*m_gpu);
    m_gpu->sweep();
    m_gpu->setHurried(quality == Quality::Fast);
    if (shown.hasSun)
        m_shadows->update(shown);
    if (!rendering.m_target)
        rendering.m_target = std::make_unique<Target>(m_gpu, GL_RGBA8);
    const GLuint result = rendering.m_target->sized(size);
    const GLuint whole = isSmooth ? m_supersampled->sized(drawn) : result;
    const bool blurs = frustum.perspective && view.opening > 0 && view.focus > 0;
    for (const Layer &layer : layers) {
        drawSurfaces(shown, layer, drawn);
        m_gpu->aimAt(blurs ? m_sharp->sized(drawn) : whole, 0, drawn);
        if (&layer != &layers.front())
            m_gpu->glEnable(GL_BLEND);
        m_gpu->glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        finish(shown, layer, drawn, supersampling);
        m_gpu->glDisable(GL_BLEND);
    }
    if (blurs) {
        m_gpu->aimAt(whole, 0, drawn);
        blur(view, layers.back().frustum, drawn, isSmooth || !m_gpu->isSoftware());
    }
    if (isSmooth)
        m_gpu->copyTo(result, 0, drawn, size);
    return true;
}

void Renderer::drawSurfaces(const Shown &shown, const Layer &layer, QSize size)
{
    // Views of several sizes take turns, so these are made anew only when they are far off.
    const QSize present = m_surfaces->size();
    const bool fits = present.expandedTo(size) == present && present.height() < 2 * size.height();
    const QSize room = fits ? present : present.height() < 2 * size.height() ? present.expandedTo(size) : size;
    m_gpu->aimAt(m_surfaces->sized(room), m_depths->sized(room), size);
    m_gpu->glClear(GL_DEPTH_BUFFER_BIT);
    SurfacePass pass(*m_gpu, layer.frustum, shown.hasSun ? SurfacePass::Kind::Sunlit : SurfacePass::Kind::Gray);
    if (shown.level) {
        Frustum within = layer.frustum;
        within.eye -= shown.level->origin;
        pass.draw(shown.level, {}, true, {},
                  m_culling == Culling::On ? visibleChunks(shown.level->chunks, within, size) : std::vector<bool>());
    }
    for (const Item &item : shown.items) {
        if (layer.hasFigure || item.role != Item::Role::Figure)
            pass.draw(item);
    }
}

void Renderer::blur(const View &view, const Frustum &frustum, QSize size, bool isSmooth)
{
    QOpenGLShaderProgram &program = m_gpu->useProgram("blur", isSmooth ? QByteArrayList{"SMOOTH"} : QByteArrayList());
    for (const int unit : {1, 0}) {
        m_gpu->glActiveTexture(GL_TEXTURE0 + unit);
        m_gpu->glBindTexture(GL_TEXTURE_2D, (unit == 0 ? m_sharp : m_depths)->id());
        program.setUniformValue(unit == 0 ? "picture" : "depths", unit);
    }
    // Seen from the eye, the horizon is smeared over the angle that the opening has from the point in focus.
    const double openingRadius = view.focalLength() / 10 * view.opening / 2;
    const double radius = openingRadius / view.focus / frustum.halfExtent.y * size.height() / 2;
    program.setUniformValue("size", QSizeF(size));
    program.setUniformValue("depthRange", QVector2D(float(frustum.nearDistance), float(frustum.farDistance)));
    program.setUniformValue("lens", toQt({view.focus, radius, size.height() / 40.0}));
    m_gpu->useNoMesh();
    m_gpu->glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::finish(const Shown &shown, const Layer &layer, QSize size, int supersampling)
{
    const Frustum &frustum = layer.frustum;
    QByteArrayList defined;
    for (const auto &[word, holds] :
         {std::pair("SUN", shown.hasSun), {"GRID", shown.hasGrid}, {"LAYER", layer.opacity < 1}}) {
        if (holds)
            defined << word;
    }
    QOpenGLShaderProgram &program = m_gpu->useProgram("finish", defined);
    if (shown.hasSun)
        m_shadows->hand(program, frustum.eye, shown.focus);
    for (const int unit : {1, 0}) {
        m_gpu->glActiveTexture(GL_TEXTURE0 + unit);
        m_gpu->glBindTexture(GL_TEXTURE_2D, (unit == 0 ? m_surfaces : m_depths)->id());
        program.setUniformValue(unit == 0 ? "surfaces" : "depths", unit);
    }
    const BlobShadow blob = shown.blob.value_or(BlobShadow{});
    const Grade &grade = shown.grade;
    program.setUniformValue("size", QSizeF(size));
    program.setUniformValue("viewAxes", viewAxesOf(frustum.axes));
    program.setUniformValue("halfExtent", QVector2D(float(frustum.halfExtent.x), float(frustum.halfExtent.y)));
    program.setUniformValue("offset", QVector2D(float(frustum.offset.x), float(frustum.offset.y)));
    program.setUniformValue("perspective", GLfloat(frustum.perspective));
    program.setUniformValue("depthRange", QVector2D(float(frustum.nearDistance), float(frustum.farDistance)));
    program.setUniformValue("lineWidth", GLfloat(supersampling));
    program.setUniformValue("lineSpan", GLfloat(2 * frustum.halfExtent.x * supersampling / size.width()));
    program.setUniformValue("eyeInGrid", toQt(glm::mod(frustum.eye, gridPeriod)));
    program.setUniformValue("blob", QVector4D(toQt(blob.feet - frustum.eye), float(blob.radius)));
    program.setUniformValue("tint", toQt(grade.tint));
    program.setUniformValue("fade", QVector4D(toQt(grade.fadeColor), float(grade.fade)));
    program.setUniformValue("layer", QVector4D(layer.circle, float(layer.opacity)));
    m_gpu->useNoMesh();
    m_gpu->glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace jibarm
