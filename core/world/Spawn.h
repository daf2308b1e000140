#pragma once

#include "runtime/settings/CharacterSettings.h"
#include "world/collision/TriangleTree.h"

namespace jibarm {

/// A point on a roomy floor among the level's walls. A level with no floor gives the middle of its top.
Vec3 findSpawn(const TriangleTree &tree, const CharacterSettings &character);

} // namespace jibarm
