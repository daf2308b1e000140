#pragma once

#include "runtime/collision/Slide.h"
#include "runtime/host/Explanation.h"

namespace jibarm {

class Archive;

/// Finds the eye's way back into sight of the subject, around whatever has come between them.
class Chase
{
public:
    /// What hides the anchor, if anything. Call it on every tick.
    std::optional<Hit> look(Probe &probe, const Vec3 &eye, const Vec3 &anchor);
    /// Sets out, or goes on, around what look() found.
    void pursue(Probe &probe, const Hit &hit, const Vec3 &eye, const Vec3 &anchor, double radius);

    double hiddenTime() const { return m_hidden; }
    bool isOn() const { return m_timeLeft > 0; }
    const Vec3 &goal() const { return m_goal; }
    /// The eye's velocity after `dt`, behind a subject with this speed.
    Vec3 steer(const Vec3 &eye, const Vec3 &velocity, double subjectSpeed, double dt) const;

    void carry(const Displacement &displacement);
    void keep(Archive &archive);

private:
    double m_hidden = 0;
    double m_timeLeft = 0;
    /// The last clear line of sight.
    Vec3 m_seenFrom{};
    Vec3 m_seenAt{};
    bool m_knowsCorner = false;
    std::optional<Vec3> m_corner; ///< Beside the edge that cut that line, until the eye is past it.
    Vec3 m_goal{};
    bool m_stopsAtGoal = false;
};

} // namespace jibarm
