#pragma once

#include "playtest/Playtest.h"

#include <functional>

namespace jibarm {

/// The shortest step, which bounds the number of frames.
inline constexpr double shortestStep = 1e-5;

/// Plays the take to its end with these steps, used in a cycle, and calls back at frame 0 and after every step.
/// The steps must add up to at least shortestStep.
void simulate(Playtest &playtest, const std::vector<double> &steps, const std::function<void()> &onFrame);
/// A recording's frame times, and 60 fps for any other take.
std::vector<double> ownSteps(const Take &take);

inline constexpr const char *traceHeader = "t,x,y,z,pitch,yaw,roll,fov,near,subjectX,subjectY,subjectZ,mode";
std::string traceRow(const Playtest &playtest);

} // namespace jibarm
