#include "editor/render/Pipeline.h"

#include <QCoreApplication>
#include <QOpenGLContext>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QGeometry>
#include <Qt3DCore/QGeometryView>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>

namespace jibarm {

using namespace Qt3DRender;
using Qt3DCore::QAttribute;
using Qt3DCore::QEntity;

namespace {

constexpr std::pair openGlVersion{3, 3};
/// A capture takes two.
constexpr int maxStepsPerCapture = 20;

QFilterKey *passKey(const QString &name)
{
    auto *key = new QFilterKey;
    key->setName("pass");
    key->setValue(name);
    return key;
}

QEffect *effectFor(const QString &passName, QDepthTest::DepthFunction depthFunction, QEntity *owner)
{
    auto *program = new QShaderProgram;
    program->setVertexShaderCode(QShaderProgram::loadSource("qrc:/shaders/" + passName + ".vert"));
    program->setFragmentShaderCode(QShaderProgram::loadSource("qrc:/shaders/" + passName + ".frag"));
    auto *bothSides = new QCullFace;
    bothSides->setMode(QCullFace::NoCulling);
    auto *depthTest = new QDepthTest;
    depthTest->setDepthFunction(depthFunction);

    auto *pass = new QRenderPass;
    pass->addFilterKey(passKey(passName));
    pass->setShaderProgram(program);
    pass->addRenderState(bothSides);
    pass->addRenderState(depthTest);

    auto *technique = new QTechnique;
    QGraphicsApiFilter *api = technique->graphicsApiFilter();
    api->setApi(QGraphicsApiFilter::OpenGL);
    api->setProfile(QGraphicsApiFilter::CoreProfile);
    api->setMajorVersion(openGlVersion.first);
    api->setMinorVersion(openGlVersion.second);
    technique->addRenderPass(pass);

    auto *effect = new QEffect(owner);
    effect->addTechnique(technique);
    return effect;
}

template <typename T>
QByteArray bytesOf(const std::vector<T> &items)
{
    return {reinterpret_cast<const char *>(items.data()), qsizetype(items.size() * sizeof(T))};
}

QGeometryRenderer *geometryOf(const Batch &batch, QAttribute *indices)
{
    auto *geometry = new Qt3DCore::QGeometry;
    auto *vertices = new Qt3DCore::QBuffer(geometry);
    vertices->setData(bytesOf(batch.vertices));
    const auto addVectors = [&](const QString &name, uint offset) {
        geometry->addAttribute(
            new QAttribute(vertices, name, QAttribute::Float, 3, batch.vertices.size(), offset, sizeof(Vertex)));
    };
    addVectors("vertexPosition", offsetof(Vertex, position));
    addVectors("faceColor", offsetof(Vertex, color));
    addVectors("faceNormal", offsetof(Vertex, normal));
    geometry->addAttribute(indices);

    auto *renderer = new QGeometryRenderer;
    auto *view = new Qt3DCore::QGeometryView(renderer);
    view->setGeometry(geometry);
    renderer->setView(view);
    // Nothing reads these bounds. Without both them and a view, Qt 3D works them out whenever the indices change.
    renderer->setMinPoint({-1, -1, -1});
    renderer->setMaxPoint({1, 1, 1});
    return renderer;
}

template <typename Owner>
void setParameter(Owner *owner, const QString &name, const QVariant &value)
{
    for (QParameter *parameter : owner->parameters()) {
        if (parameter->name() == name) {
            parameter->setValue(value);
            return;
        }
    }
    owner->addParameter(new QParameter(name, value));
}

} // namespace

QString Pipeline::prepareOpenGl()
{
    // Qt 3D makes its context in the default format, and its other renderer cannot draw offscreen.
    QSurfaceFormat format = QSurfaceFormat::defaultFormat();
    format.setVersion(openGlVersion.first, openGlVersion.second);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    qputenv("QT3D_RENDERER", "opengl");

    QOpenGLContext context;
    if (context.create() && !context.isOpenGLES() && context.format().version() >= openGlVersion)
        return {};
    return QCoreApplication::translate("Renderer", "The 3D view needs OpenGL 3.3, which this display does not offer. "
                                                   "Install a graphics driver, or Mesa's software renderer "
                                                   "(libgl1-mesa-dri on Debian).");
}

Pipeline::Pipeline()
    : m_root(new QEntity), m_frameGraph(new QRenderSurfaceSelector), m_skipDrawing(new QNoDraw(m_frameGraph)),
      m_surfaceEffect(effectFor("surface", QDepthTest::Less, m_root)),
      m_finishEffect(effectFor("finish", QDepthTest::Always, m_root))
{
    m_surface.create();
    m_frameGraph->setSurface(&m_surface);

    QTexture2D *surfaces = addTexture(QAbstractTexture::RGBA8_UNorm);
    QTexture2D *depths = addTexture(QAbstractTexture::D32F);
    auto *clear = new QClearBuffers(addPass("surface", surfaces, depths));
    clear->setBuffers(QClearBuffers::DepthBuffer);
    m_capture = new QRenderCapture(addPass("finish", addTexture(QAbstractTexture::RGB8_UNorm), nullptr));

    QMaterial *finish = addGroup();
    finish->setEffect(m_finishEffect);
    setUniform(finish, "surfaces", QVariant::fromValue(surfaces));
    setUniform(finish, "depths", QVariant::fromValue(depths));
    const Mesh wholePicture{{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, {{0, 1, 2}}};
    addBatch(finish, splitIntoBatches(wholePicture, {}).front());

    auto *settings = new QRenderSettings;
    settings->setActiveFrameGraph(m_frameGraph);
    settings->setRenderPolicy(QRenderSettings::OnDemand);
    m_root->addComponent(settings);

    m_engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
    m_engine.registerAspect(new QRenderAspect(&m_engine));
    m_engine.setRootEntity(Qt3DCore::QEntityPtr(m_root));
}

Pipeline::~Pipeline()
{
    m_engine.setRootEntity({});
}

QTexture2D *Pipeline::addTexture(QAbstractTexture::TextureFormat format)
{
    auto *texture = new QTexture2D(m_root);
    texture->setFormat(format);
    m_textures.push_back(texture);
    return texture;
}

QFrameGraphNode *Pipeline::addPass(const QString &name, QTexture2D *color, QTexture2D *depth)
{
    auto *target = new QRenderTarget;
    const auto attach = [target](QRenderTargetOutput::AttachmentPoint point, QTexture2D *texture) {
        auto *output = new QRenderTargetOutput;
        output->setAttachmentPoint(point);
        output->setTexture(texture);
        target->addOutput(output);
    };
    attach(QRenderTargetOutput::Color0, color);
    if (depth)
        attach(QRenderTargetOutput::Depth, depth);

    auto *selector = new QRenderTargetSelector(m_skipDrawing);
    selector->setTarget(target);
    auto *filter = new QRenderPassFilter(selector);
    filter->addMatch(passKey(name));
    return filter;
}

QMaterial *Pipeline::addGroup()
{
    auto *group = new QMaterial(m_root);
    group->setEffect(m_surfaceEffect);
    m_hasNewMaterial = true;
    return group;
}

void Pipeline::Part::setIndices(const std::vector<uint32_t> &triangles) const
{
    indices->buffer()->setData(bytesOf(triangles));
    indices->setCount(triangles.size());
}

Pipeline::Part Pipeline::addBatch(QMaterial *group, const Batch &batch)
{
    const Part part{new QEntity, new QAttribute(new Qt3DCore::QBuffer, QAttribute::UnsignedInt, 1, 0)};
    part.indices->setAttributeType(QAttribute::IndexAttribute);
    part.setIndices(batch.indices);
    part.entity->addComponent(geometryOf(batch, part.indices));
    part.entity->setParent(group);
    part.entity->addComponent(group);
    return part;
}

void Pipeline::setUniform(const QString &name, const QVariant &value)
{
    setParameter(m_surfaceEffect, name, value);
    setParameter(m_finishEffect, name, value);
}

void Pipeline::setUniform(QMaterial *group, const QString &name, const QVariant &value)
{
    setParameter(group, name, value);
}

QImage Pipeline::draw(QSize size)
{
    m_frameGraph->setExternalRenderTargetSize(size);
    for (QTexture2D *texture : m_textures)
        texture->setSize(size.width(), size.height());
    // Qt 3D leaves a new material out of its first frame.
    if (std::exchange(m_hasNewMaterial, false))
        capture();
    return capture();
}

QImage Pipeline::capture()
{
    const std::unique_ptr<QRenderCaptureReply> reply(m_capture->requestCapture());
    for (int step = 0; step < maxStepsPerCapture && !reply->isComplete(); ++step) {
        // Later steps only deliver the picture, but Qt 3D would draw it all again.
        m_skipDrawing->setEnabled(step > 0);
        m_engine.processFrame();
    }
    return reply->image();
}

} // namespace jibarm
