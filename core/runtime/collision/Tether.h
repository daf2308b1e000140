#pragma once

#include "runtime/math/Vector.h"

#include <cstdint>

namespace jibarm {

class Archive;

/// What a shot that follows a subject asks of the solver.
struct Tether
{
    /// How much of the solver's move the shot takes. Placed cameras, first person and a `maxHidden` of 0 take none.
    double weight = 0;
    Vec3 aside{};    ///< From the shot's eye to the one that the solver carries, where the shot is a blend with others.
    double kept = 1; ///< The share of the arm that the modes' feelers and sweeps want.
    double maxHidden = 0;
    double grace = 0;
    double reportBelow = 0;
    double turns = 0; ///< How much the view turns to keep `framed` at its place on the screen.
    Vec3 framed{};
    double showsSubject = 0; ///< How much that turn must also leave the subject in the picture.
    int target = 0;          ///< Whose subject it follows.

    void keep(Archive &archive);
};

/// The solver's fixed clock, over one update. Every second tick is a beat, on which the arm's length is chosen.
class Ticks
{
public:
    static constexpr double step = 1.0 / 60;

    Ticks() = default;
    /// `phase` is the time since the last beat.
    Ticks(double phase, double dt) : m_phase(phase), m_dt(dt) {}

    double dt() const { return m_dt; }
    /// Ticks are numbered from the last beat. Those of this update are after first(), up to last().
    std::int64_t first() const { return indexAt(m_phase); }
    std::int64_t last() const { return indexAt(m_phase + m_dt); }
    /// How far through the update a tick falls.
    double fractionOf(std::int64_t tick) const
    {
        const double left = m_phase + m_dt - double(tick) * step;
        return left < slack ? 1 : 1 - left / m_dt;
    }
    std::int64_t lastBeat() const { return last() / 2 * 2; }
    bool hasBeat() const { return lastBeat() > 0; }
    double sinceTick() const { return std::max(0.0, m_phase + m_dt - double(last()) * step); }
    double nextPhase() const { return m_phase + m_dt - double(lastBeat()) * step; }

    /// Summed steps miss a tick by a hair.
    static constexpr double slack = 1e-7;

private:
    static std::int64_t indexAt(double time) { return std::max<std::int64_t>(0, std::int64_t((time + slack) / step)); }

    double m_phase = 0;
    double m_dt = 0;
};

} // namespace jibarm
