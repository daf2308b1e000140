#include "editor/shots/FramingLayer.h"

#include "editor/viewport/GamePane.h"
#include "editor/viewport/Sketch.h"
#include "runtime/fields/Codec.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace jibarm {

namespace {

constexpr double gripPixels = 6;
constexpr std::array zoneKeys{"deadZone", "softZone", "limits"};
constexpr std::array pointKeys{"screenX", "screenY"};
constexpr std::array<QColor, 3> zoneColors{{{0xff, 0xff, 0xff}, {0x50, 0xb4, 0xff}, {0xff, 0x64, 0x5a}}};
constexpr QColor framedColor{0xff, 0xd8, 0x4a};

QString titleOf(std::optional<size_t> zone)
{
    const std::array titles{ScenePane::tr("Dead zone"), ScenePane::tr("Soft zone"), ScenePane::tr("Hard limits")};
    return zone ? titles[*zone] : ScenePane::tr("Screen point");
}

double stepped(double number, bool snaps)
{
    const double steps = snaps ? 20 : 100;
    return std::round(number * steps) / steps + 0.0;
}

void wash(QPainter &painter, const QRectF &outer, const QRectF &inner, QColor color, int alpha)
{
    QPainterPath band;
    band.addRect(outer);
    band.addRect(inner);
    color.setAlpha(alpha);
    painter.fillPath(band, color);
}

} // namespace

QPointF FramingLayer::Guides::toPixel(const Vec2 &screen) const
{
    return picture.center() + QPointF(screen.x * picture.width(), -screen.y * picture.height()) / 2;
}

Vec2 FramingLayer::Guides::toScreen(const QPointF &pixel) const
{
    const QPointF aside = (pixel - picture.center()) * 2;
    return {aside.x() / picture.width(), -aside.y() / picture.height()};
}

QRectF FramingLayer::Guides::box(size_t zone) const
{
    const double inset = 10 - 4 * double(zone);
    const Vec2 edge = 1.0 - 2 * inset / Vec2(picture.width(), picture.height());
    const auto corner = [&](const Vec2 &side) { return toPixel(glm::clamp(point + side * reach[zone], -edge, edge)); };
    return {corner({-1, 1}), corner({1, -1})};
}

QPointF FramingLayer::Guides::knob(size_t zone) const
{
    // Each zone has its own corner, and keeps clear of the point, so that zones of one size can be told apart.
    constexpr double clearance = 12;
    const QRectF area = box(zone) | QRectF(toPixel(point) - QPointF(clearance, clearance), QSizeF(2, 2) * clearance);
    return zone == 0 ? area.topRight() : zone == 1 ? area.topLeft() : area.bottomRight();
}

FramingLayer::FramingLayer(Document &document) : m_document(document)
{
    connect(&document, &Document::changed, this, &PaneLayer::changed);
    connect(&document, &Document::selectionChanged, this, &PaneLayer::changed);
}

void FramingLayer::setShown(bool shown)
{
    m_isShown = shown;
    emit changed();
}

std::optional<FramingLayer::Guides> FramingLayer::guidesIn(const ScenePane &pane) const
{
    const Camera &camera = pane.playtest()->camera();
    const Asset *selected = m_document.asset(m_document.selection().asset);
    if (!m_isShown || !selected || selected->kind != AssetKind::Mode || camera.rig().stack().top() < 0)
        return std::nullopt;
    const ModeStack::Layer &top = camera.rig().stack().layers().front();
    const Mode &mode = camera.assets().modes[top.mode];
    const AimSettings &aim = mode.aim;
    if (mode.id != selected->id || aim.framing == FramingMethod::None)
        return std::nullopt;
    ValueInputs inputs = camera.rig().inputs(camera.controlRotation());
    inputs.modeTime = top.age;
    const auto isConstant = [](const Value &value) { return !value.over.isSet() && !value.output.isSet(); };
    const Vec2 dead = glm::min(aim.deadZone, aim.limits);
    return Guides{pane.shownRect(),
                  glm::clamp(Vec2(aim.screenX.evaluate(inputs), aim.screenY.evaluate(inputs)), -1.0, 1.0),
                  {dead, glm::clamp(aim.softZone, dead, aim.limits), aim.limits},
                  {isConstant(aim.screenX), isConstant(aim.screenY)},
                  top.shot.framed};
}

void FramingLayer::paint(QPainter &painter, const ScenePane &pane)
{
    const std::optional<Guides> guides = guidesIn(pane);
    if (!guides)
        return;
    const auto *game = qobject_cast<const GamePane *>(&pane);
    const bool isPlaying = game && game->isPlaying();
    painter.setClipRect(guides->picture);
    if (m_hot && !isPlaying) {
        wash(painter, guides->picture, guides->box(2), zoneColors[2], 70);
        wash(painter, guides->box(2), guides->box(1), zoneColors[2], 25);
        wash(painter, guides->box(1), guides->box(0), zoneColors[1], 45);
    }
    painter.setOpacity(isPlaying ? 0.45 : 1);
    for (size_t zone = 0; zone < zoneKeys.size(); ++zone) {
        const double width = m_hot && m_hot->zone == zone ? 2.5 : 1.2;
        painter.setBrush(Qt::NoBrush);
        for (const QPen &pen : {QPen(Sketch::casingColor, width + 1.5), QPen(zoneColors[zone], width)}) {
            painter.setPen(pen);
            painter.drawRect(guides->box(zone));
        }
        painter.setPen(Qt::black);
        painter.setBrush(zoneColors[zone]);
        if (!isPlaying)
            painter.drawRect(QRectF(guides->knob(zone) - QPointF(3.5, 3.5), QSizeF(7, 7)));
    }
    painter.setBrush(Qt::NoBrush);
    for (const QPen &pen : {QPen(Sketch::casingColor, 4), QPen(Qt::white, m_hot && !m_hot->zone ? 3 : 1.8)}) {
        painter.setPen(pen);
        painter.drawEllipse(guides->toPixel(guides->point), 6.5, 6.5);
    }
    if (guides->framed)
        Sketch(painter, pane.projection()).dot(*guides->framed, framedColor, 3.5);
}

