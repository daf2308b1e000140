#include "bindings/godot/node/Targets.h"

namespace jibarm::godot {

namespace {

std::vector<TargetNode *> targetsInTree;

} // namespace

void TargetNode::describe(ClassTable &table)
{
    table.property<TargetNode>("radius", &Settings::radius, "Its size, for framing.", Hint::Range,
                               "0,10,0.01,or_greater,suffix:m");
    table.property<TargetNode>("weight", &Settings::weight,
                               "Above 0 it is in the framed group. At 0 it can only be locked on to.", Hint::Range,
                               "0,10,0.01,or_greater");
    table.property<TargetNode>("enabled", &Settings::enabled, "While this is off, no camera knows of it.");
}

void TargetNode::notify(Notice notice)
{
    if (notice == Notice::ExitTree)
        std::erase(targetsInTree, this);
    if (notice != Notice::EnterTree)
        return;
    const Variant parent = self().call("get_parent"_n);
    const bool isFirstOnBody = parent.is("CollisionObject3D") && Targets::targetOf(parent.to<Handle>().id) == Handle();
    m_object = (isFirstOnBody ? parent : self()).to<Handle>().id;
    targetsInTree.push_back(this);
}

uint64_t Targets::objectOf(Handle node)
{
    for (const TargetNode *target : targetsInTree) {
        if (target->self().to<Handle>() == node)
            return target->object();
    }
    return node.id;
}

Handle Targets::targetOf(uint64_t object)
{
    for (const TargetNode *target : targetsInTree) {
        if (target->object() == object)
            return target->self().to<Handle>();
    }
    return {};
}

std::string Targets::track(jibarm_camera *camera, Use use, Handle node, const std::string &mode)
{
    std::string name = std::to_string(int(use)) + "/" + std::to_string(node.id);
    std::erase_if(m_tracked, [&](const Tracked &tracked) { return tracked.name == name; });
    for (Tracked &tracked : m_tracked) {
        if (tracked.use == use)
            tracked.use.reset();
    }
    if (node == Handle())
        return "player";
    if (!place(camera, m_tracked.emplace_back(Tracked{name, use, SubjectReader(node), mode}), 0, false))
        m_tracked.pop_back();
    return name;
}

bool Targets::place(jibarm_camera *camera, Tracked &tracked, double dt, bool interpolates)
{
    const std::optional<jibarm_subject> body = tracked.reader.read(dt, interpolates);
    if (!body)
        return false;
    jibarm_target target = initialized(jibarm_target_init);
    target.rotation = body->rotation;
    const Variant node = tracked.reader.node();
    if (!tracked.mode.empty() || tracked.use == Use::Protected) {
        target = asTarget(*body, tracked.reader.hasJumped());
    } else {
        const Name &getTransform = interpolates ? "get_global_transform_interpolated"_n : "get_global_transform"_n;
        target.position = toJibarm(node.call(getTransform).to<Transform3D>().origin);
        target.fov = node.is("Camera3D") ? node.call("get_fov"_n).to<double>() : 0;
    }
    const char *mode = tracked.mode.empty() ? nullptr : tracked.mode.c_str();
    if (jibarm_camera_set_target(camera, tracked.name.c_str(), &target, mode) == JIBARM_OK)
        return true;
    reportError(node, jibarm_last_error());
    return false;
}

void Targets::feed(jibarm_camera *camera, const Variant &cameraNode, Handle subject, double dt, bool interpolates)
{
    std::erase_if(m_tracked, [&](Tracked &tracked) {
        if (place(camera, tracked, dt, interpolates))
            return false;
        jibarm_camera_remove_target(camera, tracked.name.c_str());
        return true;
    });

    m_focuses.swap(m_lastFocuses);
    m_focuses.clear();
    const Handle world = targetsInTree.empty() ? Handle() : cameraNode.call("get_world_3d"_n).to<Handle>();
    for (const TargetNode *target : targetsInTree) {
        const Variant &node = target->self();
        // In a game for two, each player is the other's target.
        if (!target->settings.enabled || node.call("get_world_3d"_n).to<Handle>() != world ||
            (Variant(subject) && Variant(subject).call("is_ancestor_of"_n, node)))
            continue;
        jibarm_focus focus = initialized(jibarm_focus_init);
        const Name &getTransform = interpolates ? "get_global_transform_interpolated"_n : "get_global_transform"_n;
        focus.object = target->object();
        focus.position = toJibarm(node.call(getTransform).to<Transform3D>().origin);
        focus.radius = target->settings.radius;
        focus.weight = target->settings.weight;
        if (jibarm_camera_set_focus(camera, &focus) == JIBARM_OK)
            m_focuses.push_back(focus.object);
    }
    for (size_t i = 0; m_focuses != m_lastFocuses && i < m_lastFocuses.size(); ++i) {
        if (std::count(m_focuses.begin(), m_focuses.end(), m_lastFocuses[i]) == 0)
            jibarm_camera_remove_focus(camera, m_lastFocuses[i]);
    }
}

Handle Targets::reach(jibarm_camera *camera, const std::string &name)
{
    Handle reached;
    std::erase_if(m_tracked, [&](const Tracked &tracked) {
        if (tracked.name == name)
            reached = tracked.reader.node();
        else if (!tracked.use)
            return jibarm_camera_remove_target(camera, tracked.name.c_str()) == JIBARM_OK;
        return false;
    });
    return reached;
}

} // namespace jibarm::godot
