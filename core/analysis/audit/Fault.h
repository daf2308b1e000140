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
};

/// The gravest first.
enum class FaultKind { Clip, Offscreen, Collapsed, Occluded, Pop };
inline constexpr std::array faultKinds{FaultKind::Clip, FaultKind::Offscreen, FaultKind::Collapsed, FaultKind::Occluded,
                                       FaultKind::Pop};

constexpr const char *faultName(FaultKind kind)
{
    return std::array{"clip", "offscreen", "collapsed", "occluded", "pop"}[size_t(kind)];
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
};

/// What trying some of the spots has found.
struct FaultTally
{
    std::vector<Fault> faults;
    std::vector<std::uint64_t> views; ///< How many were tried, for each mode.

    void add(const FaultTally &other)
    {
        faults.insert(faults.end(), other.faults.begin(), other.faults.end());
        views.resize(std::max(views.size(), other.views.size()));
        for (size_t mode = 0; mode < other.views.size(); ++mode)
            views[mode] += other.views[mode];
    }
};

} // namespace jibarm
