#include "runtime/assets/Inheritance.h"

#include "runtime/fields/Codec.h"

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
    // A walk that meets its own trail has found a cycle, and one that meets an earlier walk's has nothing new to see.
    std::unordered_map<const Asset *, const Asset *> walkOf;
    for (const auto &[id, start] : m_modes) {
        const Asset *mode = start;
        while (mode && walkOf.emplace(mode, start).second)
            mode = parentOf(*mode);
        if (mode && walkOf[mode] == start) {
            while (m_circular.insert(mode->json.get()).second)
                mode = parentOf(*mode);
        }
    }
}

const Asset *ModeFamilies::parentOf(const Asset &mode) const
{
    const auto found = m_modes.find(textMember(*mode.json, "extends"));
    return found == m_modes.end() ? nullptr : found->second;
}

bool ModeFamilies::extendsItself(const Asset &mode) const
{
    return m_circular.contains(mode.json.get());
}

const Json &ModeFamilies::merged(const Asset &mode) const
{
    std::vector<const Asset *> pending;
    const Json *base = nullptr;
    for (const Asset *next = &mode; !base;) {
        const Asset *parent = extendsItself(*next) ? nullptr : parentOf(*next);
        if (const auto known = m_merged.find(next->json.get()); known != m_merged.end())
            base = &known->second;
        else if (!parent)
            base = next->json.get();
        else
            pending.push_back(std::exchange(next, parent));
    }
    for (auto child = pending.rbegin(); child != pending.rend(); ++child) {
        Json &json = m_merged[(*child)->json.get()] = *base;
        layOver(json, *(*child)->json, infoOf(AssetKind::Mode).shape());
        base = &json;
    }
    return *base;
}

Json ModeFamilies::resolved(const Asset &mode) const
{
    const Shape &shape = infoOf(AssetKind::Mode).shape();
    Json json = shape.defaults();
    layOver(json, merged(mode), shape);
    return json;
}

} // namespace jibarm
