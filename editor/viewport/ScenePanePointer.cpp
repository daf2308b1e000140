// What the pointer does in a pane, and what lies under it.

#include "editor/viewport/ScenePane.h"

#include "world/Level.h"

#include <QKeyEvent>

namespace jibarm {

namespace {

constexpr double clickPixels = 4;

} // namespace

std::optional<std::string> ScenePane::wearerAt(const QPointF &pixel) const
{
    if (!playtest())
        return std::nullopt;
    const PictureProjection picture = projection();
    std::optional<std::string> wearer;
    double nearest = HUGE_VAL;
    const auto consider = [&](const std::string &name, const FigurePose &pose) {
        // A file is dragged with a coarser hand than a click needs.
        const double radius = std::max(1.5 * pose.radius, pose.size.x / 2);
        const double depth = picture.depthOf(pose.center);
        const SubjectBody body{{pose.center}, radius, std::max(radius, pose.halfHeight + 0.5 * pose.radius)};
        if (depth > 0 && depth < nearest &&
            body.distanceTo(picture.toWorld(pixel, depth)) < 12 / picture.pixelsPerCentimeter(depth)) {
            nearest = depth;
            wearer = name;
        }
    };
    consider({}, playtest()->figure());
    for (const Prop &prop : playtest()->props()) {
        if (prop.kind == Prop::Kind::Dummy)
            consider(prop.name, playtest()->figureOf(prop));
    }
    return wearer;
}

void ScenePane::setPlacing(bool placing)
{
    m_placing = placing;
    setCursor(placing ? Qt::CrossCursor : Qt::ArrowCursor);
    update();
}

bool ScenePane::continueGrab(QEvent *event)
{
    const auto drop = [this](bool keep) {
        m_clickStart.reset();
        std::exchange(m_grabber, nullptr)->drop(*this, keep);
    };
    switch (event->type()) {
    case QEvent::MouseMove: {
        const auto &move = *static_cast<QMouseEvent *>(event);
        if (m_clickStart && QLineF(*m_clickStart, move.position()).length() > clickPixels)
            m_clickStart.reset();
        if (!m_clickStart)
            m_grabber->drag(*this, move);
        return true;
    }
    case QEvent::MouseButtonRelease:
        if (const auto &release = *static_cast<QMouseEvent *>(event); release.button() == Qt::LeftButton) {
            const bool wasClick = m_clickStart.has_value();
            drop(true);
            if (wasClick)
                grabWasClick(release);
        }
        return true;
    case QEvent::KeyPress:
        if (static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape)
            drop(false);
        return true;
    case QEvent::ShortcutOverride:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::Wheel:
        event->accept();
        return true;
    case QEvent::FocusOut:
    case QEvent::Hide:
        drop(true);
        return false;
    default:
        return false;
    }
}

bool ScenePane::offerToLayers(QEvent *event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::Leave) {
        for (PaneLayer *layer : layersFromTop())
            layer->hover(*this, std::nullopt);
    }
    const bool isPress = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
    if (!isPress && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease)
        return false;
    const auto &mouse = *static_cast<QMouseEvent *>(event);
    const bool isLeftPress = isPress && mouse.buttons() == Qt::LeftButton && !(mouse.modifiers() & Qt::AltModifier);
    if (isLeftPress)
        m_clickStart = mouse.position();
    else if (m_clickStart && QLineF(*m_clickStart, mouse.position()).length() > clickPixels)
        m_clickStart.reset();
    const bool isClick = type == QEvent::MouseButtonRelease && std::exchange(m_clickStart, std::nullopt);
    for (PaneLayer *layer : layersFromTop()) {
        if (isLeftPress && layer->grab(*this, mouse)) {
            m_grabber = layer;
            return true;
        }
        if (isClick && layer->click(*this, mouse.position()))
            break;
        if (type == QEvent::MouseMove && mouse.buttons() == Qt::NoButton)
            layer->hover(*this, mouse.position());
    }
    return false;
}

bool ScenePane::event(QEvent *event)
{
    if (m_placing && event->type() == QEvent::MouseButtonPress) {
        if (const auto *press = static_cast<QMouseEvent *>(event); press->button() == Qt::LeftButton) {
            placeCharacter(press->position());
            return true;
        }
    }
    if (m_placing && event->type() == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape) {
        emit placingEnded();
        return true;
    }
    if (m_grabber ? continueGrab(event) : m_preview.playtest() && !m_watched && offerToLayers(event))
        return true;
    return QWidget::event(event);
}

std::optional<Vec3> ScenePane::floorAt(const QPointF &pixel) const
{
    const Playtest *shown = playtest();
    if (!shown)
        return std::nullopt;
    const std::shared_ptr<const Level> level = shown->scenery().level ? shown->scenery().level : flatGround(0);
    const PictureProjection from = projection();
    const Vec3 start = from.toWorld(pixel, from.frustum().nearDistance);
    const std::optional<Touch> touch =
        level->solids().probe(start, from.toWorld(pixel, from.frustum().farDistance) - start);
    if (!touch)
        return std::nullopt;
    const Vec3 clear = touch->point + touch->normal * shown->subject().radius;
    const std::optional<Touch> floor = level->solids().probe(clear, worldUp * -1e5);
    return floor ? floor->point : touch->point;
}

void ScenePane::placeCharacterOn(const Vec3 &feet)
{
    if (!m_preview.takeId().empty() || m_preview.watched())
        m_preview.playTake({});
    m_preview.fire({requests::Teleport{{feet}}});
}

void ScenePane::placeCharacter(const QPointF &pixel)
{
    if (const std::optional<Vec3> feet = floorAt(pixel)) {
        placeCharacterOn(*feet);
        emit placingEnded();
    }
}

} // namespace jibarm
