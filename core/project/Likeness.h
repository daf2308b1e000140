#pragma once

#include "runtime/assets/Asset.h"

#include <filesystem>

namespace jibarm {

/// Whose file it is, for one that cannot be read as JSON.
struct Likeness
{
    enum class Owner {
        Source,
        Export,
        Other,   ///< It has fields, and none says that it is ours.
        Unknown, ///< It is empty, closed to us or no JSON at all, and lies where no assets belong.
    };

    Owner owner = Owner::Unknown;
    std::optional<AssetKind> kind; ///< Of a source.
};

/// Judges by the words in the file's beginning, and failing that by its folder's name, such as "modes".
Likeness likenessOf(const std::filesystem::path &path);

} // namespace jibarm
