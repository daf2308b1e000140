#include "runtime/assets/Inheritance.h"

#include "runtime/fields/Codec.h"

#include <unordered_set>

namespace jibarm {

namespace {

void layValueOver(Json &base, const Json &own, const Shape &shape)
{
    if (own.is_null())
        return;
    if (shape.form == Form::Record && own.is_object() && base.is_object()) {
        layOver(base, own, shape);
    } else if (shape.form == Form::Map && own.is_object() && base.is_object()) {
        for (const auto &[key, member] : own.get_ref<const Json::object_t &>())
            layValueOver(base[key], member, shape.item());
    } else if (shape.form == Form::Array && own.is_array() && base.is_array() && own.size() == base.size()) {
        for (size_t i = 0; i < own.size(); ++i)
            layValueOver(base[i], own[i], shape.item());
    } else {
        base = own;
    }
}

} // namespace

void layOver(Json &base, const Json &own, const Shape &shape)
{
    for (const Field &field : shape.fields) {
        if (const Json *member = memberOf(own, field.key); member && !member->is_null())
            layValueOver(base[field.key], *member, field.shape());
    }
}

ModeFamilies::ModeFamilies(std::span<const Asset> assets)
{
    for (const Asset &asset : assets) {
        if (asset.kind == AssetKind::Mode && !asset.id.empty())
            m_modes.emplace(asset.id, &asset);
    }
}

const Asset *ModeFamilies::parentOf(const Asset &mode) const
{
    const auto found = m_modes.find(textMember(*mode.json, "extends"));
    return found == m_modes.end() ? nullptr : found->second;
}

std::vector<const Asset *> ModeFamilies::lineage(const Asset &mode) const
{
    std::vector<const Asset *> line;
    std::unordered_set<std::string_view> seen;
    for (const Asset *next = &mode; next && seen.insert(next->id).second; next = parentOf(*next))
        line.push_back(next);
    return line;
}

Json ModeFamilies::inherited(const Asset &mode) const
{
    const Shape &shape = infoOf(AssetKind::Mode).shape();
    const std::vector<const Asset *> line = lineage(mode);
    Json json = shape.defaults();
    for (size_t i = line.size() - 1; i > 0; --i)
        layOver(json, *line[i]->json, shape);
    json.erase("extends");
    return json;
}

Json ModeFamilies::resolved(const Asset &mode) const
{
    Json json = inherited(mode);
    layOver(json, *mode.json, infoOf(AssetKind::Mode).shape());
    return json;
}

} // namespace jibarm
