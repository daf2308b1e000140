#pragma once

#include "project/Project.h"

#include <set>

namespace jibarm {

struct Validation
{
    Diagnostics diagnostics;
    std::set<std::string> files; ///< Those that were checked.
    std::vector<FileError> unopened;
};

/// Checks any mix of projects, exports, folders and single assets. An asset inside a project is checked with that
/// project; assets outside any are checked with one another.
Validation validatePaths(const std::vector<std::filesystem::path> &paths, const MeshOpener &openMesh = {});

} // namespace jibarm
