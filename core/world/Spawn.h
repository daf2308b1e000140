#pragma once

#include "runtime/settings/CharacterSettings.h"
#include "world/collision/TriangleTree.h"

namespace jibarm {

/// All that the choice of a spawn asks of a character.
struct Walker
{
    explicit Walker(const CharacterSettings &character)
        : radius(character.radius), halfHeight(character.halfHeight), stepHeight(character.stepHeight),
          slopeLimit(character.slopeLimit)
    {}

    double radius;
    double halfHeight;
    double stepHeight;
    double slopeLimit;
};

/// A point on a roomy floor among the level's walls. A level with no floor gives the middle of its top.
Vec3 findSpawn(const TriangleTree &tree, const Walker &character);

} // namespace jibarm
