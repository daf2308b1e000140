#include "bindings/godot/engine/NodeCallbacks.h"

#include <map>
#include <memory>
#include <mutex>

namespace jibarm::godot {

namespace {

Node &nodeOf(GDExtensionClassInstancePtr instance)
{
    return *static_cast<Node *>(instance);
}

std::string nameAt(GDExtensionConstStringNamePtr name)
{
    return Variant(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name).to<std::string>();
}

/// Scenes may load on other threads.
std::mutex listsLock;
std::map<const GDExtensionPropertyInfo *, std::unique_ptr<SlotInfos>> lentLists;

const GDExtensionPropertyInfo *lendProperties(GDExtensionClassInstancePtr node, uint32_t *count)
{
    const std::vector<Slot> slots = nodeOf(node).ownProperties();
    *count = uint32_t(slots.size());
    if (slots.empty())
        return nullptr;
    auto infos = std::make_unique<SlotInfos>(slots);
    const GDExtensionPropertyInfo *list = infos->data();
    const std::scoped_lock lock(listsLock);
    lentLists[list] = std::move(infos);
    return list;
}

GDExtensionBool fillDropDown(GDExtensionClassInstancePtr node, GDExtensionPropertyInfo *property)
{
    const std::optional<std::string> entries =
        property->hint == uint32_t(Hint::Suggestions) ? nodeOf(node).suggestions(nameAt(property->name)) : std::nullopt;
    if (entries) {
        const String text(*entries);
        std::swap(*static_cast<void **>(text.get()), *static_cast<void **>(property->hint_string));
    }
    return entries.has_value();
}

void tellWarnings(GDExtensionClassInstancePtr node, const GDExtensionConstTypePtr *, GDExtensionTypePtr result)
{
    const Variant list = Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY);
    for (const std::string &warning : nodeOf(node).configurationWarnings())
        list.call("append"_n, warning);
    list.store(GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY, result);
}

GDExtensionClassCallVirtual findVirtual(void *, GDExtensionConstStringNamePtr name, uint32_t)
{
    return nameAt(name) == "_get_configuration_warnings" ? tellWarnings : nullptr;
}

} // namespace

SlotInfos::SlotInfos(const std::vector<Slot> &slots)
{
    constexpr uint32_t saved = 2;
    constexpr uint32_t shown = 4;
    constexpr uint32_t group = 64;
    for (const Slot &slot : slots) {
        const bool isObject = slot.type == GDEXTENSION_VARIANT_TYPE_OBJECT;
        m_infos.push_back({slot.type, m_names.emplace_back(slot.name).get(),
                           m_names.emplace_back(isObject ? objectClass : "").get(), uint32_t(slot.hint),
                           m_hints.emplace_back(slot.hint == Hint::NodeType ? objectClass : slot.hintText).get(),
                           slot.isGroup ? group : shown | (slot.isSaved ? saved : 0)});
    }
}

GDExtensionClassCreationInfo4 nodeCallbacks()
{
    return {.is_exposed = 1,
            .set_func = [](GDExtensionClassInstancePtr node, GDExtensionConstStringNamePtr name,
                           GDExtensionConstVariantPtr value) -> GDExtensionBool {
                return nodeOf(node).setOwn(nameAt(name), *static_cast<const Variant *>(value));
            },
            .get_func = [](GDExtensionClassInstancePtr node, GDExtensionConstStringNamePtr name,
                           GDExtensionVariantPtr result) -> GDExtensionBool {
                const std::optional<Variant> value = nodeOf(node).getOwn(nameAt(name));
                if (value)
                    *static_cast<Variant *>(result) = *value;
                return value.has_value();
            },
            .get_property_list_func = lendProperties,
            .free_property_list_func =
                [](GDExtensionClassInstancePtr, const GDExtensionPropertyInfo *list, uint32_t) {
                    const std::scoped_lock lock(listsLock);
                    lentLists.erase(list);
                },
            .validate_property_func = fillDropDown,
            .notification_func = [](GDExtensionClassInstancePtr node, int32_t what,
                                    GDExtensionBool) { nodeOf(node).notify(Node::Notice(what)); },
            .free_instance_func = [](void *, GDExtensionClassInstancePtr node) { delete &nodeOf(node); },
            .get_virtual_func = findVirtual};
}

} // namespace jibarm::godot
