#pragma once

#include "runtime/collision/Chase.h"
#include "runtime/collision/Tether.h"
#include "runtime/view/View.h"

namespace jibarm {

/// Carries the eye among walls as a sphere that travels from where it was, so that the view does not jump. It gives
/// up sight of the subject for a moment rather than jump, and then follows it around the corner.
class Solver
{
public:
    struct Frame
    {
        const Tether &tether;
        const View &view; ///< With nothing in the way.
        double radius;    ///< Of a sphere that holds the near pyramid.
        Probe &probe;
        Ticks ticks;
    };

    struct Result
    {
        Vec3 eye{};
        Vec3 anchor{};
        double kept = 1;
        bool cut = false;
        bool sees = false; ///< It has made sure that this very eye sees the anchor.
        std::optional<SolverTrace> trace;
    };

    Result update(const Frame &frame);
    /// The next update begins at rest on its goal.
    void reset() { m_hasBegun = false; }
    /// Moves all that it remembers, with a platform or through a portal.
    void carry(const Displacement &displacement);
    /// After a carry to somewhere else: if the eye cannot see the subject there, it begins afresh.
    void distrust() { m_isDistrusted = true; }
    /// The guard has had to move the eye.
    void moveTo(const Vec3 &eye);

    void keep(Archive &archive);

private:
    /// What the modes want at one moment.
    struct Wish
    {
        Vec3 anchor{};
        Axes axes;
        Vec3 arm{}; ///< From the anchor, in the view's frame.
        Vec3 center{};

        Vec3 eye() const { return anchor + axes.toWorld(arm); }
        void keep(Archive &archive);
    };

    /// From one wish to another.
    struct Change
    {
        Vec3 anchor{};
        Vec3 turn{};
        Vec3 arm{};
        Vec3 center{};

        static Change between(const Wish &from, const Wish &to);
        Change plus(const Change &other, double scale) const;
        Wish after(const Wish &wish) const;
        void keep(Archive &archive);
    };

    /// Where the eye is, both in the world and from the arm that is wanted.
    struct Body
    {
        Vec3 eye{};
        Vec3 velocity{};
        double share = 1;
        double shareSpeed = 0;
        Vec3 offset{}; ///< Across the arm, in the view's frame.
        Vec3 offsetSpeed{};

        Vec3 eyeOn(const Wish &wish) const { return wish.anchor + wish.axes.toWorld(wish.arm * share + offset); }
        void measureFrom(const Wish &wish);
        void keep(Archive &archive);
    };

    void begin(const Frame &frame, const Wish &wish);
    /// These two return true when the eye had to jump.
    bool playTicks(const Frame &frame, const Wish &wish);
    bool tick(const Frame &frame, const Wish &wish, bool isBeat);
    std::optional<Hit> move(Body &body, const Frame &frame, const Wish &wish, double dt) const;
    void spring(Body &body, const Wish &wish, double dt) const;
    double openShare(const Frame &frame, const Wish &wish);
    void chooseGoal(const Frame &frame, const Wish &wish);

    bool m_hasBegun = false;
    bool m_isDistrusted = false;
    Wish m_lastFrame;
    Change m_lastChange;
    double m_lastStep = 0;
    Wish m_lastTick;
    Vec3 m_subjectVelocity{};
    Vec3 m_turnRate{};

    Body m_body;
    std::array<double, 6> m_recentShares{}; ///< How much of the arm was open on each of the last beats.
    double m_goal = 1;
    double m_blocked = 0; ///< How long something has been in the arm's way.
    double m_contact = 0; ///< How much longer the eye counts as touching something.
    Chase m_chase;
    std::optional<SolverTrace> m_trace;
};

} // namespace jibarm
