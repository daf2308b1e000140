#include "bindings/godot/node/PlayerInput.h"

namespace jibarm::godot {

void PlayerInput::bind(const std::vector<const char *> &actions, const std::string &prefix)
{
    const Variant map = Variant::singleton("InputMap"_n);
    std::vector<Action> bound;
    for (const char *action : actions) {
        const auto old =
            std::find_if(m_actions.begin(), m_actions.end(), [&](const Action &a) { return a.name == action; });
        if (const Name mapped(prefix + action); map.call("has_action"_n, mapped))
            bound.push_back({action, mapped, old != m_actions.end() && old->isHeld});
    }
    m_actions = std::move(bound);
    m_lookActions.clear();
    for (const char *action : {"look_left", "look_right", "look_down", "look_up"}) {
        if (const Name mapped(prefix + action); map.call("has_action"_n, mapped))
            m_lookActions.emplace_back(mapped);
    }
    m_lookActions.resize(m_lookActions.size() == 4 ? 4 : 0);
}

void PlayerInput::take(const Variant &window, const Variant &event, const Settings &settings, bool isActive)
{
    constexpr int captured = 2;
    constexpr int leftButton = 1;
    constexpr int stopsMouse = 0;
    if (!settings.mouseLook)
        return;
    if (m_input.call("get_mouse_mode"_n).to<int>() == captured) {
        // In screen pixels, so that a stretched window does not change the sensitivity.
        if (isActive && event.is("InputEventMouseMotion"))
            m_mouse += event.call("get_screen_relative"_n).to<Vector2>();
        else if (event.call("is_action_pressed"_n, "ui_cancel"_n))
            release();
    } else if (isActive && settings.captureMouse && event.is("InputEventMouseButton") && event.call("is_pressed"_n) &&
               event.call("get_button_index"_n).to<int>() == leftButton) {
        const Variant hovered = window.call("gui_get_hovered_control"_n);
        m_hasCaptured =
            !hovered || hovered.is("SubViewportContainer") || hovered.get("mouse_filter"_n).to<int>() != stopsMouse;
        if (m_hasCaptured)
            m_input.call("set_mouse_mode"_n, captured);
    }
}

void PlayerInput::release()
{
    constexpr int visible = 0;
    if (std::exchange(m_hasCaptured, false))
        m_input.call("set_mouse_mode"_n, visible);
}

void PlayerInput::feed(jibarm_camera *camera, const Settings &settings, double dt)
{
    constexpr int rightX = 2;
    constexpr int rightY = 3;
    Vector2 stick{};
    if (!m_lookActions.empty()) {
        // Raw, since the designer's settings have the dead zone.
        const auto strength = [&](size_t i) {
            return m_input.call("get_action_raw_strength"_n, m_lookActions[i]).to<float>();
        };
        stick = {strength(1) - strength(0), strength(3) - strength(2)};
    } else if (settings.joypad >= 0) {
        stick = {m_input.call("get_joy_axis"_n, settings.joypad, rightX).to<float>(),
                 -m_input.call("get_joy_axis"_n, settings.joypad, rightY).to<float>()};
    }
    jibarm_camera_look(camera, m_mouse.x, -m_mouse.y, stick.x, stick.y, dt);
    m_mouse = {};

    for (Action &action : m_actions) {
        // A notch of the wheel is released in the frame that presses it.
        const bool isTapped = bool(m_input.call("is_action_just_pressed"_n, action.mapped));
        const bool isHeld = bool(m_input.call("is_action_pressed"_n, action.mapped));
        if (isTapped && !action.isHeld)
            jibarm_camera_set_action(camera, action.name.c_str(), action.isHeld = true);
        if (isHeld != action.isHeld)
            jibarm_camera_set_action(camera, action.name.c_str(), action.isHeld = isHeld);
    }
}

} // namespace jibarm::godot
