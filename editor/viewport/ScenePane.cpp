#include "editor/viewport/ScenePane.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QOpenGLTextureBlitter>
#include <QOpenGLWidget>
#include <QPainter>

namespace jibarm {

namespace {

constexpr int restMilliseconds = 250;
constexpr double slowMilliseconds = 26;
constexpr double quickMilliseconds = 13;
constexpr int framesToAdapt = 6;
constexpr double resolutionStep = 0.8;
constexpr double lowestResolution = 0.5;

/// Lag closes in on its goal for ever, long after a pixel could show it.
bool isAlike(const std::vector<double> &a, const std::vector<double> &b)
{
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](double x, double y) { return std::abs(x - y) < 0.02; });
}

} // namespace

/// Covers its pane, and shows the renderer's texture as it is.
class ScenePane::Glass : public QOpenGLWidget
{
public:
    explicit Glass(ScenePane &pane) : QOpenGLWidget(&pane), m_pane(pane)
    {
        QSurfaceFormat smooth = format();
        smooth.setSamples(4);
        setFormat(smooth);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        auto *layout = new QVBoxLayout(&pane);
        layout->setContentsMargins({});
        layout->addWidget(this);
    }

    ~Glass() override
    {
        makeCurrent();
        m_blitter.destroy();
    }

protected:
    void paintGL() override
    {
        if (m_pane.isStale())
            m_pane.renderScene(Renderer::Quality::Fast);
        const GLuint texture = m_pane.m_rendering.texture();
        makeCurrent();
        QPainter painter(this);
        m_pane.paint(painter, [&] {
            painter.beginNativePainting();
            m_blitter.create();
            m_blitter.bind();
            m_blitter.blit(texture, QOpenGLTextureBlitter::targetTransform(m_pane.shownRect(), rect()),
                           QOpenGLTextureBlitter::OriginTopLeft);
            m_blitter.release();
            painter.endNativePainting();
        });
    }

private:
    ScenePane &m_pane;
    QOpenGLTextureBlitter m_blitter;
};

ScenePane::ScenePane(Preview &preview, PreviewScene &scene) : m_preview(preview), m_scene(scene)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    setMinimumSize(160, 90);
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, [this] {
        if (isVisible() && playtest() && !isStale()) {
            renderScene(Renderer::Quality::Smooth);
            update();
        }
    });
    connect(&preview, &Preview::advanced, this, &ScenePane::refresh);
    m_warming.setSingleShot(true);
    connect(&m_warming, &QTimer::timeout, this, &ScenePane::warmUpArt);
    connect(&preview.levels(), &LevelLoader::levelChanged, this, &ScenePane::warmUpArt);
    connect(&preview.levels(), &LevelLoader::lookChanged, this, &ScenePane::warmUpArt);
    connect(&preview.wardrobe(), &Wardrobe::changed, this, &ScenePane::warmUpArt);
    if (scene.renderer && scene.renderer->drawsInWindows())
        m_glass = new Glass(*this);
    warmUpArt();
}

void ScenePane::update()
{
    m_glass ? m_glass->update() : QWidget::update();
}

/// The last picture stays until the new textures have reached the card, which takes several turns of the event loop.
void ScenePane::warmUpArt()
{
    m_art = m_preview.art();
    const auto isWarm = [this](const std::shared_ptr<const Drawable> &drawable) {
        return !drawable || !m_scene.renderer || m_scene.renderer->warmUp(drawable);
    };
    if (!isWarm(m_art.level ? m_art.level->still : nullptr) ||
        !std::ranges::all_of(m_art.costumes, [&](const auto &entry) { return isWarm(entry.second->drawable); }))
        return m_warming.start();
    m_renderedState.clear();
    update();
}

void ScenePane::watch(const std::function<const Playtest *()> &source)
{
    m_watched = source;
    setFocusPolicy(Qt::NoFocus);
    refresh();
}

void ScenePane::refresh()
{
    if (!playtest())
        return update();
    if (isVisible() && (isStale() || !isAlike(paintedState(), m_paintedOverlay)))
        update();
}

