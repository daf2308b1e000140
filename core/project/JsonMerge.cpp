#include "project/JsonMerge.h"

#include "runtime/fields/Codec.h"

namespace jibarm {

namespace {

/// Null is a member that is absent.
using Member = const Json *;

bool isSameMember(Member a, Member b)
{
    return a && b ? *a == *b : a == b;
}

/// Whether these are one item of a list, rather than items that have come to stand in one place.
bool isOneItem(const Json &base, const Json &changed, const Json &kept)
{
    const Member id = memberOf(base, "id");
    return id && isSameMember(id, memberOf(changed, "id")) && isSameMember(id, memberOf(kept, "id"));
}

std::optional<Json> mergedMember(Member base, Member changed, Member kept, const Shape *shape, bool isGroup,
                                 bool &conflicts)
{
    static const Json noFields = Json::object();
    if (!isSameMember(base, changed) && !isSameMember(base, kept) && !isSameMember(changed, kept)) {
        if (isGroup || (base && changed && kept))
            return mergedJson(*(base ? base : &noFields), *(changed ? changed : &noFields), *(kept ? kept : &noFields),
                              shape, conflicts);
        conflicts = true;
    }
    const Member taken = isSameMember(base, kept) ? changed : kept;
    return taken ? std::optional(*taken) : std::nullopt;
}

const Shape *itemOf(const Shape *shape)
{
    return shape && shape->item ? &shape->item() : nullptr;
}

Json mergedObject(const Json &base, const Json &changed, const Json &kept, const Shape *shape, bool &conflicts)
{
    const Shape *record = shape && shape->form == Form::RecordOrId ? itemOf(shape) : shape;
    Json merged = Json::object();
    for (const Json *side : {&kept, &changed}) {
        for (const auto &[key, member] : side->get_ref<const Json::object_t &>()) {
            if (side == &changed && memberOf(kept, key))
                continue;
            const Field *field = record ? record->find(key) : nullptr;
            const Shape *inner = field ? &field->shape() : itemOf(record);
            // A group such as "lens" comes and goes with its fields. A zone does not.
            const bool isGroup = field && (inner->form == Form::Record || inner->form == Form::Map);
            if (std::optional<Json> value = mergedMember(memberOf(base, key), memberOf(changed, key),
                                                         memberOf(kept, key), inner, isGroup, conflicts))
                merged[key] = std::move(*value);
        }
    }
    return merged;
}

} // namespace

Json mergedJson(const Json &base, const Json &changed, const Json &kept, const Shape *shape, bool &conflicts)
{
    if (changed == base || changed == kept)
        return kept;
    if (kept == base)
        return changed;
    if (base.is_object() && changed.is_object() && kept.is_object())
        return mergedObject(base, changed, kept, shape, conflicts);
    Json merged = kept;
    if (!base.is_array() || !changed.is_array() || !kept.is_array() || changed.size() != base.size() ||
        kept.size() != base.size()) {
        conflicts = true;
        return merged;
    }
    bool itemsConflict = false;
    for (size_t i = 0; i < base.size(); ++i) {
        if (base[i] == changed[i] || base[i] == kept[i] || changed[i] == kept[i] ||
            isOneItem(base[i], changed[i], kept[i]))
            merged[i] = mergedJson(base[i], changed[i], kept[i], itemOf(shape), conflicts);
        else
            itemsConflict = true;
    }
    // Half of a move within the list would lose one item and double another.
    conflicts = conflicts || itemsConflict;
    return itemsConflict ? kept : merged;
}

} // namespace jibarm
