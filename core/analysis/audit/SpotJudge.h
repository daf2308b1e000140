#pragma once

#include "analysis/audit/ClipCheck.h"
#include "analysis/audit/TrialTake.h"

namespace jibarm {

/// Plays the trials of one spot, and keeps the worst fault of each kind and mode.
class SpotJudge
{
public:
    SpotJudge(const AuditScene &scene, const ClipCheck &clips, const Footing &footing, std::uint32_t spot);

    /// The mode on top here when none is forced.
    int naturalMode(int variant) const;
    /// Stands at every yaw and pitch, and runs in four directions. `setup` gives the variant and what is forced, which
    /// must put `mode` on top. The runs look to the left or to the right.
    void tryMode(int mode, const Trial &setup, bool looksLeft);

    const FaultTally &tally() const { return m_tally; }
    /// The farthest that the eye has been from the spot.
    double reach() const { return m_reach; }

private:
    Playtest begin(const Trial &trial, std::span<const Vec3> path) const;
    void stand(const Mode &mode, Trial trial);
    void run(const Trial &trial, std::span<const Vec3> path);
    void findPop(const Trial &trial, std::span<const Vec3> path);
    /// Counts the view, and notes a clip or a subject that is off the screen.
    void look(const Playtest &playtest, const Trial &trial);
    Fault faultAt(const Playtest &playtest, const Trial &trial, FaultKind kind) const;
    std::optional<Fault> collapseAt(const Playtest &playtest, const Trial &trial) const;
    std::optional<Fault> occlusionAt(const Playtest &playtest, const Trial &trial) const;
    bool isProp(const std::optional<ObjectId> &object) const;
    void note(const Fault &fault);

    const AuditScene &m_scene;
    const ClipCheck &m_clips;
    Footing m_footing;
    std::uint32_t m_spot;
    std::vector<std::vector<Vec3>> m_paths; ///< For each direction, once a mode has needed them.
    FaultTally m_tally;
    double m_reach = 0;
};

} // namespace jibarm
