#pragma once

#include "analysis/audit/ClipCheck.h"
#include "analysis/audit/SequenceTake.h"

#include <map>

namespace jibarm {

/// Stages the scene's sequence and judges what the camera shows. It shares no test of sight with the camera's own
/// choice of shots. It never changes, so threads may share it.
class SequenceJudge
{
public:
    SequenceJudge(const AuditScene &scene, const WalkableArea &area, const ClipCheck &clips);

    /// Whether all who are in a sequenceTake() stand on walkable floor, clear of the level and in sight of each other.
    bool hasRoom(const Footing &footing, const Take &take) const;
    /// Plays it at every heading that has room, and keeps one fault of each kind.
    void trySpot(std::uint32_t spot, FaultTally &tally) const;

private:
    bool isWalkable(const Vec3 &feet) const;
    /// The first fault of each kind.
    std::vector<Fault> play(Take take, FaultTally &tally) const;
    /// `fault` has all but what is wrong. None when the role's head shows.
    std::optional<Fault> faultOfHead(const Playtest &playtest, const Ref &role, Fault fault) const;

    const AuditScene &m_scene;
    const WalkableArea &m_area;
    const ClipCheck &m_clips;
    std::multimap<std::pair<int, int>, double> m_floorHeights; ///< By square.
    std::vector<ObjectId> m_undrawn;
};

} // namespace jibarm
