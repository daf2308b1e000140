#include "bindings/godot/node/CameraNode.h"

// What a script can ask of a JibarmCamera3D, and what it hears back.

namespace jibarm::godot {

namespace {

using Words = const std::string &;

std::string jsonOf(const Variant &value)
{
    return Variant::singleton("ClassDB"_n)
        .call("class_call_static"_n, "JSON"_n, "stringify"_n, value)
        .to<std::string>();
}

jibarm_color colorOf(const Color &color)
{
    return {color.r, color.g, color.b};
}

} // namespace

void CameraNode::describe(ClassTable &table)
{
    describeProperties(table);
    describeLink(table);
    describeGameplay(table);
    describeEffects(table);
    describeTargets(table);
    describeSequences(table);
    describeResults(table);
}

void CameraNode::describeGameplay(ClassTable &table)
{
    table.method(
        "get_move_direction", {"input"},
        "Turns a stick, or [method Input.get_vector] of left, right, forward and back, into a direction to walk "
        "in. Call it on every step, also with no input.",
        [](CameraNode &node, Vector2 input) {
            jibarm_vec3 direction{};
            if (node.runtime())
                node.ask(jibarm_camera_steer, input.x, -input.y, &direction);
            return toGodot(direction);
        });
    table.method(
        "teleport", {{"carry", false}},
        "Call this when you move the subject in one jump. With [param carry] the view keeps its lag, as through "
        "a portal. A jump of over 5 m is noticed without it.",
        [](CameraNode &node, bool carry) { node.m_teleportCarries = carry; });
    table.method("shift_origin", {"shift"}, "Call this when you add [param shift] to every position in the world.",
                 [](CameraNode &node, Vector3 shift) {
                     const jibarm_vec3 by = toJibarm(shift);
                     node.ask(jibarm_camera_shift_origin, &by);
                     node.m_subject = SubjectReader(node.m_subject.node());
                 });
    table.method("turn", {"mouse"}, "Turns the aim as the mouse would, such as by a drag on a touch screen.",
                 [](CameraNode &node, Vector2 mouse) { node.ask(jibarm_camera_look, mouse.x, -mouse.y, 0, 0, 0); });
    table.method("set_aim", {"aim"}, "For a game that does its own aiming. Only the basis counts.",
                 [](CameraNode &node, Transform3D aim) {
                     const jibarm_quat rotation = rotationOf(aim);
                     node.ask(jibarm_camera_set_aim, &rotation);
                 });
    table.method("set_action", {"action", "held"}, "Presses or releases one of the export's actions.",
                 [](CameraNode &node, Words action, bool held) {
                     node.m_deferred.emplace_back(
                         [&node, action, held] { node.ask(jibarm_camera_set_action, action.c_str(), held); });
                 });
    table.method("set_control", {"control", "down"}, "The same by a key's name, through the export's own bindings.",
                 [](CameraNode &node, Words control, bool down) {
                     node.m_deferred.emplace_back(
                         [&node, control, down] { node.ask(jibarm_camera_set_control, control.c_str(), down); });
                 });
    table.method("set_context", {"context", "active"}, "Switches a set of those bindings on or off.",
                 [](CameraNode &node, Words context, bool active) {
                     node.ask(jibarm_camera_set_context, context.c_str(), active);
                 });
    table.method("rebind", {"context", "action", "control"}, "Gives an action another control in those bindings.",
                 [](CameraNode &node, Words context, Words action, Words control) {
                     node.ask(jibarm_camera_rebind, context.c_str(), action.c_str(), control.c_str());
                 });

    table.method(
        "set_parameter", {"parameter", "value"}, "Sets a number, or a flag by 0 or 1.",
        [](CameraNode &node, Words name, double value) { node.ask(jibarm_camera_set_parameter, name.c_str(), value); });
    table.method("set_choice", {"parameter", "value"}, "Sets a choice by the name of its value.",
                 [](CameraNode &node, Words name, Words value) {
                     node.ask(jibarm_camera_set_choice, name.c_str(), value.c_str());
                 });
    table.method("add_tag", {"tag"}, "Counts a gameplay tag, such as [code]Status.Swimming[/code], once more.",
                 [](CameraNode &node, Words tag) { node.ask(jibarm_camera_add_tag, tag.c_str()); });
    table.method("remove_tag", {"tag"}, "Counts it once less.",
                 [](CameraNode &node, Words tag) { node.ask(jibarm_camera_remove_tag, tag.c_str()); });
    table.method("set_override", {"owner", "mode"},
                 "Asks for a mode. [param owner] is any name, such as [code]weapon[/code]; the latest one wins.",
                 [](CameraNode &node, Words owner, Words mode) {
                     node.ask(jibarm_camera_set_override, owner.c_str(), mode.c_str());
                 });
    table.method("clear_override", {"owner"}, "Withdraws that owner's mode.",
                 [](CameraNode &node, Words owner) { node.ask(jibarm_camera_clear_override, owner.c_str()); });
    table.method("set_stack_enabled", {"enabled"}, "While the modes are off, the view holds still.",
                 [](CameraNode &node, bool enabled) { node.ask(jibarm_camera_set_stack_enabled, enabled); });
    table.method("settle", {}, "Forgets lag and collision, so that the view arrives at once.",
                 [](CameraNode &node) { node.ask(jibarm_camera_request, R"({"settle": true})"); });
    table.method("set_player_options",
                 {{"sensitivity", 1.0}, {"invert_y", false}, {"fov_scale", 1.0}, {"shake_scale", 1.0}},
                 "A player's own settings, on top of the designer's. The request [code]options[/code] has finer ones.",
                 [](CameraNode &node, double sensitivity, bool invertY, double fovScale, double shakeScale) {
                     jibarm_player_options options = initialized(jibarm_player_options_init);
                     options.mouse_x = options.mouse_y = options.stick_x = options.stick_y = sensitivity;
                     options.invert_mouse_y = options.invert_stick_y = invertY;
                     options.fov_scale = fovScale;
                     options.shake_scale = shakeScale;
                     node.ask(jibarm_camera_set_player_options, &options);
                 });
    table.method("set_reduced_motion", {"reduced"}, "The setting for players who get motion sick.",
                 [](CameraNode &node, bool reduced) { node.ask(jibarm_camera_set_reduced_motion, reduced); });
    table.method(
        "request", {{"event", GDEXTENSION_VARIANT_TYPE_DICTIONARY}},
        "Any event of a take, such as [code]{\"force\": {\"pitch\": -20}}[/code], in the units and axes of "
        "Jibarm's files.",
        [](CameraNode &node, const Variant &event) { node.ask(jibarm_camera_request, jsonOf(event).c_str()); });
}

void CameraNode::describeEffects(ClassTable &table)
{
    table.method("play_shake", {"shake", {"scale", 1.0}}, "Plays a shake.",
                 [](CameraNode &node, Words shake, double scale) {
                     node.ask(jibarm_camera_play_shake, shake.c_str(), scale, nullptr);
                 });
    table.method("play_shake_at", {"shake", "origin", {"scale", 1.0}}, "Plays one that falls off with distance.",
                 [](CameraNode &node, Words shake, Vector3 origin, double scale) {
                     const jibarm_vec3 at = toJibarm(origin);
                     node.ask(jibarm_camera_play_shake, shake.c_str(), scale, &at);
                 });
    table.method(
        "stop_shake", {"shake", {"at_once", false}}, "Lets a shake die away.",
        [](CameraNode &node, Words shake, bool atOnce) { node.ask(jibarm_camera_stop_shake, shake.c_str(), atOnce); });
    table.method("start_modifier", {"modifier"}, "Starts one of the export's modifiers, or of your own.",
                 [](CameraNode &node, Words name) { node.ask(jibarm_camera_start_modifier, name.c_str()); });
    table.method(
        "stop_modifier", {"modifier", {"at_once", false}}, "Lets it die away.",
        [](CameraNode &node, Words name, bool atOnce) { node.ask(jibarm_camera_stop_modifier, name.c_str(), atOnce); });
    table.method(
        "add_modifier", {"name", {"modify", GDEXTENSION_VARIANT_TYPE_CALLABLE}, {"priority", 100}},
        "Adds your own modifier. [param modify] takes the view's [Transform3D], a strength and the time step, and "
        "returns the new transform. It may not call the camera.",
        [](CameraNode &node, Words name, const Variant &modify, int priority) {
            if (modify.call("get_argument_count"_n).to<int>() != 3)
                return reportError(
                    node.self(), "a modifier is a func(view: Transform3D, strength: float, dt: float) -> Transform3D");
            jibarm_modifier modifier = initialized(jibarm_modifier_init);
            modifier.priority = priority;
            if (node.ask(jibarm_camera_add_modifier, name.c_str(), &modifier))
                node.m_modifiers[name] = modify;
        });
    table.method("remove_modifier", {"name"}, "Removes it.", [](CameraNode &node, Words name) {
        if (node.ask(jibarm_camera_remove_modifier, name.c_str()))
            node.m_modifiers.erase(name);
    });
    table.method("start_fade", {"from", "to", "time", {"color", Color(0, 0, 0, 1)}, {"hold", true}},
                 "Fades the picture between two opacities. Without [param hold] the fade vanishes at its end.",
                 [](CameraNode &node, double from, double to, double time, Color color, bool hold) {
                     const jibarm_fade fade{sizeof fade, hold, from, to, time, colorOf(color)};
                     node.ask(jibarm_camera_start_fade, &fade);
                 });
    table.method("stop_fade", {}, "Removes the fade.", [](CameraNode &node) { node.ask(jibarm_camera_stop_fade); });
    table.method("set_color_scale", {"scale", {"time", 0.0}}, "Tints the picture.",
                 [](CameraNode &node, Color scale, double time) {
                     const jibarm_color color = colorOf(scale);
                     node.ask(jibarm_camera_set_color_scale, &color, time);
                 });
    table.method(
        "set_view_offset", {"position", {"degrees", Vector3()}, {"fov", 0.0}},
        "Moves and turns the view in its own axes, until the next call.",
        [](CameraNode &node, Vector3 position, Vector3 degrees, double fov) {
            const jibarm_offset offset{
                sizeof offset, 0, -position.z, position.x, position.y, {degrees.x, -degrees.y, -degrees.z}, fov};
            node.ask(jibarm_camera_set_offset, &offset);
        });
    table.method("add_fov_offset", {"degrees"}, "Widens the view for the next update only.",
                 [](CameraNode &node, double degrees) { node.ask(jibarm_camera_add_fov_offset, degrees); });
    table.method("lock_fov", {"degrees"}, "Forces [member Camera3D.fov]. 0 lets go.",
                 [](CameraNode &node, double degrees) { node.ask(jibarm_camera_lock_fov, degrees); });
}

void CameraNode::describeTargets(ClassTable &table)
{
    using Use = Targets::Use;
    table.method("lock_on", {"target"}, "Locks on to a [JibarmTarget3D], or a body that has one. Null lets go.",
                 [](CameraNode &node, Handle target) {
                     if (target != Handle() && Targets::targetOf(Targets::objectOf(target)) == Handle())
                         return reportError(node.self(), "cannot lock on to " +
                                                             Variant(target).get("name"_n).to<std::string>() +
                                                             ", which has no JibarmTarget3D in the tree");
                     node.m_deferred.emplace_back(
                         [&node, target] { node.ask(jibarm_camera_set_lock, Targets::objectOf(target)); });
                 });
    table.method("get_lock", {}, "The [JibarmTarget3D] that is locked on to, or null.", [](CameraNode &node) {
        uint64_t object = 0;
        node.ask(jibarm_camera_get_lock, &object);
        return Targets::targetOf(object);
    });
    table.method(
        "look_through", {"target", {"time", 0.0}, {"mode", ""}},
        "Blends to the view of another node, such as a [Camera3D]. With a [param mode], that mode films the node "
        "instead. Null goes back to the player.",
        [](CameraNode &node, Handle target, double time, Words mode) {
            node.m_deferred.emplace_back([&node, target, time, mode] { node.lookThrough(target, time, mode); });
        });
    table.method("set_interface", {"target"},
                 "A menu or a photo mode takes the view at once, with no shakes. Null gives it back.",
                 [](CameraNode &node, Handle target) {
                     node.ask(jibarm_camera_set_interface,
                              node.m_targets.track(node.runtime(), Use::Interface, target).c_str());
                 });
    table.method(
        "protect", {"body"}, "Keeps a body in sight in place of the subject, such as its vehicle. Null ends that.",
        [](CameraNode &node, Handle body) {
            node.ask(jibarm_camera_protect, node.m_targets.track(node.runtime(), Use::Protected, body).c_str());
        });
}

void CameraNode::describeResults(ClassTable &table)
{
    const auto addNumber = [&](const char *name, const char *argument, const char *help, auto call) {
        table.method(name, {argument}, help, [call](CameraNode &node, Words which) {
            double value = 0;
            node.ask(call, which.c_str(), &value);
            return value;
        });
    };
    addNumber("get_parameter", "parameter", "A parameter's value; for a choice, its index.",
              jibarm_camera_get_parameter);
    addNumber("get_output", "output", "A named output of the modes or the graph.", jibarm_camera_get_output);
    addNumber("get_tag_share", "tag", "How much of the view, from 0 to 1, comes from modes with this tag.",
              jibarm_camera_get_tag_share);
    table.method("get_top_mode", {}, "The mode that shows, or is blending in.", [](CameraNode &node) {
        const char *mode = "";
        node.ask(jibarm_camera_get_mode, &mode);
        return std::string(mode);
    });
    table.method("get_aim", {}, "Where the player aims, before the modes' lag. Turn the character by its basis.",
                 [](CameraNode &node) {
                     jibarm_quat aim{0, 0, 0, 1};
                     node.ask(jibarm_camera_get_aim, &aim);
                     return toGodot(node.m_view.aim_origin, aim);
                 });
    table.method("get_aim_origin", {}, "Where the picture's center line starts, with no shakes.",
                 [](CameraNode &node) { return toGodot(node.m_view.aim_origin); });
    table.method("get_aim_direction", {}, "Which way it goes. Aim weapons along it.",
                 [](CameraNode &node) { return toGodot(node.m_view.aim_direction); });
    table.method("get_subject_opacity", {}, "Eases to 0 as the camera comes close, for your own shader.",
                 [](CameraNode &node) { return node.m_view.subject_opacity; });
    table.method("is_underwater", {}, "Whether the picture is below the surface of a water zone.",
                 [](CameraNode &node) { return node.m_view.underwater != 0; });
    table.method("has_cut", {}, "Whether the last update did not continue the view before.",
                 [](CameraNode &node) { return node.m_view.cut != 0; });
    table.method("check_collision", {},
                 "Tries the physics around the subject, which should stand on a floor. Gives a line for each fault, or "
                 "nothing. With physics on its own thread, call it from [method Node._physics_process].",
                 [](CameraNode &node) { return node.checkCollision(); });
    table.method("save_recent", {}, "Saves the last [member kept_seconds] as a take, and gives the file's path.",
                 [](CameraNode &node) { return node.saveRecent(); });
    table.method("_take_input", {{"event", GDEXTENSION_VARIANT_TYPE_OBJECT}}, nullptr,
                 [](CameraNode &node, const Variant &event) {
                     const bool isActive =
                         node.m_hasShown && node.self().call("is_current"_n) && node.self().call("can_process"_n);
                     node.m_input.take(node.m_window, event, node.settings, isActive);
                 });
    table.method("_check_soon", {}, nullptr, [](CameraNode &node) {
        node.m_deferred.emplace_back([&node] {
            const std::string report = node.checkCollision();
            node.m_status = report.empty() ? "Collision has no faults." : report.substr(0, report.size() - 1);
        });
    });
    table.method("_save_now", {}, nullptr, [](CameraNode &node) {
        const std::string path = node.saveRecent();
        node.m_status = path.empty() ? "Nothing was saved; see the log." : "Saved " + path;
    });

    const auto text = [](const char *name) { return std::vector<Slot>{{name, typeOf<std::string>}}; };
    table.signal("mode_activated", text("mode"), "A mode has begun to blend in.");
    table.signal("mode_deactivated", text("mode"), "A mode no longer shows.");
    table.signal("state_entered", text("path"), "The graph has entered [code]layer/state[/code].");
    table.signal("action_pressed", text("action"), "One of the export's actions was pressed.");
    table.signal("action_released", text("action"), "It was released.");
    table.signal("zone_entered", text("zone"), "The subject has entered a zone of the level.");
    table.signal("zone_left", text("zone"), "It has left one.");
    table.signal("target_reached", {{"target", typeOf<Handle>}}, "A [method look_through] has finished its blend.");
    table.signal("occluder_faded", {{"body", typeOf<Handle>}, {"opacity", typeOf<double>}},
                 "A body hides the subject, or has stopped. Its opacity eases to 0, and back to 1.");
    table.signal("underwater_changed", {{"underwater", typeOf<bool>}}, "The view has crossed a water zone's surface.");
    table.signal("network_report", {{"position", typeOf<Vector3>}, {"rotation", typeOf<int>}},
                 "The view, small enough to send to a server, if the export asks for reports.");
    table.signal("reloaded", {}, "The camera has gone on with a changed export.");
}

jibarm_bool CameraNode::modifyView(void *node, const char *name, double strength, double dt, jibarm_modified_view *view)
{
    const std::map<std::string, Variant> &modifiers = static_cast<CameraNode *>(node)->m_modifiers;
    const auto modifier = modifiers.find(name);
    if (modifier == modifiers.end() || !modifier->second.call("is_valid"_n))
        return 0;
    const Variant result = modifier->second.call("call"_n, toGodot(view->position, view->rotation), strength, dt);
    if (result.type() == typeOf<Transform3D>) {
        view->position = toJibarm(result.to<Transform3D>().origin);
        view->rotation = rotationOf(result.to<Transform3D>());
    }
    return 0;
}

std::string CameraNode::checkCollision()
{
    const char *report = "";
    if (!runtime() || !m_isPlaying || !self().call("is_inside_tree"_n))
        return "error: the camera is not playing; " + m_bundle.problem() + "\n";
    lendPhysics();
    return ask(jibarm_camera_check_collision, &report) ? report : "error: " + std::string(jibarm_last_error()) + "\n";
}

std::string CameraNode::saveRecent()
{
    const Variant classes = Variant::singleton("ClassDB"_n);
    const auto folder =
        Variant::singleton("ProjectSettings"_n).call("globalize_path"_n, settings.takesFolder).to<std::string>();
    std::string id;
    const auto path = [&] { return folder + "/" + id + ".json"; };
    for (int number = 1; id.empty() || classes.call("class_call_static"_n, "FileAccess"_n, "file_exists"_n, path());
         ++number)
        id = "godot_" + std::to_string(number);
    const char *text = "";
    if (!ask(jibarm_camera_get_recent, id.c_str(), &text))
        return {};
    constexpr int writes = 2;
    classes.call("class_call_static"_n, "DirAccess"_n, "make_dir_recursive_absolute"_n, folder);
    const Variant file = classes.call("class_call_static"_n, "FileAccess"_n, "open"_n, path(), writes);
    if (file && file.call("store_string"_n, text))
        return path();
    reportError(self(), "could not write " + path());
    return {};
}

} // namespace jibarm::godot
