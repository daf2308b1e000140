#pragma once

#include "project/TextFile.h"
#include "runtime/assets/Compile.h"

#include <functional>
#include <map>
#include <set>

namespace jibarm {

inline constexpr const char *projectFileName = "jibarm.json";

/// The assets of a folder with a jibarm.json, or of one exported file. Each asset's `file` is its path.
struct Project
{
    std::filesystem::path root;
    std::vector<Asset> assets; ///< By path.
    bool exported = false;
    Diagnostics readProblems;                  ///< From files that do not parse.
    std::map<std::string, UnreadAsset> unread; ///< By path.

    /// Reads a file into the project. False when the file cannot be opened.
    bool add(const std::filesystem::path &file, FileError &error);
    /// Null for loose assets.
    const Asset *projectAsset() const;
    /// Every asset is at hand, so what none of them declares or uses is really not there.
    bool isWhole() const { return unread.empty() && projectAsset(); }
};

struct OpenedMesh
{
    std::function<bool(std::string_view pattern)> hasObject; ///< Null when `failure` says why.
    std::string failure;
};
/// Lets the checks look into a level's mesh, which this layer cannot import.
using MeshOpener = std::function<OpenedMesh(const LevelEntry &level)>;

/// `path` is a project's folder, its jibarm.json, or an exported file. Wrong assets still open.
std::optional<Project> openProject(const std::filesystem::path &path, FileError &error);
/// The same for a folder that has a jibarm.json, and in which scanFolder() has found these.
std::optional<Project> openFolder(const std::filesystem::path &folder,
                                  const std::vector<std::filesystem::path> &jsonFiles, FileError &error);

/// Every check that `jibarm validate` makes, and the cameras if it passes. Marks need `openMesh`.
Compiled compileProject(const Project &project, const MeshOpener &openMesh = {});

struct FolderContents
{
    std::vector<std::filesystem::path> jsonFiles;
    std::vector<std::filesystem::path> projects; ///< Folders with a jibarm.json of their own, which are not entered.
};

/// Everything below the folder, sorted, apart from hidden files and folders.
FolderContents scanFolder(const std::filesystem::path &folder);

/// The folder that a level's mesh paths are relative to.
std::filesystem::path meshFolder(const LevelEntry &level);

} // namespace jibarm
