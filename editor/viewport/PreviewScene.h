#pragma once

#include "editor/render/Mannequin.h"
#include "playtest/Playtest.h"

namespace jibarm {

/// The mannequin's pose for a playtest's character. It must see every frame, for the stride and the raised arm.
class PoseFollower
{
public:
    void follow(const Playtest &playtest);
    const MannequinPose &pose() const { return m_pose; }

private:
    MannequinPose m_pose;
    double m_time = 0;
};

/// How opaque a picture draws the character, and what stands between it and the eye.
struct Opacities
{
    double figure = 1;
    double occluders = 1;
};

/// A playtest's level, character and props in a renderer, which the viewport's panes share.
class PreviewScene
{
public:
    using Meshes = std::vector<std::shared_ptr<const Mesh>>;

    /// Null without OpenGL. With no pose, the character is left out.
    /// Each opacity between 0 and 1 costs one more drawing of the scene.
    QImage render(const Playtest &playtest, const View &view, const MannequinPose *pose, QSize size,
                  Renderer::Quality quality, Opacities opacities = {}, const Meshes &extras = {});
    /// Why the last picture was null.
    const QString &failure() const { return m_failure; }

private:
    void showProps(std::span<const Prop> props);
    void showExtras(const Meshes &extras);

    QString m_failure;
    std::unique_ptr<Renderer> m_renderer;
    std::optional<Mannequin> m_mannequin;
    std::optional<std::shared_ptr<const Level>> m_level;
    std::map<Prop::Kind, std::vector<Renderer::PropId>> m_props; ///< As many as were ever needed at once.
    std::map<std::shared_ptr<const Mesh>, Renderer::PropId> m_extras;
};

/// As the game's camera asks, except that occluders stay in sight.
Opacities gameOpacities(const Playtest &playtest);
/// The picture with the camera's tint and fade, and blue under water.
QImage gradedBy(const Director &director, const QImage &image);

} // namespace jibarm
