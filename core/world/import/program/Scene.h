#pragma once

#include "world/LevelMesh.h"

struct aiScene;

namespace jibarm {

struct SceneOptions
{
    bool isFbx = false;
    std::optional<double> scale;
    std::optional<UpAxis> up;
    std::string fallbackName; ///< For objects that the file leaves unnamed.
};

/// Places every instance of a scene's meshes, in our units and axes. Throws std::runtime_error for unusable numbers,
/// and for a level beyond the limits.
LevelMesh placeScene(const aiScene &scene, const SceneOptions &options);

} // namespace jibarm
