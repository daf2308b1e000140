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
