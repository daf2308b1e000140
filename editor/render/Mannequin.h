#pragma once

#include "editor/render/MannequinPose.h"
#include "editor/render/Renderer.h"

namespace jibarm {

/// The preview character's figure and its shadow, in a renderer that must outlive it.
class Mannequin
{
public:
    explicit Mannequin(Renderer &renderer);
    ~Mannequin();
    Q_DISABLE_COPY_MOVE(Mannequin)

    void setPose(const MannequinPose &pose);
    /// The shadow stays, so that a camera too close for the figure still shows where it stands.
    void setVisible(bool visible);

private:
    Renderer &m_renderer;
    std::vector<Renderer::PropId> m_props;
};

} // namespace jibarm