std::vector<double> FramingLayer::state(const ScenePane &pane) const
{
    const std::optional<Guides> guides = guidesIn(pane);
    if (!guides)
        return {};
    const Vec3 framed = guides->framed.value_or(Vec3(0));
    return {guides->point.x * 100, guides->point.y * 100, framed.x, framed.y, framed.z};
}

QString FramingLayer::caption(const ScenePane &pane) const
{
    const std::optional<Guides> guides = guidesIn(pane);
    if (!guides || !m_hot)
        return {};
    const Vec2 numbers = m_hot->zone ? guides->reach[*m_hot->zone] : guides->point;
    const bool isDriven = !m_hot->zone && !(guides->isConstant[0] && guides->isConstant[1]);
    return ScenePane::tr("%1: %2, %3. ").arg(titleOf(m_hot->zone)).arg(numbers.x, 0, 'f', 2).arg(numbers.y, 0, 'f', 2) +
           (isDriven ? ScenePane::tr("An axis that a curve or the graph gives cannot be dragged.")
                     : ScenePane::tr("Drag it; Ctrl snaps."));
}

std::optional<FramingLayer::Grip> FramingLayer::gripAt(const Guides &guides, const QPointF &pixel)
{
    if (QLineF(guides.toPixel(guides.point), pixel).length() < gripPixels + 3)
        return Grip{};
    for (size_t zone = 0; zone < zoneKeys.size(); ++zone) {
        if (QLineF(guides.knob(zone), pixel).length() < gripPixels + 1)
            return Grip{zone};
    }
    std::optional<Grip> nearest;
    double best = gripPixels;
    for (size_t zone = 0; zone < zoneKeys.size(); ++zone) {
        const QRectF box = guides.box(zone);
        const double x = std::min(std::abs(pixel.x() - box.left()), std::abs(pixel.x() - box.right()));
        const double y = std::min(std::abs(pixel.y() - box.top()), std::abs(pixel.y() - box.bottom()));
        if (box.adjusted(-gripPixels, -gripPixels, gripPixels, gripPixels).contains(pixel) && std::min(x, y) < best) {
            best = std::min(x, y);
            nearest = Grip{zone, {x < gripPixels, y < gripPixels}};
        }
    }
    return nearest;
}

void FramingLayer::hover(ScenePane &pane, const std::optional<QPointF> &pixel)
{
    const std::optional<Guides> guides = guidesIn(pane);
    const std::optional<Grip> hot = guides && pixel ? gripAt(*guides, *pixel) : std::nullopt;
    if (std::exchange(m_hot, hot) == hot)
        return;
    pane.setCursor(!hot                           ? Qt::ArrowCursor
                   : hot->axes[0] == hot->axes[1] ? Qt::SizeAllCursor
                   : hot->axes[0]                 ? Qt::SizeHorCursor
                                                  : Qt::SizeVerCursor);
    emit changed();
}

bool FramingLayer::grab(ScenePane &pane, const QMouseEvent &press)
{
    hover(pane, press.position());
    const std::optional<Guides> guides = guidesIn(pane);
    // With errors, the guides are those of an older state of the mode.
    if (!guides || !m_hot || !m_document.compiled().cameras)
        return false;
    const AssetId mode = m_document.selection().asset;
    m_drag = Drag{*guides, *m_hot, press.position(), mode, *m_document.asset(mode)};
    m_document.beginGesture(ScenePane::tr("Drag the %1").arg(titleOf(m_hot->zone).toLower()));
    return true;
}

void FramingLayer::drag(ScenePane & /*pane*/, const QMouseEvent &move)
{
    if (!m_drag)
        return;
    const Drag &held = *m_drag;
    const Guides &before = held.guides;
    const bool snaps = move.modifiers().testFlag(Qt::ControlModifier);
    const Vec2 pointer = before.toScreen(move.position());
    const Vec2 point = glm::clamp(before.point + pointer - before.toScreen(held.start), -1.0, 1.0);
    const FieldRef aim{held.mode, "/aim"};
    m_document.edit({}, [&](Edit &edit) {
        edit.replace(held.mode, held.original);
        for (int axis = 0; axis < 2; ++axis) {
            if (!held.grip.zone) {
                if (before.isConstant[axis] && stepped(point[axis], snaps) != before.point[axis])
                    edit.set(aim / pointKeys[axis], numberJson(stepped(point[axis], snaps)));
                continue;
            }
            const size_t dragged = *held.grip.zone;
            const double reach = stepped(std::min(std::abs(pointer[axis] - before.point[axis]), 2.0), snaps);
            // The zones stay one within another: an edge pushes those that it meets.
            for (size_t zone = 0; held.grip.axes[axis] && zone < zoneKeys.size(); ++zone) {
                const double was = before.reach[zone][axis];
                if (zone == dragged ? reach != was : zone < dragged ? reach < was : reach > was)
                    edit.set(aim / zoneKeys[zone] / size_t(axis), numberJson(reach));
            }
        }
    });
}

void FramingLayer::drop(ScenePane &pane, bool keep)
{
    m_drag.reset();
    keep ? m_document.endGesture() : m_document.cancelGesture();
    hover(pane, std::nullopt);
}

} // namespace jibarm
