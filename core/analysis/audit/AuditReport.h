#pragma once

#include "analysis/audit/Fault.h"
#include "analysis/audit/WalkableArea.h"
#include "analysis/checks/Coverage.h"

namespace jibarm {

/// A place: the faults of one kind and mode that lie together.
struct Finding
{
    Fault worst;
    std::vector<std::uint32_t> spots;
    Vec3 min{}; ///< Around the subject's positions in all of its faults.
    Vec3 max{};
    double area = 0; ///< Square meters of floor.
    double score = 0;
    bool isKnown = false; ///< The baseline has it.
};

/// A band of heights in which no spot lies above another.
struct AuditFloor
{
    double lowest = 0;
    double highest = 0;
};

struct AuditReport
{
    AuditScene scene;
    WalkableArea area;
    std::vector<AuditFloor> floors;   ///< From the bottom up.
    std::vector<std::uint64_t> views; ///< For each mode.
    std::vector<Fault> faults;
    std::vector<Finding> findings; ///< The gravest kind first, and within a kind by falling score.
    std::optional<size_t> mended;  ///< With a baseline, how many of its places are gone.
    double baselineArea = 0;       ///< Square meters.

    std::uint64_t samples() const;
    size_t floorOf(std::uint32_t spot) const;
    size_t count(FaultKind kind) const;
    size_t countNew(FaultKind kind) const;
    /// How many new places may pass; none is any number. With a baseline, a kind with no budget allows none.
    std::optional<size_t> budget(FaultKind kind) const;
    bool isOverBudget(FaultKind kind) const { return countNew(kind) > budget(kind).value_or(SIZE_MAX); }
    /// What makes it incomplete. No budget or baseline excuses these.
    std::vector<Shortfall> shortfalls() const;
    bool passes() const;

    const std::string &modeOf(const Finding &finding) const { return scene.cameras->modes[finding.worst.mode].id; }
    /// Empty when no object is to blame.
    std::string objectOf(const Finding &finding) const;
    /// It shows the finding's worst fault at that fault's time, when it is played at 60 frames a second.
    Take takeOf(const Finding &finding) const;
};

/// Those that are known before any spot is tried.
std::vector<Shortfall> shortfallsOfWalk(const AuditScene &scene, const WalkableArea &area);

/// Gathers the faults into places, and ranks those. The order of the faults makes no difference.
AuditReport makeAuditReport(AuditScene scene, WalkableArea area, FaultTally tally);

} // namespace jibarm
