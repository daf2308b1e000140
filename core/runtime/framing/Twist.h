#pragma once

#include "runtime/host/Subject.h"

namespace jibarm {

class Archive;

/// A level view that looks at something passing right above or below it must spin half a turn in an instant. This
/// spreads that spin out, about the line to that thing, which therefore keeps its place on the screen.
class Twist
{
public:
    /// `way` leads to what `level` looks at. It starts from the `arm`, whose turns are the player's own if it `orbits`.
    Rotation update(const Rotation &level, const Vec3 &way, const Rotation &arm, bool orbits, double dt);
    void carry(const Displacement &displacement);
    void keep(Archive &archive);

private:
    std::optional<Rotation> m_level;
    Rotation m_arm;
    double m_angle = 0;
    double m_rate = 0;
};

} // namespace jibarm
