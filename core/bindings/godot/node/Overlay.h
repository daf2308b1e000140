#pragma once

#include "bindings/godot/node/Conversions.h"

namespace jibarm::godot {

/// What a camera draws besides the world. Each part is an unlisted child, made when it is first needed.
class Overlay
{
public:
    /// The tint, the fade, and bars for a picture of another shape than the screen. They lie beneath the game's own 2D.
    void drawEffects(const Variant &camera, const jibarm_view *view, double screenAspect);
    /// The lines, and a panel with the buttons. Null hides them.
    void drawDebug(const Variant &camera, jibarm_camera *runtime, const std::string &status);

private:
    void makeEffects(const Variant &camera);
    void makeDebug(const Variant &camera);

    Variant m_effects;
    std::array<Variant, 4> m_rects; ///< The tint, the fade and two bars.
    bool m_showsEffects = false;
    Variant m_panel;
    Variant m_label;
    Variant m_lines;
    bool m_showsDebug = false;
    std::vector<jibarm_line> m_lineList;
};

} // namespace jibarm::godot
