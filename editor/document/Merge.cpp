#include "editor/document/Merge.h"

#include "project/JsonRewrite.h"

namespace jibarm {

namespace {

bool isSameFile(const AssetState &a, const AssetState &b)
{
    return a && b ? a->file == b->file && (a->text == b->text || *a->text == *b->text) : !a && !b;
}

} // namespace

AssetState stateOf(const AssetMap &assets, AssetId id)
{
    const auto found = assets.find(id);
    return found == assets.end() ? AssetState() : found->second;
}

void setState(AssetMap &assets, AssetId id, const AssetState &state)
{
    if (state)
        assets[id] = *state;
    else
        assets.erase(id);
}

MergedAsset merged(const AssetState &base, const AssetState &mine, const AssetState &theirs, Winner winner)
{
    if (isSameFile(base, theirs))
        return {mine};
    if (isSameFile(base, mine) || isSameFile(mine, theirs))
        return {theirs};
    const auto saysTheSame = [&](const AssetState &other) {
        return base && other && isSameAsset(&*base, &*other) && commentsIn(*base->text) == commentsIn(*other->text);
    };
    if ((!mine && saysTheSame(theirs)) || (!theirs && saysTheSame(mine)))
        return {};
    if (!base || !mine || !theirs || mine->kind != theirs->kind)
        return {winner == Winner::Mine ? mine : theirs, {{{}, mine ? "{}" : "", theirs ? "{}" : ""}}};

    std::vector<MergeConflict> conflicts;
    Asset result = withJson(
        *theirs, mergedJson(*base->json, *mine->json, *theirs->json, infoOf(theirs->kind).shape(), winner, conflicts));
    if (mine->file != base->file)
        result.file = mine->file;
    return {result, conflicts};
}

} // namespace jibarm
