#pragma once

#include "editor/render/Mesh.h"
#include "world/LevelMesh.h"

namespace jibarm {

/// The objects of a level that are drawn, in colors that are easy to read.
Mesh meshOf(const LevelMesh &level);

} // namespace jibarm
