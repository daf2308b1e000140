#pragma once

#include "analysis/audit/Fault.h"
#include "analysis/audit/WalkableArea.h"
#include "analysis/checks/Coverage.h"

namespace jibarm {

/// A change to the level's settings that has been replayed at a place, and helps there without harm nearby.
struct Cure
{
    std::vector<std::string> ignored; ///< Objects to let the camera through; or else
    Zone zone;                        ///< one that adjusts or blocks.
    double area = 0;                  ///< What is left of the place.
    double severity = 0;              ///< The worst that is left there.
    double checkedArea = 0;           ///< Around it.
};

/// A place: the faults of one kind that lie together.
struct Finding
{
    Fault worst;
    std::vector<std::uint32_t> spots;
    std::vector<int> modes; ///< From the worst down.
    std::vector<ObjectId> objects;
    Vec3 min{}; ///< Around the subject's positions in all of its faults.
    Vec3 max{};
    double area = 0; ///< Square meters of floor.
    double score = 0;
    bool isKnown = false;                   ///< With a baseline: it is not new, nor clearly worse.
    bool isWorse = false;                   ///< It has outgrown a place of the baseline, or an accepted one.
    std::optional<size_t> accepted;         ///< Among the settings' accepted places.
    std::optional<std::vector<Cure>> cures; ///< None until they have been looked for.
    std::string picture;                    ///< A JPEG in Base64, if one was drawn.

    bool counts() const { return !isKnown && !accepted; }
};

/// The findings beyond these get no picture.
inline constexpr size_t mostPicturedPlaces = 200;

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
    std::vector<std::uint32_t> squares; ///< How many each spot stands for.
    std::vector<Finding> findings;      ///< Clips, then views that face away, then the rest by falling score.
    std::optional<size_t> mended;       ///< With a baseline, how many of its places are gone.
    size_t remaining = 0;               ///< How many of them are still there.
    double baselineArea = 0;            ///< Square meters.
    Stagings stagings;                  ///< Of the scene's sequence.

    std::uint64_t samples() const;
    size_t floorOf(std::uint32_t spot) const;
    double areaOf(std::span<const std::uint32_t> spots) const;
    size_t count(FaultKind kind) const;
    size_t countNew(FaultKind kind) const;
    /// How many new places may pass; none is any number. With a baseline, a kind with no budget allows none.
    std::optional<size_t> budget(FaultKind kind) const;
    bool isOverBudget(FaultKind kind) const { return countNew(kind) > budget(kind).value_or(SIZE_MAX); }
    /// What makes it incomplete. No budget or baseline excuses these.
    std::vector<Shortfall> shortfalls() const;
    bool passes() const;

    const std::string &modeOf(const Finding &finding) const { return scene.cameras->modes[finding.worst.mode].id; }
    std::vector<std::string> modesOf(const Finding &finding) const;
    std::vector<std::string> objectsOf(const Finding &finding) const;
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
