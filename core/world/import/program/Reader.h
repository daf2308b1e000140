#pragma once

#include "world/LevelMesh.h"

#include <filesystem>
#include <functional>

namespace jibarm {

/// Reads the file with Assimp, which a damaged file can crash or hang. Throws std::runtime_error, with the cause and
/// what to do, for one that is no usable level. `use` gets the mesh before Assimp's scene is freed, which is slow.
void readMeshFile(const std::filesystem::path &file, std::optional<double> scale, std::optional<UpAxis> up,
                  const std::function<void(const LevelMesh &)> &use);

} // namespace jibarm
