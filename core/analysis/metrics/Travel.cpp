#include "analysis/metrics/Travel.h"

namespace jibarm {

namespace {

ViewChange travelOf(const FrameSample &frame, TravelOf what)
{
    return what == TravelOf::All      ? frame.travel
           : what == TravelOf::Player ? frame.playerTravel
                                      : frame.travel - frame.playerTravel - frame.shakeTravel;
}

size_t firstAfter(FrameSamples frames, double t)
{
    return std::partition_point(frames.begin(), frames.end(),
                                [&](const FrameSample &frame) { return hasElapsed(t, frame.t); }) -
           frames.begin();
}

ViewChange travelAt(FrameSamples frames, double t, TravelOf what)
{
    const size_t next = firstAfter(frames, t);
    if (next == 0 || next == frames.size())
        return travelOf(next == 0 ? frames.front() : frames.back(), what);
    const FrameSample &from = frames[next - 1];
    return lerp(travelOf(from, what), travelOf(frames[next], what), saturate((t - from.t) / (frames[next].t - from.t)));
}

} // namespace

ViewChange travelBetween(FrameSamples frames, double from, double to, TravelOf what)
{
    return frames.empty() ? ViewChange() : travelAt(frames, to, what) - travelAt(frames, from, what);
}

size_t frameIndexAt(FrameSamples frames, double t)
{
    return std::partition_point(frames.begin(), frames.end() - 1,
                                [&](const FrameSample &frame) { return !hasElapsed(frame.t, t); }) -
           frames.begin();
}

bool cutsWithin(FrameSamples frames, double from, double to)
{
    for (size_t i = firstAfter(frames, from); i < frames.size() && (i == 0 || !hasElapsed(frames[i - 1].t, to)); ++i) {
        if (frames[i].cut || frames[i].fadedOut)
            return true;
    }
    return false;
}

ViewChange rateAt(FrameSamples frames, size_t frame, TravelOf what)
{
    const double t = frames[frame].t;
    return travelBetween(frames, t - rateWindow, t, what) * (1 / rateWindow);
}

Vec3 accelerationAt(FrameSamples frames, size_t frame, TravelOf what)
{
    const double t = frames[frame].t;
    if (cutsWithin(frames, t - 2 * rateWindow, t))
        return {};
    const Vec3 earlier = travelBetween(frames, t - 2 * rateWindow, t - rateWindow, what).move / rateWindow;
    return (rateAt(frames, frame, what).move - earlier) / rateWindow;
}

} // namespace jibarm
