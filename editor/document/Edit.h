#pragma once

#include "runtime/assets/Asset.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>

namespace jibarm {

/// Names an asset for as long as its document is open, through renames, deletion and undo.
enum class AssetId { None };

/// A field of an asset. The empty pointer is the whole asset.
struct FieldRef
{
    AssetId asset = AssetId::None;
    std::string pointer;

    FieldRef operator/(std::string_view key) const { return {asset, childPointer(pointer, key)}; }
    FieldRef operator/(size_t index) const { return {asset, childPointer(pointer, index)}; }
    bool operator==(const FieldRef &) const = default;
};

/// A whole project at one moment. Assets share their contents, so a copy is cheap.
using AssetMap = std::map<AssetId, Asset>;

/// The same file and the same JSON; or both null.
bool isSameAsset(const Asset *a, const Asset *b);

/// A mode, its parent, and so on. It stops before a missing parent or a repeat. Any other asset stands alone.
std::vector<Asset> lineageOf(const AssetMap &assets, AssetId asset);
/// The asset's JSON with what it inherits, if it is a mode.
Json resolvedJson(const AssetMap &assets, AssetId asset);

/// Changes to any number of assets that are one step to undo. They change no more of the texts than they must.
class Edit
{
public:
    Edit(AssetMap assets, const AssetMap &saved, std::filesystem::path root, int &lastId);

    void set(const FieldRef &field, const Json &value);
    /// The field inherits or defaults again; an item of a list or a map is removed.
    void reset(const FieldRef &field);
    /// For changes that are more than one field.
    void change(AssetId asset, const std::function<void(Json &)> &mutate);
    void mend(AssetId asset, std::span<const Mend> mends);

    /// Its file will be KINDs/ID.json, or a free name near that.
    AssetId add(AssetKind kind, const std::string &id, const Json &fields = Json::object());
    /// The same for a copy, comments and all.
    AssetId addCopy(AssetId original, const std::string &id);
    void remove(AssetId asset) { m_assets.erase(asset); }
    /// Changes the id, and the file's name if that followed the id. It leaves references alone.
    void setId(AssetId asset, const std::string &id);
    /// Takes the asset as it is, text and all, as when it is read from disk again.
    void replace(AssetId id, const Asset &asset) { m_assets[id] = asset; }
    void insert(const Asset &asset) { replace(AssetId(++m_lastId), asset); }

    /// As they stand so far.
    const AssetMap &assets() const { return m_assets; }

private:
    AssetId add(Asset asset, const std::string &id, Json json);
    std::string freeFile(const std::filesystem::path &folder, const std::string &id, AssetKind kind,
                         AssetId owner) const;

    AssetMap m_assets;
    const AssetMap &m_saved;
    std::filesystem::path m_root;
    int &m_lastId;
};

} // namespace jibarm
