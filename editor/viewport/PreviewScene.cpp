#include "editor/viewport/PreviewScene.h"

#include "editor/render/Frustum.h"
#include "editor/render/LevelLook.h"

#include <QPainter>

namespace jibarm {

namespace {

constexpr double aimRate = 8;
constexpr double faintestOccluder = 0.35;
/// The radius around the character in which occluders fade, and where that starts to wear off, in half heights.
constexpr double peepholeRadius = 1.4;
constexpr double peepholeCore = 1;

Mesh plainGround()
{
    constexpr double reach = 1e5;
    constexpr QRgb gray = qRgb(150, 150, 150);
    return {{{-reach, -reach, 0}, {reach, -reach, 0}, {reach, reach, 0}, {-reach, reach, 0}},
            {{0, 1, 2}, {0, 2, 3}},
            {gray, gray}};
}

/// The mannequin at rest and in red, scaled to fill a box from -1 to 1.
Mesh dummyMesh()
{
    const MannequinPose rest;
    Mesh whole;
    for (const PlacedPart &placed : placeParts(rest)) {
        const Mesh part = meshOf(placed.part);
        const auto first = uint32_t(whole.positions.size());
        for (const Vec3 &position : part.positions)
            whole.positions.push_back(placed.placement.toWorld(position) /
                                      Vec3(rest.radius, rest.radius, rest.halfHeight));
        for (const Mesh::Triangle &corners : part.triangles)
            whole.triangles.push_back({first + corners[0], first + corners[1], first + corners[2]});
        for (const QRgb color : part.colors)
            whole.colors.push_back(qRgb(qGray(color) * 3 / 4 + 70, qGray(color) / 4 + 10, qGray(color) / 3 + 15));
    }
    return whole;
}

Mesh platformMesh()
{
    Prop unit;
    unit.halfSize = Vec3(1);
    Mesh mesh;
    for (const Triangle &triangle : unit.boxTriangles()) {
        const auto first = uint32_t(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(), {triangle.a, triangle.b, triangle.c});
        mesh.triangles.push_back({first, first + 1, first + 2});
        const bool isTop = std::min({triangle.a.z, triangle.b.z, triangle.c.z}) > 0;
        mesh.colors.push_back(isTop ? qRgb(160, 130, 235) : qRgb(245, 200, 70));
    }
    return mesh;
}

/// A round part of a picture around the character, and a depth just short of it.
struct Peephole
{
    QPointF center;
    double radius;
    double depth;
};

/// None where nothing could be in front of the character in the picture.
std::optional<Peephole> peepholeTo(const MannequinPose &pose, const View &view, const QRectF &picture)
{
    const Frustum frustum(view, picture.width() / picture.height());
    const Vec3 local = frustum.axes.toLocal(pose.center - frustum.eye);
    const double depth =
        local.x - pose.radius - std::max(0.0, pose.halfHeight - pose.radius) * std::abs(frustum.axes.forward.z);
    if (depth <= frustum.nearDistance || depth >= frustum.farDistance)
        return std::nullopt;
    const double scale = picture.width() / (2 * frustum.halfExtent.x * (frustum.perspective ? local.x : 1));
    return Peephole{picture.center() + QPointF(local.y, -local.z) * scale, peepholeRadius * pose.halfHeight * scale,
                    depth};
}

void blendThrough(const Peephole &hole, QImage &picture, QImage behind, double share)
{
    QRadialGradient mask(hole.center, hole.radius);
    mask.setColorAt(peepholeCore / peepholeRadius, QColor::fromRgbF(0, 0, 0, float(share)));
    mask.setColorAt(1, Qt::transparent);
    behind.convertTo(QImage::Format_ARGB32_Premultiplied);
    QPainter masking(&behind);
    masking.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    masking.fillRect(behind.rect(), mask);
    masking.end();
    QPainter(&picture).drawImage(0, 0, behind);
}

} // namespace

void PoseFollower::follow(const Playtest &playtest)
{
    const double dt = playtest.time() - std::exchange(m_time, playtest.time());
    const CharacterState state = playtest.characterState();
    const CharacterSettings &character = playtest.camera().assets().project.character;
    const bool strides = state.grounded && !state.ragdoll;
    const double aim = saturate(m_pose.aim + std::abs(dt) * (playtest.isAiming() ? aimRate : -aimRate));
    const Horizon &horizon = playtest.camera().horizon();
    const Vec3 velocity = state.ragdoll ? Vec3() : horizon.axes.toLocal(state.velocity);
    m_pose = {.center = state.center(),
              .yaw = state.yaw,
              .lean = state.tumble,
              .radius = character.radius,
              .standingHalfHeight = character.halfHeight,
              .halfHeight = state.halfHeight,
              .distanceWalked = m_pose.distanceWalked + (strides ? levelLength(velocity) * dt : 0),
              .velocity = velocity,
              .aim = aim,
              .aimPitch = playtest.camera().controlRotation().pitch,
              .ground = horizon.axes};
}

QImage PreviewScene::render(const Playtest &playtest, const View &view, const MannequinPose *pose, QSize size,
                            Renderer::Quality quality, Opacities opacities, const Meshes &extras)
{
    if (!m_renderer && m_failure.isEmpty())
        m_renderer = Renderer::create(m_failure);
    if (!m_renderer)
        return {};
    if (!m_mannequin)
        m_mannequin.emplace(*m_renderer);
    if (const std::shared_ptr<const Level> &level = playtest.scenery().level; m_level != level) {
        m_renderer->setLevel(level ? meshOf(level->mesh()) : plainGround());
        m_level = level;
    }
    if (pose)
        m_mannequin->setPose(*pose);
    showProps(playtest.props());
    showExtras(extras);

    // Whole pictures are blended, since the renderer finds edges and grid lines from one depth a pixel.
    m_mannequin->setVisible(pose != nullptr && opacities.figure > 0);
    QImage picture = m_renderer->render(view, size, quality);
    if (!pose || picture.isNull())
        return picture;
    if (const auto hole = opacities.occluders < 1 ? peepholeTo(*pose, view, pictureRect(view, size)) : std::nullopt) {
        View cutAway = view;
        cutAway.nearDistance = hole->depth;
        blendThrough(*hole, picture, m_renderer->render(cutAway, size, quality), 1 - opacities.occluders);
    }
    if (opacities.figure > 0 && opacities.figure < 1) {
        m_mannequin->setVisible(false);
        QPainter painter(&picture);
        painter.setOpacity(1 - opacities.figure);
        painter.drawImage(0, 0, m_renderer->render(view, size, quality));
    }
    return picture;
}

void PreviewScene::showProps(std::span<const Prop> props)
{
    for (const Prop::Kind kind : {Prop::Kind::Dummy, Prop::Kind::Platform}) {
        std::vector<Renderer::PropId> &pool = m_props[kind];
        size_t used = 0;
        for (const Prop &prop : props) {
            if (prop.kind != kind)
                continue;
            if (used == pool.size())
                pool.push_back(m_renderer->addProp(kind == Prop::Kind::Dummy ? dummyMesh() : platformMesh()));
            const Axes axes = axesOf(prop.rotation);
            const Vec3 &half = prop.halfSize;
            m_renderer->placeProp(pool[used++],
                                  {prop.position, {axes.forward * half.x, axes.right * half.y, axes.up * half.z}});
        }
        for (size_t i = 0; i < pool.size(); ++i)
            m_renderer->setPropVisible(pool[i], i < used);
    }
}

void PreviewScene::showExtras(const Meshes &extras)
{
    for (const std::shared_ptr<const Mesh> &mesh : extras) {
        if (!m_extras.contains(mesh))
            m_extras[mesh] = m_renderer->addProp(*mesh);
    }
    // Another pane may still show a mesh, for as long as someone else holds it.
    std::erase_if(m_extras, [&](const auto &extra) {
        const bool isDropped = extra.first.use_count() == 1;
        if (isDropped)
            m_renderer->removeProp(extra.second);
        else
            m_renderer->setPropVisible(extra.second, std::ranges::count(extras, extra.first) > 0);
        return isDropped;
    });
}

Opacities gameOpacities(const Playtest &playtest)
{
    const bool isInside = playtest.subject().distanceTo(playtest.camera().view().position) < 0;
    Opacities opacities{.figure = isInside ? 0 : playtest.camera().subjectOpacity()};
    if (opacities.figure > 0) {
        for (const Fading::Occluder &occluder : playtest.camera().director().fading().occluders())
            opacities.occluders = std::min(opacities.occluders, std::lerp(faintestOccluder, 1.0, occluder.opacity));
    }
    return opacities;
}

QImage gradedBy(const Director &director, const QImage &image)
{
    const Screen &screen = director.screen();
    const Vec3 tint = screen.colorScale() * (director.result().underwater ? Vec3(0.5, 0.8, 1.05) : Vec3(1));
    if (tint == Vec3(1) && screen.fadeOpacity() == 0)
        return image;
    std::array<glm::ivec3, 256> levels{};
    for (size_t i = 0; i < levels.size(); ++i) {
        const Vec3 tinted = glm::clamp(tint * double(i), 0.0, 255.0);
        levels[i] = glm::round(lerp(tinted, screen.fadeColor() * 255.0, screen.fadeOpacity()));
    }
    QImage result = image.convertToFormat(QImage::Format_RGB32);
    for (int y = 0; y < result.height(); ++y) {
        for (QRgb &pixel : std::span(reinterpret_cast<QRgb *>(result.scanLine(y)), result.width()))
            pixel = qRgb(levels[qRed(pixel)].x, levels[qGreen(pixel)].y, levels[qBlue(pixel)].z);
    }
    return result;
}

} // namespace jibarm
