#include "editor/render/Mannequin.h"

namespace jibarm {

Mannequin::Mannequin(Renderer &renderer) : m_renderer(renderer)
{
    for (const PlacedPart &placed : placeParts({}))
        m_props.push_back(renderer.addProp(meshOf(placed.part)));
    setPose({});
}

Mannequin::~Mannequin()
{
    for (const Renderer::PropId prop : m_props)
        m_renderer.removeProp(prop);
    m_renderer.setShadow(std::nullopt);
}

void Mannequin::setPose(const MannequinPose &pose)
{
    const std::vector<PlacedPart> parts = placeParts(pose);
    for (size_t i = 0; i < parts.size(); ++i)
        m_renderer.placeProp(m_props[i], parts[i].placement);
    const BlobShadow shadow{pose.center - pose.ground.up * pose.halfHeight, 1.4 * pose.radius};
    m_renderer.setShadow(pose.ground.up.z > 0.7 ? std::optional(shadow) : std::nullopt);
}

void Mannequin::setVisible(bool visible)
{
    for (const Renderer::PropId prop : m_props)
        m_renderer.setPropVisible(prop, visible);
}

} // namespace jibarm
