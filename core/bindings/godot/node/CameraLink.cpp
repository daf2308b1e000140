#include "bindings/godot/node/CameraNode.h"

// JibarmCamera3D's live link to Jibarm's editor.

namespace jibarm::godot {

void CameraNode::describeLink(ClassTable &table)
{
    table.group("Live Link");
    table.property<CameraNode>("live_link", &Settings::links,
                               "Let Jibarm's editor tune this camera and watch it. A release export never links.");
    table.property<CameraNode>("link_name", &Settings::linkName,
                               "What the editor lists it as. Empty is the node's name and the project's.");
    table.property<CameraNode>("link_address", &Settings::linkAddress, "Where the editor listens.");
    table.property<CameraNode>("link_code", &Settings::linkCode,
                               "The pairing code that the editor shows, for a game on another machine.");
    table.method("is_linked", {}, "Whether it plays the settings of an editor that is linked now.",
                 [](CameraNode &node) { return node.m_link && node.m_link->isLinked(); });
    table.method("_carry_link", {}, nullptr, [](CameraNode &node) { node.carryLinkWhileIdle(); });
}

std::optional<EditorLink::Route> CameraNode::wantedRoute() const
{
    if (!settings.links || !m_isPlaying || !Variant::singleton("OS"_n).call("is_debug_build"_n))
        return std::nullopt;
    std::string name = settings.linkName;
    if (name.empty()) {
        const Variant project = Variant::singleton("ProjectSettings"_n).get("application/config/name"_n);
        name = self().call("get_name"_n).to<std::string>() + (project ? " in " + project.to<std::string>() : "");
    }
    return EditorLink::Route{settings.linkAddress, name, settings.linkCode};
}

void CameraNode::applyLink()
{
    m_route = wantedRoute();
    // A node that is paused hears of no frames, but its tree still does.
    listenForIdleFrames(m_route || m_link);
}

void CameraNode::listenForIdleFrames(bool listens)
{
    if (std::exchange(m_hearsIdleFrames, listens) != listens)
        m_tree.call(listens ? "connect"_n : "disconnect"_n, "physics_frame"_n, self().get("_carry_link"_n));
}

bool CameraNode::pollLink()
{
    if (m_link && m_route != m_link->route())
        m_link.reset();
    if (m_route && !m_link)
        m_link.emplace(self(), m_runtime.get(), *m_route);
    const bool hasMessages = m_link && m_link->poll();
    m_bundle.setHeld(m_link && m_link->isLinked());
    return hasMessages;
}

void CameraNode::receiveLink()
{
    bool isNew = false;
    m_link->receive([&](jibarm_bundle *bundle) {
        m_bundle.adopt(bundle);
        isNew = true;
    });
    if (!isNew)
        return;
    m_hasNewBundle = false;
    m_physics->forgetObjects();
    m_input.bind(m_bundle.names(JIBARM_NAMES_ACTIONS), settings.actionPrefix);
    takeUpBundle();
}

void CameraNode::carryLinkWhileIdle()
{
    if (self().call("can_process"_n))
        return;
    if (m_hasChanged)
        applySettings();
    const auto showStill = [this] {
        if (m_hasShown && follow(0) && ask(jibarm_camera_update, 0.0)) {
            show();
            tellEvents();
        }
    };
    lendPhysics();
    const bool wasLinked = m_link && m_link->isLinked();
    if (pollLink()) {
        // From a step of no time the runtime knows not to ease into an edit.
        showStill();
        if (m_link)
            receiveLink();
        showStill();
    } else if (wasLinked && !(m_link && m_link->isLinked())) {
        showStill();
    }
    if (m_link)
        m_link->send();
}

} // namespace jibarm::godot
