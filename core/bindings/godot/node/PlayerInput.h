#pragma once

#include "bindings/godot/node/Conversions.h"

namespace jibarm::godot {

/// Feeds a camera from the mouse, a gamepad and the input map.
class PlayerInput
{
public:
    struct Settings
    {
        bool mouseLook = true;
        bool captureMouse = true;
        int joypad = 0;
        std::string actionPrefix;
    };

    /// Finds the input map's actions that have the names of the bundle's.
    void bind(const std::vector<const char *> &actions, const std::string &prefix);
    /// An event of the whole window, since a captured mouse reaches only one part of a split screen.
    void take(const Variant &window, const Variant &event, const Settings &settings, bool isActive);
    /// Lets go of a mouse that it captured.
    void release();
    /// `dt` is real time.
    void feed(jibarm_camera *camera, const Settings &settings, double dt);

private:
    struct Action
    {
        std::string name;
        Variant mapped;
        bool isHeld = false;
    };

    Variant m_input = Variant::singleton("Input"_n);
    std::vector<Action> m_actions;
    std::vector<Variant> m_lookActions; ///< Left, right, down and up, if the map has all four.
    Vector2 m_mouse{};
    bool m_hasCaptured = false;
};

} // namespace jibarm::godot
