#pragma once

#include "analysis/audit/AuditMemory.h"

namespace jibarm {

/// One of several runs that share the spots between them.
struct AuditShard
{
    static constexpr int most = 10'000;

    int number = 1; ///< From 1.
    int count = 1;

    bool holds(size_t spot) const { return int(spot % size_t(count)) == number - 1; }
};

/// Tries each mode at the spots where the game would use it, or else stages the scene's sequence at each. The faults
/// are in no particular order, but are the same for any number of threads; 0 uses every core. After a cancel they are
/// only some.
FaultTally trySpots(const AuditScene &scene, const WalkableArea &area, AuditProgress &progress, int threads = 0,
                    const AuditShard &shard = {});
/// The same for some spots. It plays only the trials that `memory`, which must be of this area, has no result for.
FaultTally trySpots(const AuditScene &scene, const WalkableArea &area, std::span<const std::uint32_t> spots,
                    AuditMemory &memory, AuditProgress &progress, int threads = 0);
/// Those of the shard.
std::vector<std::uint32_t> spotsOf(const WalkableArea &area, const AuditShard &shard = {});

/// Why a mode that the audit never saw was left out; empty when the settings ask for that.
std::string whyNotTried(const AuditScene &scene, int mode);

} // namespace jibarm
