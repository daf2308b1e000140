#include "bindings/godot/node/Overlay.h"

namespace jibarm::godot {

namespace {

constexpr int ignoresMouse = 2;

Variant addPart(const Variant &parent, const Name &className)
{
    constexpr int unlisted = 2;
    Variant part = Variant::create(className);
    parent.call("add_child"_n, part, false, unlisted);
    return part;
}

void cover(const Variant &rect, const Vector2 &from, const Vector2 &to, const Color &color)
{
    const std::array sides{from.x, from.y, to.x, to.y};
    for (size_t side = 0; side < sides.size(); ++side)
        rect.call("set_anchor_and_offset"_n, side, sides[side], 0.0, true);
    rect.call("set_color"_n, color);
}

} // namespace

void Overlay::makeEffects(const Variant &camera)
{
    constexpr int multiplies = 3;
    m_effects = addPart(camera, "CanvasLayer"_n);
    m_effects.set("layer"_n, -1);
    for (Variant &rect : m_rects) {
        rect = addPart(m_effects, "ColorRect"_n);
        rect.set("mouse_filter"_n, ignoresMouse);
    }
    const Variant material = Variant::create("CanvasItemMaterial"_n);
    material.set("blend_mode"_n, multiplies);
    m_rects[0].set("material"_n, material);
}

void Overlay::drawEffects(const Variant &camera, const jibarm_view *view, double screenAspect)
{
    const Color tint = view ? Color(view->color_scale.r, view->color_scale.g, view->color_scale.b, 1) : Color(1);
    const bool shows =
        view && (tint != Color(1) || view->fade_opacity > 0 || std::abs(view->aspect - screenAspect) > 1e-4);
    if (shows && !m_effects)
        makeEffects(camera);
    if (std::exchange(m_showsEffects, shows) != shows)
        m_effects.set("visible"_n, shows);
    if (!shows)
        return;
    cover(m_rects[0], {0, 0}, {1, 1}, tint);
    cover(m_rects[1], {0, 0}, {1, 1}, {view->fade_color.r, view->fade_color.g, view->fade_color.b, view->fade_opacity});
    const bool isWider = view->aspect > screenAspect;
    const double bar = (1 - (isWider ? screenAspect / view->aspect : view->aspect / screenAspect)) / 2;
    const Vector2 size = isWider ? Vector2(1, bar) : Vector2(bar, 1);
    cover(m_rects[2], {0, 0}, size, {0, 0, 0, 1});
    cover(m_rects[3], 1.0F - size, {1, 1}, {0, 0, 0, 1});
}

void Overlay::makeDebug(const Variant &camera)
{
    m_panel = addPart(camera, "CanvasLayer"_n);
    m_panel.set("layer"_n, 100);
    const Variant frame = addPart(m_panel, "PanelContainer"_n);
    frame.set("position"_n, Vector2(12, 12));
    const Variant column = addPart(addPart(frame, "MarginContainer"_n), "VBoxContainer"_n);
    for (const char *side : {"margin_left", "margin_top", "margin_right", "margin_bottom"})
        column.call("get_parent"_n).call("add_theme_constant_override"_n, side, 8);
    const Variant row = addPart(column, "HBoxContainer"_n);
    for (const auto &[text, method] :
         {std::pair{"Check Collision", "_check_soon"}, {"Save Recent Play", "_save_now"}}) {
        const Variant button = addPart(row, "Button"_n);
        button.set("text"_n, text);
        // The space bar is for jumping.
        button.set("focus_mode"_n, 0);
        button.call("connect"_n, "pressed"_n, camera.get(Name(std::string_view(method))));
    }
    constexpr int wrapsWords = 3;
    m_label = addPart(column, "Label"_n);
    m_label.set("autowrap_mode"_n, wrapsWords);
    m_label.set("custom_minimum_size"_n, Vector2(380, 0));

    const Variant material = Variant::create("StandardMaterial3D"_n);
    material.set("shading_mode"_n, 0);
    material.set("vertex_color_use_as_albedo"_n, true);
    material.set("no_depth_test"_n, true);
    m_lines = addPart(camera, "MeshInstance3D"_n);
    m_lines.set("top_level"_n, true);
    m_lines.set("global_transform"_n, Transform3D());
    m_lines.set("cast_shadow"_n, 0);
    m_lines.set("material_override"_n, material);
    m_lines.set("mesh"_n, Variant::create("ImmediateMesh"_n));
}

void Overlay::drawDebug(const Variant &camera, jibarm_camera *runtime, const std::string &status)
{
    const bool shows = runtime != nullptr;
    if (shows && !m_panel)
        makeDebug(camera);
    if (std::exchange(m_showsDebug, shows) != shows) {
        m_panel.set("visible"_n, shows);
        m_lines.set("visible"_n, shows);
    }
    if (!shows)
        return;
    const char *mode = "";
    jibarm_camera_get_mode(runtime, &mode);
    m_label.set("text"_n, std::string("Mode: ") + mode + (status.empty() ? "" : "\n" + status));

    constexpr int asLines = 1;
    const Variant mesh = m_lines.get("mesh"_n);
    mesh.call("clear_surfaces"_n);
    if (readList(m_lineList, jibarm_camera_get_debug_lines, runtime).empty())
        return;
    mesh.call("surface_begin"_n, asLines);
    for (const jibarm_line &line : m_lineList) {
        mesh.call("surface_set_color"_n,
                  Color(line.color >> 16, line.color >> 8 & 255, line.color & 255, 255) / 255.0F);
        mesh.call("surface_add_vertex"_n, toGodot(line.from));
        mesh.call("surface_add_vertex"_n, toGodot(line.to));
    }
    mesh.call("surface_end"_n);
}

} // namespace jibarm::godot