void ScenePane::addLayer(PaneLayer *layer)
{
    m_layers.emplace_back(layer);
    connect(layer, &PaneLayer::changed, this, &ScenePane::update);
    connect(layer, &QObject::destroyed, this, &ScenePane::update);
    update();
}

std::vector<PaneLayer *> ScenePane::layersFromTop() const
{
    std::vector<PaneLayer *> layers(m_layers.rbegin(), m_layers.rend());
    std::erase(layers, nullptr);
    return layers;
}

ScenePane::Meshes ScenePane::layerMeshes() const
{
    Meshes meshes;
    for (const PaneLayer *layer : layersFromTop())
        meshes.push_back(layer->mesh());
    std::erase(meshes, nullptr);
    return meshes;
}

std::vector<double> ScenePane::paintedState() const
{
    std::vector<double> state = overlayState();
    for (const PaneLayer *layer : layersFromTop()) {
        const std::vector<double> more = layer->state(*this);
        state.insert(state.end(), more.begin(), more.end());
    }
    return state;
}

std::vector<double> ScenePane::stateOf(const View &view)
{
    const Vec3 &at = view.position;
    const Rotation turn = view.rotation * 4;
    return {at.x,
            at.y,
            at.z,
            turn.pitch,
            turn.yaw,
            turn.roll,
            view.fov * 4,
            view.nearPlane(),
            view.farPlane(),
            view.shift.x * 1000,
            view.shift.y * 1000,
            view.opening * 100,
            view.opening * view.focus,
            view.orthoWidth,
            double(view.projection),
            view.lockAspect ? view.aspect * 100 : 0,
            view.keepHorizontal * 100};
}

std::vector<double> ScenePane::sceneState() const
{
    const FigurePose pose = playtest()->figure();
    const auto [figure, occluders, grade] = effects();
    // A model breathes while it stands still.
    const auto timeIf = [&](const std::string &wearer) {
        const Costume *costume = m_art.costumeOf(wearer);
        return costume && costume->model && costume->model->partFor(Move::Idle).clip >= 0 ? pose.motion.time * 100 : 0;
    };
    std::vector<double> state = stateOf(view());
    const auto add = [&](std::initializer_list<Vec3> vectors) {
        for (const Vec3 &each : vectors)
            state.insert(state.end(), {each.x, each.y, each.z});
    };
    add({pose.center, pose.size, pose.ground.forward * 100.0, pose.ground.up * 100.0, grade.tint * 10.0,
         grade.fadeColor * 10.0});
    state.insert(state.end(),
                 {pose.yaw, pose.lean.pitch, pose.lean.yaw, pose.lean.roll, pose.radius, pose.standingHalfHeight,
                  pose.halfHeight, glm::length(pose.velocity), pose.motion.aim * 100, pose.motion.aim * pose.aimPitch,
                  pose.motion.shares()[0] * 100, pose.steering, timeIf({}), figure * 10, occluders * 10,
                  grade.fade * 10, double(screenRect().width()), double(screenRect().height()), devicePixelRatio()});
    // A prop that moves out of sight needs no new picture.
    const Frustum frustum = projection().frustum();
    for (const Prop &prop : playtest()->props()) {
        if (frustum.maySee(prop.position - glm::length(prop.halfSize), prop.position + glm::length(prop.halfSize)))
            add({prop.position,
                 {prop.rotation.pitch, prop.rotation.yaw, prop.rotation.roll},
                 prop.halfSize,
                 Vec3(prop.shape ? 0 : timeIf(prop.name))});
    }
    return state;
}

bool ScenePane::isStale() const
{
    return playtest() && m_scene.renderer && !m_warming.isActive() &&
           (!isAlike(sceneState(), m_renderedState) || layerMeshes() != m_renderedMeshes);
}

QRect ScenePane::shownRect() const
{
    return pictureRect(view(), screenRect().size()).translated(screenRect().topLeft());
}

PictureProjection ScenePane::projection() const
{
    return {view(), shownRect()};
}

