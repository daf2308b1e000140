#pragma once

#include "bindings/godot/node/Conversions.h"

namespace jibarm::godot {

/// Gives a Camera3D a view's pose, projection and depth of field.
class Lens
{
public:
    void show(const Variant &camera, const jibarm_view &view, double screenAspect);
    /// Null takes the blur away. `height` is the picture's, in pixels.
    void blur(const Variant &camera, const jibarm_view *view, double height);

private:
    static void project(const Variant &camera, const jibarm_view &view, double screenAspect);
    void copyAttributes(const Variant &source);

    std::array<double, 9> m_projection{};
    bool m_hadChanged = false;
    Handle m_source;
    /// A copy of the game's, which only the renderer knows of. Those may be shared, and physical ones set the FOV.
    Variant m_attributes;
    std::vector<Variant> m_exposureProperties;
};

} // namespace jibarm::godot
