#pragma once

#include "editor/document/Edit.h"
#include "project/JsonMerge.h"

namespace jibarm {

/// One asset as it is in some state of the project; none where it does not exist.
using AssetState = std::optional<Asset>;

AssetState stateOf(const AssetMap &assets, AssetId id);
void setState(AssetMap &assets, AssetId id, const AssetState &state);

struct MergedAsset
{
    AssetState state;
    std::vector<MergeConflict> conflicts; ///< One with no pointer is about the whole asset.
};

/// The changes that lead from `base` to `mine`, made in `theirs`, whose comments and layout stay.
MergedAsset merged(const AssetState &base, const AssetState &mine, const AssetState &theirs, Winner winner);

} // namespace jibarm
