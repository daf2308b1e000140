#include "editor/render/Renderer.h"

#include "editor/render/Frustum.h"
#include "editor/render/Pipeline.h"
#include "editor/render/Visibility.h"

#include <QCoreApplication>
#include <QPainter>

namespace jibarm {

namespace {

/// The spacing of the coarse grid in finish.frag.
constexpr double gridPeriod = 1000;
/// Every driver of OpenGL 3.3 in use has textures this large.
constexpr int maxSupersampledSide = 8192;
/// Each batch costs Qt 3D time in every frame, drawn or not.
constexpr size_t mostLevelBatches = 32;
/// A smaller level is drawn sooner than it is culled.
constexpr size_t fewestCulledTriangles = 10'000;

QVector3D toQt(const Vec3 &v)
{
    return {float(v.x), float(v.y), float(v.z)};
}

QMatrix4x4 matrixOf(const Vec3 &x, const Vec3 &y, const Vec3 &z, const Vec3 &translation)
{
    QMatrix4x4 matrix;
    matrix.setColumn(0, {toQt(x), 0});
    matrix.setColumn(1, {toQt(y), 0});
    matrix.setColumn(2, {toQt(z), 0});
    matrix.setColumn(3, {toQt(translation), 1});
    return matrix;
}

} // namespace

/// A mesh in the scene.
class Renderer::Body
{
public:
    enum class Kind { Level, Prop };

    Body(Pipeline &pipeline, const Mesh &mesh, Kind kind, Culling culling = Culling::Off)
        : m_origin(medianPoint(mesh)), m_group(pipeline.addGroup())
    {
        Pipeline::setUniform(m_group.get(), "isLevel", kind == Kind::Level ? 1.0F : 0.0F);
        const bool isCulled = culling == Culling::On && mesh.triangles.size() >= fewestCulledTriangles;
        for (const Batch &batch : splitIntoBatches(mesh, m_origin, isCulled ? mostLevelBatches : 1)) {
            m_parts.push_back(pipeline.addBatch(m_group.get(), batch));
            if (isCulled)
                m_drawnChunks.emplace_back(m_chunked.emplace_back(batch).chunks().size(), true);
        }
    }

    void prepare(const Frustum &frustum, QSize size)
    {
        const Axes &axes = placement.axes;
        const Vec3 fromEye = placement.toWorld(m_origin) - frustum.eye;
        Pipeline::setUniform(m_group.get(), "placement", matrixOf(axes.forward, axes.right, axes.up, fromEye));
        if (!m_chunked.empty())
            return cull(frustum, size);
        for (const Pipeline::Part &part : m_parts)
            part.entity->setEnabled(visible);
    }

    Placement placement;
    bool visible = true;

private:
    void cull(Frustum frustum, QSize size)
    {
        frustum.eye -= m_origin;
        std::vector<std::vector<bool>> seen = visibleChunks(m_chunked, frustum, size);
        for (size_t i = 0; i < m_parts.size(); ++i) {
            const ChunkedBatch &batch = m_chunked[i];
            size_t triangles = 0;
            for (size_t chunk = 0; chunk < seen[i].size(); ++chunk)
                triangles += seen[i][chunk] ? batch.chunks()[chunk].triangleCount : 0;
            m_parts[i].entity->setEnabled(triangles > 0);
            // A batch that is mostly in sight is drawn whole, which needs no new indices as the view moves.
            if (4 * triangles > 3 * batch.triangleCount())
                seen[i].assign(seen[i].size(), true);
            if (triangles > 0 && seen[i] != m_drawnChunks[i]) {
                m_parts[i].setIndices(batch.indicesOf(seen[i]));
                m_drawnChunks[i] = std::move(seen[i]);
            }
        }
    }

