#include "bindings/godot/node/Cast.h"

namespace jibarm::godot {

namespace {

// A role's own name has no slash.
bool isBoundTarget(const std::string &name)
{
    return name.starts_with("actor/");
}

} // namespace

bool Cast::bind(jibarm_camera *camera, const Variant &cameraNode, const std::string &role, Handle node)
{
    const std::string name = node == Handle() ? "player" : "actor/" + std::to_string(node.id);
    if (node != Handle()) {
        Actor &actor = m_actors.try_emplace(name, Actor{SubjectReader(node)}).first->second;
        if (!place(camera, cameraNode, name, actor, 0, m_interpolates)) {
            dismissUnbound(camera);
            return false;
        }
    }
    const bool isBound = jibarm_camera_bind_role(camera, role.c_str(), name.c_str()) == JIBARM_OK;
    if (isBound) {
        m_bound[role] = name;
        m_hasPlayed = false;
    } else {
        reportError(cameraNode, jibarm_last_error());
    }
    dismissUnbound(camera);
    return isBound;
}

void Cast::feed(jibarm_camera *camera, const Variant &cameraNode, const std::map<std::string, Handle> &standing,
                double dt, bool interpolates)
{
    m_interpolates = interpolates;
    if (!m_bound.empty()) {
        const char *sequence = "";
        uint32_t modes = 0;
        jibarm_camera_get_sequence(camera, &sequence);
        jibarm_camera_get_stack(camera, nullptr, 0, &modes);
        m_hasPlayed = m_hasPlayed || *sequence;
        if (m_hasPlayed && !*sequence && modes <= 1) {
            m_bound.clear();
            dismissUnbound(camera);
        }
    }
    for (const auto &[role, node] : standing) {
        if (Actor &actor = m_actors[role]; actor.reader.node() != node)
            actor.reader = SubjectReader(node);
    }
    for (auto &[name, actor] : m_actors)
        place(camera, cameraNode, name, actor, dt, interpolates);
}

bool Cast::place(jibarm_camera *camera, const Variant &cameraNode, const std::string &name, Actor &actor, double dt,
                 bool interpolates)
{
    const std::optional<jibarm_subject> body = actor.reader.read(dt, interpolates);
    if (!body) {
        if (std::exchange(actor.isPlaced, false))
            jibarm_camera_remove_target(camera, name.c_str());
        return false;
    }
    const jibarm_target target = asTarget(*body, actor.reader.hasJumped());
    actor.isPlaced = jibarm_camera_set_target(camera, name.c_str(), &target, nullptr) == JIBARM_OK;
    if (!actor.isPlaced && !std::exchange(actor.wasRefused, true))
        reportError(cameraNode, jibarm_last_error());
    return actor.isPlaced;
}

void Cast::dismissUnbound(jibarm_camera *camera)
{
    std::erase_if(m_actors, [&](const auto &actor) {
        const auto isIts = [&](const auto &bound) { return bound.second == actor.first; };
        if (!isBoundTarget(actor.first) || std::any_of(m_bound.begin(), m_bound.end(), isIts))
            return false;
        if (actor.second.isPlaced)
            jibarm_camera_remove_target(camera, actor.first.c_str());
        return true;
    });
}

} // namespace jibarm::godot
