#pragma once

#include "runtime/math/Vector.h"

namespace jibarm {

/// Summed steps fall a hair short of the whole time, which must not cost a frame.
inline constexpr double timeSlack = 1e-9;

inline bool hasElapsed(double elapsed, double time)
{
    return elapsed >= time - timeSlack;
}

/// How much of `time` has passed, from 0 to 1. No time at all has passed whole.
inline double rampFraction(double elapsed, double time)
{
    return hasElapsed(elapsed, time) ? 1 : saturate(elapsed / time);
}

} // namespace jibarm
