#pragma once

#include "bindings/godot/engine/Variant.h"

#include <optional>
#include <vector>

namespace jibarm::godot {

enum class Hint {
    None = 0,
    Range = 1,
    Enum = 2,
    Suggestions = 3,
    PhysicsLayers = 11,
    Folder = 16,
    NodeType = 34,
    FilePath = 44
};

/// A property, an argument or a result.
struct Slot
{
    std::string name;
    GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_NIL;
    Hint hint = Hint::None;
    std::string hintText;
    bool isSaved = true;
    bool isGroup = false; ///< It only begins a part of the inspector.
};

/// What a node that is written here adds to the engine's object.
class Node
{
public:
    enum class Notice { EnterTree = 10, ExitTree = 11, Ready = 13, PhysicsProcess = 16, Process = 17 };

    explicit Node(Variant self) : m_self(std::move(self)) {}
    Node(const Node &) = delete;
    Node &operator=(const Node &) = delete;
    virtual ~Node() = default;

    const Variant &self() const { return m_self; }

    virtual void notify(Notice) {}
    virtual std::vector<std::string> configurationWarnings() { return {}; }
    /// The entries of a declared property's drop-down list.
    virtual std::optional<std::string> suggestions(const std::string & /*property*/) { return {}; }
    /// Properties that depend on its data.
    virtual std::vector<Slot> ownProperties() { return {}; }
    virtual bool setOwn(const std::string & /*property*/, const Variant & /*value*/) { return false; }
    virtual std::optional<Variant> getOwn(const std::string & /*property*/) { return {}; }

private:
    Variant m_self;
};

inline bool isInEditor()
{
    return bool(Variant::singleton("Engine"_n).call("is_editor_hint"_n));
}

} // namespace jibarm::godot
