#pragma once

#include <filesystem>

struct aiScene;

namespace jibarm::bench {

/// Writes each mesh, with its normals, as one model of an FBX 7.4 file. Assimp cannot read those that it writes itself.
void writeBinaryFbx(const aiScene &scene, const std::filesystem::path &file);

} // namespace jibarm::bench
