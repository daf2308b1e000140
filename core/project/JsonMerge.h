#pragma once

#include "runtime/fields/Shape.h"

namespace jibarm {

/// Whose value stands where two sides have changed the same thing.
enum class Winner { Mine, Theirs };

/// A field that both sides have changed, each in its own way.
struct MergeConflict
{
    std::string pointer;
    std::string mine; ///< As JSON; empty where it has been removed.
    std::string theirs;
};

/// `theirs`, in its own order, with the changes that lead from `base` to `mine`. `shape` is the field table's for all
/// three.
Json mergedJson(const Json &base, const Json &mine, const Json &theirs, const Shape &shape, Winner winner,
                std::vector<MergeConflict> &conflicts);

} // namespace jibarm
