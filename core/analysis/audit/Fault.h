#pragma once

#include "playtest/Playtest.h"
#include "runtime/settings/AuditSettings.h"

namespace jibarm {

/// What is audited.
struct AuditScene
{
    std::shared_ptr<const CameraSet> cameras;
    Scenery scenery;
    AuditSettings settings;
    double aspect = referenceAspect;
    /// Objects to pass through as if they were marked so, while a cure is tried.
    std::shared_ptr<const std::vector<std::string>> ignored;
    int sequence = -1; ///< The one to stage, in place of trying the modes.

    /// Null when the modes are tried.
    const Sequence *staged() const { return sequence < 0 ? nullptr : &cameras->sequences[sequence]; }
};

inline constexpr std::array faultKinds{FaultKind::Clip, FaultKind::Offscreen, FaultKind::Collapsed, FaultKind::Occluded,
                                       FaultKind::Pop};

constexpr const char *faultName(FaultKind kind)
{
    return faultNames[size_t(kind)];
}

/// One thing that is tried at a spot: standing or running, with one aim.
struct Trial
{
    int variant = -1; ///< Among the settings' variants; -1 leaves the parameters alone.
    int forced = -1;  ///< The mode that is forced; -1 leaves that to the graph and the zones.
    double pitch = 0;
    double yaw = 0;
    std::optional<double> heading; ///< The way that the character runs; none stands still.
};

/// How sure a player is to notice a fault.
enum class FaultGrade {
    Ordinary, ///< A step leads out of it, as out of any corner. It counts only as the rim of a place.
    Slight,   ///< It is just past a threshold, or comes and goes with a few degrees of aim.
    Firm,
};

/// The worst frame of one kind and one mode at one spot.
struct Fault
{
    std::uint32_t spot = 0;
    FaultKind kind = FaultKind::Clip;
    int mode = 0;
    Trial trial;
    double time = 0;
    Vec3 position{}; ///< The subject's.
    std::optional<ObjectId> object;
    Vec3 point{}; ///< Where the trouble lies, which gathers faults into places.
    /// For a clip, 1 when the eye is behind the object and 0 when the near plane cuts it. For a collapse, how near the
    /// eye is to the subject. For an occlusion, the seconds that it lasts on the move. For a pop, its length.
    double amount = 0;
    double severity = 0; ///< From 0 to 1.
    FaultGrade grade = FaultGrade::Firm;
    int place = -1; ///< Among a report's findings; -1 is none.
    int role = -1;  ///< Whose head a sequence's shot does not show.
};

/// What gave a shot of a sequence its picture.
enum class Served { First, Alternative, PulledIn };

/// A staging is a spot and a heading at which a sequence's actors have room.
struct Stagings
{
    size_t tried = 0;
    size_t worked = 0;
    std::array<size_t, 3> shots{}; ///< By Served.
    size_t blends = 0;
    size_t cutBlends = 0; ///< Those that became cuts, as the level was in the way.

    double share() const { return tried > 0 ? double(worked) / double(tried) : 0; }
    void add(const Stagings &other)
    {
        tried += other.tried;
        worked += other.worked;
        for (size_t how = 0; how < shots.size(); ++how)
            shots[how] += other.shots[how];
        blends += other.blends;
        cutBlends += other.cutBlends;
    }
};

/// What trying some of the spots has found.
struct FaultTally
{
    std::vector<Fault> faults;
    std::vector<std::uint64_t> views; ///< How many were tried, for each mode.
    Stagings stagings;

    void add(const FaultTally &other)
    {
        stagings.add(other.stagings);
        faults.insert(faults.end(), other.faults.begin(), other.faults.end());
        views.resize(std::max(views.size(), other.views.size()));
        for (size_t mode = 0; mode < other.views.size(); ++mode)
            views[mode] += other.views[mode];
    }
};

} // namespace jibarm
