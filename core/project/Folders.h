#pragma once

#include "project/TextFile.h"

namespace jibarm {

inline constexpr const char *projectFileName = "jibarm.json";

struct FolderContents
{
    std::vector<std::filesystem::path> jsonFiles;
    std::vector<std::filesystem::path> folders;  ///< Those that were entered, the first included.
    std::vector<std::filesystem::path> projects; ///< Folders with a jibarm.json of their own, which are not entered.
    std::vector<FileError> unopened;             ///< Folders that cannot be listed, and links that lead nowhere.
};

/// Everything below the folder, sorted, apart from hidden files and folders. It follows links, and what several paths
/// lead to is listed once, by the path with the fewest links.
FolderContents scanFolder(const std::filesystem::path &folder);

} // namespace jibarm
