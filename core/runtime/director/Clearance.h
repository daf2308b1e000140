#pragma once

#include "runtime/collision/Solver.h"
#include "runtime/modes/Rig.h"

namespace jibarm {

/// Keeps the final view out of the level: the solver before the modifiers, and the guard after them.
class Clearance
{
public:
    struct Frame
    {
        Probe &probe;
        double screenAspect = referenceAspect;
        double dt = 0;
        bool isOn = true;
        Explanation *explanation = nullptr;
    };

    Ticks ticksIn(double dt) const { return {m_phase, dt}; }
    /// The target whose view the solver carries, or -1.
    int solved() const { return m_solved; }
    /// The solver has made sure that the eye which it gave sees the anchor.
    bool sees() const { return m_solved >= 0 && m_sees; }
    void carry(const Displacement &displacement) { m_solver.carry(displacement); }

    /// The probe is for the subject that the shot follows. True when the eye had to jump.
    bool solve(Shot &shot, const Frame &frame, Cut cut);
    /// Modifiers come after the solver, so what they did to the lens in one update stands in for the next.
    void expectLens(double nearRadius) { m_lensRadius = nearRadius; }
    /// `solvedEye` is where solve() left the shot. True when the view is cramped.
    bool guard(Shot &shot, std::optional<View> &steady, const Vec3 &solvedEye, const Frame &frame);

    void keep(Archive &archive);

private:
    Solver m_solver;
    double m_phase = 0;
    int m_solved = -1;
    double m_lensRadius = 0;
    bool m_sees = false;
};

} // namespace jibarm
