#pragma once

#include "world/LevelError.h"
#include "world/LevelMesh.h"

#include <filesystem>
#include <functional>

namespace jibarm {

struct ImportResult
{
    std::optional<LevelMesh> mesh; ///< None when `error` says why.
    LevelError error;
};

std::filesystem::path importProgramFile();

/// Reads an OBJ, glTF, GLB, FBX or DAE file in a child process, within limits on time and memory. Without a scale or an
/// up axis, the format's own is used. `isCanceled` is asked many times a second, and true ends the child.
ImportResult importMesh(const std::filesystem::path &file, std::optional<double> scale, std::optional<UpAxis> up,
                        const std::function<bool()> &isCanceled = {});

} // namespace jibarm
