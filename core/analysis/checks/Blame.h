#pragma once

#include "analysis/checks/AcceptedTrace.h"
#include "analysis/metrics/FrameSample.h"

// What is most to blame for a budget that was exceeded, in words. The playtest only supplies names.

namespace jibarm {

/// Empty before the camera is ready.
std::string topModeOf(const Playtest &playtest, const FrameSample &frame);

/// For the rate of turn or zoom at this frame, or for Move its acceleration, which points along `direction`.
std::string blameRate(const Playtest &playtest, FrameSamples frames, size_t frame, ViewChannel channel,
                      const Vec3 &direction);
/// For the difference between two plays of one moment.
std::string blameDifference(const Playtest &playtest, const FrameSample &one, FrameSample other);
/// A trace holds no causes, so this tells how the view has departed from it, and what acts on the view now.
std::string blameDeparture(const Playtest &playtest, const TracePoint &accepted, const FrameSample &frame);

} // namespace jibarm
