#pragma once

#include "analysis/metrics/FrameSample.h"

// A view's motion over spans of time. Measuring over a fixed span, rather than over one step, gives the same figure at
// any frame rate.

namespace jibarm {

/// Seconds over which rates are taken.
inline constexpr double rateWindow = 0.1;

enum class TravelOf {
    All,
    Player, ///< The player's own turning, and the swing of the arm that goes with it.
    Camera, ///< The rest, without shakes.
};

/// How the view changed between two times, cuts aside. It is linear within a step, and at rest outside the frames.
ViewChange travelBetween(FrameSamples frames, double from, double to, TravelOf what);
/// Whether a step that overlaps this span is a cut, or is hidden by a fade.
bool cutsWithin(FrameSamples frames, double from, double to);
/// The first frame at or after this time, or the last. There must be one.
size_t frameIndexAt(FrameSamples frames, double t);

/// The change a second, over the `rateWindow` that ends at this frame.
ViewChange rateAt(FrameSamples frames, size_t frame, TravelOf what);
/// From the rates of the last two windows; zero when they hold a cut or the start.
Vec3 accelerationAt(FrameSamples frames, size_t frame, TravelOf what);

} // namespace jibarm
