#pragma once

#include "world/import/program/Scene.h"

namespace jibarm {

/// Places every instance of a scene's meshes, in our units and axes. Without a scale or an up axis, the scene's own is
/// used. Throws std::runtime_error for unusable numbers.
LevelMesh placeScene(Scene &scene, std::optional<double> scale, std::optional<UpAxis> up);

} // namespace jibarm
