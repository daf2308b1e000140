#pragma once

#include "bindings/godot/engine/Node.h"

#include <deque>

namespace jibarm::godot {

/// Every object that these classes take or give is one.
inline constexpr const char *objectClass = "Node3D";

/// Slots in the engine's form.
class SlotInfos
{
public:
    explicit SlotInfos(const std::vector<Slot> &slots);

    GDExtensionPropertyInfo *data() { return m_infos.data(); }

private:
    std::deque<Name> m_names;
    std::deque<String> m_hints;
    std::vector<GDExtensionPropertyInfo> m_infos;
};

/// Passes the engine's calls on to a Node. The caller adds how one is created.
GDExtensionClassCreationInfo4 nodeCallbacks();

} // namespace jibarm::godot
