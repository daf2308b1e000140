#include "editor/document/Rename.h"

#include "project/References.h"
#include "runtime/assets/Compile.h"

namespace jibarm {

namespace {

/// Enough to read conditions: the project declares every parameter.
Symbols projectSymbols(const AssetMap &assets)
{
    for (const auto &[id, asset] : assets) {
        if (asset.kind == AssetKind::Project)
            return compile({&asset, 1}).symbols;
    }
    return {};
}

} // namespace

void renameEverywhere(Edit &edit, NameKind kind, const std::string &from, const std::string &to)
{
    if (from == to)
        return;
    const Symbols symbols = projectSymbols(edit.assets());
    for (const auto &[id, asset] : edit.assets()) {
        const Json renamed = withNameChanged(asset, kind, from, to, symbols);
        edit.change(id, [&](Json &json) { json = renamed; });
        if (infoOf(asset.kind).ids == kind && asset.id == from)
            edit.setId(id, to);
    }
}

void followChoiceRename(Edit &edit, const FieldRef &field, const Json &value)
{
    const Asset project = edit.assets().at(field.asset);
    const Json::json_pointer list = Json::json_pointer(field.pointer).parent_pointer();
    const Json::json_pointer parameter = list.parent_pointer();
    if (project.kind != AssetKind::Project || parameter.parent_pointer().to_string() != "/parameters" ||
        list.back() != "values")
        return;
    const Json *before = valueAt(*project.json, field.pointer);
    if (!before || !before->is_string() || !value.is_string())
        return;
    const Json &values = project.json->at(list);
    if (std::count(values.begin(), values.end(), *before) > 1 || std::count(values.begin(), values.end(), value) > 0)
        return;
    const Symbols symbols = projectSymbols(edit.assets());
    for (const auto &[id, asset] : edit.assets()) {
        const Json renamed = withChoiceChanged(asset, parameter.back(), *before, value, symbols);
        edit.change(id, [&](Json &json) { json = renamed; });
    }
}

std::vector<FieldRef> fieldsReferringTo(const AssetMap &assets, NameKind kind, const std::string &name)
{
    const Symbols symbols = projectSymbols(assets);
    std::vector<FieldRef> fields;
    for (const auto &[id, asset] : assets) {
        for (std::string &pointer : referencesTo(asset, kind, name, symbols))
            fields.push_back({id, std::move(pointer)});
    }
    return fields;
}

} // namespace jibarm
