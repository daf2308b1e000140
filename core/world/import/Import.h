#pragma once

#include "world/LevelError.h"
#include "world/LevelMesh.h"

#include <filesystem>

namespace jibarm {

struct ImportResult
{
    std::optional<LevelMesh> mesh; ///< None when `error` says why.
    LevelError error;
};

/// Reads an OBJ, glTF, GLB, FBX or DAE file. Without a scale or an up axis, the format's own is used.
ImportResult importMesh(const std::filesystem::path &file, std::optional<double> scale, std::optional<UpAxis> up);

} // namespace jibarm
