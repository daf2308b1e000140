#include "bindings/godot/node/CameraNode.h"

// JibarmCamera3D as the editor shows it: properties, drop-down lists and warnings.

namespace jibarm::godot {

namespace {

constexpr std::string_view parameterPrefix = "parameters/";
constexpr std::string_view rolePrefix = "roles/";

std::string joined(const std::vector<const char *> &names)
{
    std::string text;
    for (const char *name : names)
        text += (text.empty() ? "" : ",") + std::string(name);
    return text;
}

bool isAmong(const std::string &name, const std::vector<const char *> &names)
{
    return std::find(names.begin(), names.end(), name) != names.end();
}

bool isFlag(const std::vector<const char *> &choices)
{
    return joined(choices) == "false,true";
}

} // namespace

void CameraNode::describeProperties(ClassTable &table)
{
    const auto add = [&](const char *name, auto member, const char *help, Hint hint = Hint::None,
                         const char *text = "") { table.property<CameraNode>(name, member, help, hint, text); };
    add("bundle", &Settings::bundle, "An export's [code]cameras.json[/code]. It is read again whenever it changes.",
        Hint::FilePath, "*.json");
    add("subject", &Settings::subject,
        "What the camera follows, by its body's collision shape. With none, it follows its parent if that is a "
        "[CharacterBody3D] or a [RigidBody3D].",
        Hint::NodeType);
    add("collision_mask", &Settings::collisionMask, "The physics layers that the camera stays out of.",
        Hint::PhysicsLayers);
    add("mode", &Settings::mode, "A mode to use in place of the one that the export would choose.", Hint::Suggestions);
    add("autoplay", &Settings::autoplay, "A sequence to play as the camera starts.", Hint::Suggestions);

    table.group("Level");
    add("level", &Settings::level, "Whose zones, rails and placed cameras count. Empty is the project's own.",
        Hint::Suggestions);
    add("level_root", &Settings::levelRoot,
        "Where that level has been put, if not at the origin. It is read once, when the game starts.", Hint::NodeType);

    table.group("Input");
    add("mouse_look", &Settings::mouseLook, "The mouse turns the view while it is captured.");
    add("capture_mouse", &Settings::captureMouse, "A click captures the mouse, and [code]ui_cancel[/code] lets it go.");
    add("joypad", &Settings::joypad,
        "Whose right stick turns the view, or -1 for none. The actions [code]look_left[/code], "
        "[code]look_right[/code], "
        "[code]look_up[/code] and [code]look_down[/code] take its place if the input map has them.",
        Hint::Range, "-1,15");
    add("action_prefix", &Settings::actionPrefix,
        "Each of the export's actions follows the input map's action of the same name, after this prefix.");

    table.group("Drawing");
    add("update", &Settings::update,
        "When the camera moves. Automatic is each frame, unless the subject moves in physics steps with no "
        "interpolation. With physics on its own thread it is always each physics step.",
        Hint::Enum, "Automatic,Each Frame,Each Physics Step");
    add("fade_subject", &Settings::fadesSubject, "Fade the subject's meshes as the camera comes close.");
    add("draw_effects", &Settings::drawsEffects, "Draw fades, tints and a locked aspect ratio's bars.");
    add("depth_of_field", &Settings::hasDepthOfField,
        "Blur what is out of focus, while the export's lens has an aperture. [member Camera3D.attributes] is not "
        "changed.");

    table.group("Debugging");
    add("debug", &Settings::debug,
        "Show the mode, the arm and the feelers, with buttons for [method check_collision] and [method save_recent].");
    add("kept_seconds", &Settings::keptSeconds, "How much play [method save_recent] has. Each second takes 0.4 MB.",
        Hint::Range, "0,600,1,suffix:s");
    add("takes_folder", &Settings::takesFolder, "Where it is saved, such as the camera project's [code]takes[/code].",
        Hint::Folder);
}

std::vector<std::string> CameraNode::configurationWarnings()
{
    refreshBundle();
    std::vector<std::string> warnings;
    if (!m_bundle.problem().empty())
        warnings.push_back(m_bundle.problem());
    if (const Handle subject = subjectNode(); !Variant(subject))
        warnings.emplace_back("Set Subject to the character that the camera follows.");
    else if (!SubjectReader(subject).hasShape())
        warnings.emplace_back("The subject has no collision shape, so its origin counts as the middle of its body.");
    if (settings.collisionMask == 0)
        warnings.emplace_back("The collision mask is empty, so the camera passes through walls.");
    if (!m_bundle.get())
        return warnings;
    const auto check = [&](const std::string &name, jibarm_name_kind kind, const std::string &noun) {
        if (!name.empty() && !isAmong(name, m_bundle.names(kind)))
            warnings.push_back("The export has no " + noun + " \"" + name + "\".");
    };
    check(settings.mode, JIBARM_NAMES_MODES, "mode");
    check(settings.autoplay, JIBARM_NAMES_SEQUENCES, "sequence");
    for (const auto &[role, node] : m_roles)
        check(node == Handle() ? "" : role, JIBARM_NAMES_ROLES, "role");
    check(settings.level, JIBARM_NAMES_LEVELS, "level");
    for (const auto &[name, value] : m_parameters)
        check(name, JIBARM_NAMES_PARAMETERS, "parameter");
    for (const std::string &name : missingSockets())
        warnings.push_back("The subject has no node or bone \"" + name +
                           "\", so the modes that follow that socket use its capsule.");
    return warnings;
}

std::optional<std::string> CameraNode::suggestions(const std::string &property)
{
    if (property == "autoplay")
        return joined(m_bundle.names(JIBARM_NAMES_SEQUENCES));
    if (property != "mode" && property != "level")
        return std::nullopt;
    return joined(m_bundle.names(property == "mode" ? JIBARM_NAMES_MODES : JIBARM_NAMES_LEVELS));
}

std::vector<Slot> CameraNode::ownProperties()
{
    std::vector<Slot> slots{{.name = "Parameters", .hintText = std::string(parameterPrefix), .isGroup = true}};
    const std::vector<const char *> names = m_bundle.names(JIBARM_NAMES_PARAMETERS);
    for (const char *name : names) {
        if (isAmong(name, {"pitch", "speed", "modeTime"}))
            continue;
        const std::vector<const char *> choices = m_bundle.choices(name);
        Slot slot{std::string(parameterPrefix) + name, choices.empty() ? typeOf<double> : typeOf<bool>};
        if (!choices.empty() && !isFlag(choices))
            slot = {slot.name, typeOf<std::string>, Hint::Enum, joined(choices)};
        // The others go on following the export's defaults.
        slot.isSaved = m_parameters.contains(name);
        slots.push_back(slot);
    }
    // Saving a scene while its export is missing must not lose these.
    for (const auto &[name, value] : m_parameters) {
        if (!isAmong(name, names))
            slots.push_back({std::string(parameterPrefix) + name, value.type()});
    }

    slots.push_back({.name = "Roles", .hintText = std::string(rolePrefix), .isGroup = true});
    std::map<std::string, Handle> roles;
    for (const auto &[role, node] : m_roles) {
        if (node != Handle())
            roles[role] = node;
    }
    for (const char *role : m_bundle.names(JIBARM_NAMES_ROLES))
        roles.try_emplace(role);
    for (const auto &[role, node] : roles)
        slots.push_back({std::string(rolePrefix) + role, typeOf<Handle>, Hint::NodeType, "Node3D", node != Handle()});
    return slots;
}

bool CameraNode::setOwn(const std::string &property, const Variant &value)
{
    if (property.starts_with(rolePrefix)) {
        m_roles[property.substr(rolePrefix.size())] = value.is("Node3D") ? value.to<Handle>() : Handle();
        return true;
    }
    if (!property.starts_with(parameterPrefix))
        return false;
    const std::string name = property.substr(parameterPrefix.size());
    m_parameters[name] = value;
    if (m_runtime && !isInEditor())
        applyParameter(name, value);
    return true;
}

void CameraNode::applyParameter(const std::string &name, const Variant &value)
{
    if (value.type() == typeOf<double> || value.type() == typeOf<int>)
        ask(jibarm_camera_set_parameter, name.c_str(), value.to<double>());
    else
        ask(jibarm_camera_set_choice, name.c_str(), value.to<std::string>().c_str());
}

std::optional<Variant> CameraNode::getOwn(const std::string &property)
{
    if (property.starts_with(rolePrefix)) {
        const auto role = m_roles.find(property.substr(rolePrefix.size()));
        return Variant(role == m_roles.end() ? Handle() : role->second);
    }
    if (!property.starts_with(parameterPrefix))
        return std::nullopt;
    const std::string name = property.substr(parameterPrefix.size());
    const auto set = m_parameters.find(name);
    double value = 0;
    if ((set != m_parameters.end() && !m_isPlaying) || !m_runtime ||
        jibarm_camera_get_parameter(m_runtime.get(), name.c_str(), &value) != JIBARM_OK)
        return set != m_parameters.end() ? std::optional(set->second) : std::nullopt;
    const std::vector<const char *> choices = m_bundle.choices(name.c_str());
    if (value < 0 || value >= double(choices.size()))
        return value;
    return isFlag(choices) ? Variant(value != 0) : Variant(choices[size_t(value)]);
}

} // namespace jibarm::godot