    Vec3 m_origin;
    std::unique_ptr<Qt3DRender::QMaterial> m_group;
    std::vector<Pipeline::Part> m_parts;
    std::vector<ChunkedBatch> m_chunked; ///< One for each part, if it is culled.
    std::vector<std::vector<bool>> m_drawnChunks;
};

QRect pictureRect(const View &view, QSize screen)
{
    if (!view.lockAspect || view.aspect <= 0)
        return {{}, screen};
    const double width = std::min<double>(screen.width(), screen.height() * view.aspect);
    const QSize size = QSizeF(width, width / view.aspect).toSize().expandedTo({1, 1});
    return {{(screen.width() - size.width()) / 2, (screen.height() - size.height()) / 2}, size};
}

std::unique_ptr<Renderer> Renderer::create(QString &whyNot)
{
    whyNot = Pipeline::prepareOpenGl();
    if (!whyNot.isEmpty())
        return nullptr;
    std::unique_ptr<Renderer> renderer(new Renderer);
    if (!renderer->render({}, {16, 16}).isNull())
        return renderer;
    whyNot = QCoreApplication::translate("Renderer", "OpenGL started, but Qt 3D drew nothing with it. "
                                                     "Try again with LIBGL_ALWAYS_SOFTWARE=1 in the environment.");
    return nullptr;
}

Renderer::Renderer() : m_pipeline(std::make_unique<Pipeline>()) {}

Renderer::~Renderer() = default;

void Renderer::setLevel(const Mesh &mesh, Culling culling)
{
    m_level = std::make_unique<Body>(*m_pipeline, mesh, Body::Kind::Level, culling);
}

Renderer::PropId Renderer::addProp(const Mesh &mesh)
{
    m_props[m_nextProp] = std::make_unique<Body>(*m_pipeline, mesh, Body::Kind::Prop);
    return m_nextProp++;
}

void Renderer::removeProp(PropId prop)
{
    m_props.erase(prop);
}

void Renderer::placeProp(PropId prop, const Placement &placement)
{
    m_props.at(prop)->placement = placement;
}

void Renderer::setPropVisible(PropId prop, bool visible)
{
    m_props.at(prop)->visible = visible;
}

QImage Renderer::render(const View &view, QSize size, Quality quality)
{
    if (size.isEmpty() || !isFinite(view))
        return {};
    const QRect rect = pictureRect(view, size);
    const bool smooth = quality == Quality::Smooth && 2 * std::max(rect.width(), rect.height()) <= maxSupersampledSide;
    QImage picture = renderPicture(view, rect.size(), smooth ? 2 : 1);
    if (rect.size() == size || picture.isNull())
        return picture;
    QImage screen(size, QImage::Format_RGB32);
    screen.fill(Qt::black);
    QPainter(&screen).drawImage(rect.topLeft(), picture);
    return screen;
}

QImage Renderer::renderPicture(const View &view, QSize size, int supersampling)
{
    const Frustum frustum(view, double(size.width()) / size.height());
    if (m_level)
        m_level->prepare(frustum, size * supersampling);
    for (const auto &[id, prop] : m_props)
        prop->prepare(frustum, size * supersampling);

    const Axes &axes = frustum.axes;
    const QMatrix3x3 viewAxes = matrixOf(axes.right, axes.up, axes.forward, {}).toGenericMatrix<3, 3>();
    const BlobShadow shadow = m_shadow.value_or(BlobShadow{});
    m_pipeline->setUniform("viewAxes", QVariant::fromValue(viewAxes));
    m_pipeline->setUniform("lens", frustum.lens());
    m_pipeline->setUniform("halfExtent", QVector2D(float(frustum.halfExtent.x), float(frustum.halfExtent.y)));
    m_pipeline->setUniform("perspective", frustum.perspective ? 1.0F : 0.0F);
    m_pipeline->setUniform("farDistance", float(frustum.farDistance));
    m_pipeline->setUniform("lineWidth", float(supersampling));
    m_pipeline->setUniform("lineSpan", float(2 * frustum.halfExtent.x / size.width()));
    m_pipeline->setUniform("eyeInGrid", toQt(glm::mod(frustum.eye, gridPeriod)));
    m_pipeline->setUniform("shadow", QVector4D(toQt(shadow.feet - frustum.eye), float(shadow.radius)));

    const QImage image = m_pipeline->draw(size * supersampling);
    return image.size() == size ? image : image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace jibarm
