#pragma once

#include "world/LevelMesh.h"

#include <filesystem>

namespace jibarm {

/// A damaged file can crash or hang this. Throws std::runtime_error, with the cause and what to do, for one that is no
/// usable level.
LevelMesh readMeshFile(const std::filesystem::path &file, std::optional<double> scale, std::optional<UpAxis> up);

} // namespace jibarm
