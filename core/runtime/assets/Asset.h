#pragma once

#include "runtime/assets/JsonText.h"
#include "runtime/assets/Migration.h"

#include <span>

namespace jibarm {

inline constexpr int formatVersion = 1;

struct CameraSet;

enum class AssetKind { Project, Mode, Graph, Shake, Modifier, Sequence, Level, Take };

struct AssetKindInfo
{
    AssetKind kind;
    const char *name; ///< As in the file's `kind`.
    NameKind ids;     ///< What its id names; None for the project.
    const Shape &(*shape)();
    /// Adds to a list each one that a game needs, as a whole asset. Null for a kind that stays with the tools.
    void (*write)(const CameraSet &cameras, Json &assets);
};

std::span<const AssetKindInfo> assetKinds();
const AssetKindInfo &infoOf(AssetKind kind);
/// Everything that decides what these cameras do, as a list of assets.
Json assetsOf(const CameraSet &cameras);

/// The editable form of a setting file, which may be invalid. Copies share their JSON and text.
struct Asset
{
    AssetKind kind = AssetKind::Mode;
    std::string id;
    std::shared_ptr<const Json> json; ///< As written, except that spellings are the table's own.
    std::string file;                 ///< For messages.
    std::shared_ptr<const std::string> text;
    std::string pointer; ///< Where in that text it stands, when the file holds several assets.
    int textFaults = 0;  ///< Errors in the text that its JSON cannot show, such as a repeated key.
};

/// Text editors and authors may add such fields anywhere, for themselves.
bool isOwnKey(std::string_view key);

/// An asset's `kind`, `version` and `id`, to which its fields are added.
Json assetHeader(AssetKind kind, const std::string &id);

/// What is known of an asset whose file could not be read.
struct UnreadAsset
{
    std::optional<AssetKind> kind;
    std::string id; ///< Empty when the reading stopped before it.
};

struct AssetFile
{
    /// Empty for other people's JSON. An exported file holds every asset that it needs.
    std::vector<Asset> assets;
    bool exported = false;
    std::optional<UnreadAsset> unread;
};

/// Reads the UTF-8 text of a source asset, an exported mode or a bundle, and brings older versions up to date.
AssetFile readAssets(std::string text, const std::string &file, Diagnostics &diagnostics,
                     std::span<const MigrationStep> steps = migrationSteps());

} // namespace jibarm
