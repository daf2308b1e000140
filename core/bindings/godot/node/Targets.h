#pragma once

#include "bindings/godot/engine/ClassTable.h"
#include "bindings/godot/node/SubjectReader.h"

namespace jibarm::godot {

/// JibarmTarget3D.
class TargetNode : public Node
{
public:
    struct Settings
    {
        double radius = 0.5;
        double weight = 0;
        bool enabled = true;
    };

    using Node::Node;

    static void describe(ClassTable &table);
    void changed() {}
    void notify(Notice notice) override;
    /// That of the body that it is on, which then does not hide it.
    uint64_t object() const { return m_object; }

    Settings settings;

private:
    uint64_t m_object = 0;
};

/// Tells one camera where things are: each JibarmTarget3D in its world, and the nodes that it looks through.
class Targets
{
public:
    enum class Use { View, Interface, Protected };

    /// The target's name for the C API, or "player" for no node.
    std::string track(jibarm_camera *camera, Use use, Handle node, const std::string &mode = {});
    void feed(jibarm_camera *camera, const Variant &cameraNode, Handle subject, double dt, bool interpolates);
    /// Lets go of the nodes that the view has left. Gives the one with this name.
    Handle reach(jibarm_camera *camera, const std::string &name);

    /// These two go between a JibarmTarget3D, or a body that has one, and its number.
    static uint64_t objectOf(Handle node);
    static Handle targetOf(uint64_t object);

private:
    struct Tracked
    {
        std::string name;
        std::optional<Use> use; ///< None once another has taken its place.
        SubjectReader reader;
        std::string mode;
    };

    static bool place(jibarm_camera *camera, Tracked &tracked, double dt, bool interpolates);

    std::vector<Tracked> m_tracked;
    std::vector<uint64_t> m_focuses;
    std::vector<uint64_t> m_lastFocuses;
};

} // namespace jibarm::godot
