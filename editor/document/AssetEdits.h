#pragma once

#include "editor/document/Document.h"

// Making and renaming whole assets. Each is one step to undo, and leaves a valid project valid.

namespace jibarm {

/// The stem, with a number if that is taken.
std::string freeAssetId(const Document &document, AssetKind kind, const std::string &stem);
/// A project may leave its graph and its default mode to be "the only one" and "the first", which a newcomer upsets.
void pinImplicitChoice(const Document &document, Edit &edit, AssetKind kind);

AssetId addStarterAsset(Document &document, AssetKind kind);
AssetId addChildMode(Document &document, AssetId parent);
AssetId duplicateAsset(Document &document, AssetId original);
/// Says why not, when the id cannot be used.
QString renameAsset(Document &document, AssetId asset, const std::string &id);

} // namespace jibarm
