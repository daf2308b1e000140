#include "bindings/godot/node/CameraNode.h"

// How a script plays a sequence on a JibarmCamera3D, and what it hears back.

namespace jibarm::godot {

void CameraNode::describeSequences(ClassTable &table)
{
    ClassTable::Argument roles("roles", Variant::make(GDEXTENSION_VARIANT_TYPE_DICTIONARY));
    roles.type = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
    table.method("play_sequence", {"sequence", roles},
                 "Plays a sequence over every other mode. [param roles] gives its roles to nodes, such as "
                 "[code]{\"speaker\": $Guard}[/code]. Any other role goes to its node under Roles in the inspector, "
                 "or to the subject if the sequence says so.",
                 [](CameraNode &node, const std::string &sequence, const Variant &actors) {
                     node.playSequence(sequence, actors);
                 });
    table.method("bind_role", {"role", "actor"},
                 "Gives a role to a node, for the sequence that plays or else the next. A shot of that role cuts.",
                 [](CameraNode &node, const std::string &role, Handle actor) { node.bindRole(role, actor); });
    table.method("next_shot", {}, "Goes on to the next shot, also from one that holds.",
                 [](CameraNode &node) { node.ask(jibarm_camera_next_shot); });
    table.method("skip_sequence", {}, "Ends the sequence. The cues that are left still come.",
                 [](CameraNode &node) { node.ask(jibarm_camera_skip_sequence); });
    table.method("stop_sequence", {}, "Breaks it off, with no more cues.",
                 [](CameraNode &node) { node.ask(jibarm_camera_stop_sequence); });
    table.method("get_sequence", {}, "The sequence that plays, or an empty string.", [](CameraNode &node) {
        const char *sequence = "";
        if (node.runtime())
            node.ask(jibarm_camera_get_sequence, &sequence);
        return std::string(sequence);
    });

    const auto named = [](const char *name) { return std::vector<Slot>{{name, typeOf<std::string>}}; };
    table.signal("shot_started", named("mode"), "A shot of the sequence has begun, with this mode.");
    table.signal("shot_held", named("mode"), "It has played, and waits for [method next_shot].");
    table.signal("cue_reached", named("cue"), "The sequence has come to a named cue, or has skipped it.");
    table.signal("sequence_ended", named("sequence"), "It has ended, or was skipped, stopped or replaced.");
}

bool CameraNode::acceptsActor(const std::string &role, const Variant &actor) const
{
    const bool isUsable = actor.is("Node3D") && actor.call("is_inside_tree"_n);
    if (!isUsable)
        reportError(self(), "the role \"" + role + "\" needs a Node3D that is in the tree");
    return isUsable;
}

bool CameraNode::bindRole(const std::string &role, const Variant &actor)
{
    if (!runtime())
        reportError(self(), m_bundle.problem());
    if (!m_runtime || !acceptsActor(role, actor))
        return false;
    const auto node = actor.to<Handle>();
    const bool isSubject = node == subjectNode() || node == m_subject.body();
    return m_cast.bind(m_runtime.get(), self(), role, isSubject ? Handle() : node);
}

void CameraNode::playSequence(const std::string &sequence, const Variant &roles)
{
    if (!runtime())
        return reportError(self(), m_bundle.problem());
    // A slip must not recast the sequence that is playing.
    const Variant names = roles.call("keys"_n);
    bool isSound = accepts(JIBARM_NAMES_SEQUENCES, "sequence", sequence);
    for (int64_t i = 0; isSound && i < names.size(); ++i) {
        const auto role = names[i].to<std::string>();
        isSound = accepts(JIBARM_NAMES_ROLES, "role", role) && acceptsActor(role, roles.at(names[i]));
    }
    for (int64_t i = 0; isSound && i < names.size(); ++i)
        isSound = bindRole(names[i].to<std::string>(), roles.at(names[i]));
    if (!isSound)
        return;
    m_cast.feed(m_runtime.get(), self(), m_roles, 0, m_interpolates);
    ask(jibarm_camera_play_sequence, sequence.c_str());
}

} // namespace jibarm::godot
