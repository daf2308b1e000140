#include "editor/viewport/PreviewScene.h"

#include "editor/render/LevelLook.h"

namespace jibarm {

namespace {

constexpr double aimRate = 8;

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

} // namespace

void PoseFollower::follow(const Playtest &playtest)
{
    const double dt = playtest.time() - std::exchange(m_time, playtest.time());
    const CharacterState state = playtest.characterState();
    const CharacterSettings &character = playtest.camera().assets().project.character;
    const bool strides = state.grounded && !state.ragdoll;
    const double aim = saturate(m_pose.aim + std::abs(dt) * (playtest.isAiming() ? aimRate : -aimRate));
    m_pose = {.center = state.center(),
              .yaw = state.yaw,
              .lean = state.tumble,
              .radius = character.radius,
              .standingHalfHeight = character.halfHeight,
              .halfHeight = state.halfHeight,
              .distanceWalked = m_pose.distanceWalked + (strides ? glm::length(Vec2(state.velocity)) * dt : 0),
              .velocity = state.ragdoll ? Vec3() : state.velocity,
              .aim = aim,
              .aimPitch = playtest.camera().controlRotation().pitch};
}

QImage PreviewScene::render(const Playtest &playtest, const View &view, const MannequinPose *pose, QSize size,
                            Renderer::Quality quality, const Meshes &extras)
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
    m_mannequin->setVisible(pose != nullptr);
    showProps(playtest.props());
    showExtras(extras);
    return m_renderer->render(view, size, quality);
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

bool gameShowsFigure(const Playtest &playtest)
{
    const Subject subject = playtest.subject();
    const Vec3 fromCenter = playtest.camera().view().position - subject.position;
    const double reach = std::max(0.0, subject.halfHeight - subject.radius);
    const bool isInside = glm::distance(fromCenter, worldUp * std::clamp(fromCenter.z, -reach, reach)) < subject.radius;
    return !isInside && !playtest.camera().hidesSubject();
}

QImage gradedBy(const Screen &screen, const QImage &image)
{
    if (screen.colorScale() == Vec3(1) && screen.fadeOpacity() == 0)
        return image;
    std::array<glm::ivec3, 256> levels{};
    for (size_t i = 0; i < levels.size(); ++i) {
        const Vec3 tinted = glm::clamp(screen.colorScale() * double(i), 0.0, 255.0);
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
