#pragma once

#include "runtime/modes/ModeState.h"
#include "runtime/settings/CameraSet.h"

namespace jibarm {

/// Tries a sequence's shots in the level before they are taken.
class Scout
{
public:
    /// All must outlive it. `roles` is the frame's.
    Scout(const CameraSet &set, const ModeFrame &frame, Roles &roles) : m_set(set), m_frame(frame), m_roles(roles) {}

    /// Sets the roles' side for the whole sequence.
    void takeSide(const Sequence &sequence, LineSide wanted);
    /// The first mode that works, or else the one that comes nearest.
    int modeFor(const SequenceShot &shot, const Sequence &sequence) const;
    /// What the mode would show at this time in it, with nothing in the way.
    Shot preview(int mode, double modeTime) const;
    /// Where its eye would be in the level.
    Vec3 standOf(int mode, double modeTime) const;
    /// Whether the level stands between the last view and this point.
    bool isCutOff(const Vec3 &point) const;

private:
    struct Choice
    {
        size_t rank = 0;
        double merit = 0; ///< 1 when it works.
    };

    Choice choose(const SequenceShot &shot, const Sequence &sequence) const;
    double meritOf(int mode, const SequenceShot &shot, const Sequence &sequence) const;
    /// The share of the way from the body's head to the eye that is open; 1 only when the eye has room too.
    double sightOf(const SubjectBody &body, const SubjectBody *partner, const View &view) const;

    const CameraSet &m_set;
    const ModeFrame &m_frame;
    Roles &m_roles;
};

} // namespace jibarm
