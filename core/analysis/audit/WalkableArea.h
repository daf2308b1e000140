#pragma once

#include "analysis/audit/AuditProgress.h"
#include "runtime/settings/AuditSettings.h"
#include "world/Level.h"

namespace jibarm {

/// A place where the character has stood, in one square of a grid. A square holds one for each floor.
struct Footing
{
    Vec3 feet{};
    int x = 0; ///< The square's middle is at this many times WalkableArea::square.
    int y = 0;
    std::uint32_t spot = 0; ///< The one that is tried on its behalf.
    bool crouched = false;  ///< There is no room to stand.
};

struct WalkableArea
{
    double square = 100; ///< The side of the search's squares, which are small enough to find every doorway.
    int squaresPerSpot = 1;
    std::vector<Footing> footings;
    std::vector<std::uint32_t> spots; ///< The footings to try, nearest to the spawn first.
    bool complete = true;             ///< False when the search stopped at the largest area that it may cover.

    const Footing &spot(size_t index) const { return footings[spots[index]]; }
    /// Its column and row among the spots.
    glm::ivec2 blockOf(const Footing &footing) const;
    double squareMeters(size_t footingCount) const { return double(footingCount) * square * square / 1e4; }
};

/// Walks the preview character from the spawn in every direction: up steps and slopes, through low passages, and off
/// ledges. It is empty when there is no floor under the spawn. With no level, it is one spot at the origin.
WalkableArea findWalkableArea(const std::shared_ptr<const Level> &level, const CharacterSettings &character,
                              const AuditSettings &settings, AuditProgress &progress);

inline constexpr double strideTime = 0.04;

/// The capsule's half-height there.
double halfHeightAt(const Footing &footing, const CharacterSettings &character);

/// The character's feet after each `strideTime` of running from a footing, which is the first. It ends early at an
/// obstacle or a brink.
std::vector<Vec3> runFrom(const Footing &footing, double yaw, double distance, const Level &level,
                          const CharacterSettings &character);

} // namespace jibarm
