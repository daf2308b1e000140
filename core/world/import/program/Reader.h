#pragma once

#include "world/LevelMesh.h"

#include <filesystem>

namespace jibarm {

/// Reads the file with Assimp, which a damaged file can crash or hang. Throws std::runtime_error, with the cause and
/// what to do, for one that is no usable level.
LevelMesh readMeshFile(const std::filesystem::path &file, std::optional<double> scale, std::optional<UpAxis> up);

} // namespace jibarm