void ScenePane::renderScene(Renderer::Quality quality)
{
    const bool isFast = quality == Renderer::Quality::Fast;
    QElapsedTimer cost;
    cost.start();
    const QSize size = shownRect().size() * (devicePixelRatio() * (isFast ? m_resolution : 1));
    m_renderedMeshes = layerMeshes();
    Shown shown = shownOf(*playtest(), m_art, view(), effects());
    for (const std::shared_ptr<const Drawable> &mesh : m_renderedMeshes)
        shown.items.push_back({mesh, {}, Item::Role::Marker});
    m_hasPicture =
        m_scene.renderer && m_scene.renderer->draw(shown, view(), size.expandedTo({1, 1}), quality, m_rendering);
    if (!m_glass)
        m_image = m_rendering.image();
    m_renderedState = sceneState();
    m_rest.stop();
    emit rendered();
    if (!isFast)
        return;
    m_rest.start(restMilliseconds);

    // Only a run of slow or quick frames changes the resolution, so that it does not pump.
    const auto milliseconds = double(cost.elapsed());
    m_slowFrames = milliseconds > slowMilliseconds    ? std::max(m_slowFrames, 0) + 1
                   : milliseconds < quickMilliseconds ? std::min(m_slowFrames, 0) - 1
                                                      : 0;
    if (std::abs(m_slowFrames) >= framesToAdapt) {
        const double step = std::exchange(m_slowFrames, 0) > 0 ? resolutionStep : 1 / resolutionStep;
        m_resolution = std::min(std::max(m_resolution * step, lowestResolution / devicePixelRatio()), 1.0);
    }
}

QImage ScenePane::picture()
{
    if (!playtest())
        return {};
    renderScene(Renderer::Quality::Smooth);
    return m_hasPicture ? m_rendering.image() : QImage();
}

QImage ScenePane::thumbnailOf(const Playtest &other, QSize size)
{
    const View &seen = other.camera().view();
    return m_scene.renderer ? m_scene.renderer->render(shownOf(other, m_art, seen, gameEffects(other)), seen, size,
                                                       Renderer::Quality::Smooth)
                            : QImage();
}

void ScenePane::paintEvent(QPaintEvent *)
{
    if (m_glass)
        return;
    if (isStale())
        renderScene(Renderer::Quality::Fast);
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    paint(painter, [&] { painter.drawImage(shownRect(), m_image); });
}

void ScenePane::paint(QPainter &painter, const std::function<void()> &paintPicture)
{
    if (!playtest()) {
        painter.fillRect(rect(), palette().base());
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("The preview starts when the project has no errors."));
        return;
    }
    m_paintedOverlay = paintedState();
    if (!m_hasPicture) {
        painter.fillRect(rect(), palette().base());
        painter.drawText(rect().adjusted(24, 24, -24, -24), Qt::AlignCenter | Qt::TextWordWrap, m_scene.failure);
        return;
    }
    if (shownRect() != rect())
        painter.fillRect(rect(), Qt::black);
    paintPicture();
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPointSizeF(fontInfo().pointSizeF() * 0.9);
    painter.setFont(small);
    for (PaneLayer *layer : m_layers) {
        painter.save();
        if (layer)
            layer->paint(painter, *this);
        painter.restore();
    }
    paintOverlay(painter);
}

void ScenePane::paintCaption(QPainter &painter, const QString &text) const
{
    constexpr int flags = int(Qt::AlignHCenter) | Qt::AlignBottom | Qt::TextWordWrap;
    const QRect room = rect().adjusted(14, 0, -14, -9);
    QString shown = text;
    for (const PaneLayer *layer : m_layers) {
        if (const QString own = layer ? layer->caption(*this) : QString(); !own.isEmpty())
            shown = own;
    }
    if (m_placing)
        shown = tr("Click where the character should stand");
    if (!m_dropHint.isEmpty())
        shown = m_dropHint;
    if (shown.isEmpty())
        return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 140));
    painter.drawRoundedRect(painter.fontMetrics().boundingRect(room, flags, shown).adjusted(-8, -3, 8, 3), 4, 4);
    painter.setPen(Qt::white);
    painter.drawText(room, flags, shown);
}

void ScenePane::showDropHint(const QString &hint)
{
    if (std::exchange(m_dropHint, hint) != hint)
        update();
}

} // namespace jibarm
