#include "editor/document/Edit.h"

#include "analysis/checks/AcceptedTrace.h"
#include "project/FieldPath.h"
#include "project/JsonRewrite.h"
#include "project/Schema.h"
#include "project/TextEdits.h"
#include "runtime/assets/Inheritance.h"
#include "runtime/fields/Codec.h"

#include <set>

namespace jibarm {

namespace fs = std::filesystem;

bool isSameAsset(const Asset *a, const Asset *b)
{
    if (!a || !b)
        return a == b;
    return a->file == b->file && a->textFaults == b->textFaults && (a->json == b->json || *a->json == *b->json);
}

std::vector<Asset> lineageOf(const AssetMap &assets, AssetId asset)
{
    std::vector<Asset> line{assets.at(asset)};
    std::set<std::string> seen{"", line.front().id};
    while (line.back().kind == AssetKind::Mode) {
        const std::string id = textMember(*line.back().json, "extends");
        const auto isParent = [&](const auto &each) {
            return each.second.kind == AssetKind::Mode && each.second.id == id;
        };
        const auto parent = seen.insert(id).second ? std::ranges::find_if(assets, isParent) : assets.end();
        if (parent == assets.end())
            break;
        line.push_back(parent->second);
    }
    return line;
}

Json resolvedJson(const AssetMap &assets, AssetId asset)
{
    const std::vector<Asset> line = lineageOf(assets, asset);
    return line.front().kind == AssetKind::Mode ? ModeFamilies(line).resolved(line.front()) : *line.front().json;
}

Edit::Edit(AssetMap assets, const AssetMap &saved, fs::path root, int &lastId)
    : m_assets(std::move(assets)), m_saved(saved), m_root(std::move(root)), m_lastId(lastId)
{}

void Edit::mend(AssetId asset, std::span<const Mend> mends)
{
    Asset &mended = m_assets.at(asset);
    Diagnostics ignored;
    const AssetFile file = readAssets(withMends(*mended.text, mends).text, mended.file, ignored);
    if (file.assets.size() == 1)
        mended = file.assets.front();
}

void Edit::change(AssetId asset, const std::function<void(Json &)> &mutate)
{
    Asset &changed = m_assets.at(asset);
    Json json = *changed.json;
    mutate(json);
    if (json != *changed.json)
        changed = withJson(changed, std::move(json));
}

void Edit::set(const FieldRef &field, const Json &value)
{
    const AssetKind kind = m_assets.at(field.asset).kind;
    const Json inherited = kind == AssetKind::Mode ? resolvedJson(m_assets, field.asset) : Json();
    const Json &resolved = kind == AssetKind::Mode ? inherited : *m_assets.at(field.asset).json;
    change(field.asset, [&](Json &json) { setField(json, kind, field.pointer, value, resolved); });
}

void Edit::reset(const FieldRef &field)
{
    const AssetKind kind = m_assets.at(field.asset).kind;
    change(field.asset, [&](Json &json) { resetField(json, kind, field.pointer); });
}

std::string Edit::freeFile(const fs::path &folder, const std::string &id, AssetKind kind, AssetId owner) const
{
    for (int attempt = 1;; ++attempt) {
        std::string file =
            (folder / (id + (attempt > 1 ? "-" + std::to_string(attempt) : "") + ".json")).generic_string();
        const auto owns = [&](const AssetMap::value_type &entry) { return equalIgnoringCase(entry.second.file, file); };
        if (std::ranges::any_of(m_assets, owns))
            continue;
        const auto saved = std::ranges::find_if(m_saved, owns);
        if (saved != m_saved.end() && saved->first == owner)
            return saved->second.file;
        // The file of an asset that has been renamed or deleted is free, though it stays until the next save.
        // Its link and its accepted trace are not for another asset to take over.
        std::error_code problem;
        const bool isForeign = saved == m_saved.end() && fs::exists(file, problem);
        const bool hasTrace = kind == AssetKind::Take && fs::exists(acceptedTraceFile(file), problem);
        if (!isForeign && !hasTrace && !fs::is_symlink(file, problem))
            return file;
    }
}

AssetId Edit::add(AssetKind kind, const std::string &id, const Json &fields)
{
    Json json = assetHeader(kind, id);
    for (const auto &field : fields.items()) {
        if (!json.contains(field.key()))
            json[field.key()] = field.value();
    }
    return add({.kind = kind}, id, std::move(json));
}

AssetId Edit::addCopy(AssetId original, const std::string &id)
{
    Json json = *m_assets.at(original).json;
    json["id"] = id;
    return add(m_assets.at(original), id, std::move(json));
}

AssetId Edit::add(Asset asset, const std::string &id, Json json)
{
    asset.file = freeFile(m_root / (std::string(infoOf(asset.kind).name) + "s"), id, asset.kind, AssetId::None);
    pointToSchema(json, asset.file, m_root);
    return m_assets.emplace(AssetId(++m_lastId), withJson(std::move(asset), std::move(json))).first->first;
}

void Edit::setId(AssetId asset, const std::string &id)
{
    Asset &renamed = m_assets.at(asset);
    const fs::path file = renamed.file;
    if (file.stem() == renamed.id && !equalIgnoringCase(id, renamed.id))
        renamed.file = freeFile(file.parent_path(), id, renamed.kind, asset);
    change(asset, [&](Json &json) { json["id"] = id; });
}

} // namespace jibarm
