#include "analysis/metrics/Pops.h"

#include "analysis/metrics/Travel.h"

namespace jibarm {

namespace {

/// The change in a window, which is the middle one, and in three on each side.
using Windows = std::array<ViewChange, 7>;
constexpr int middle = 3;

Windows windowsAround(FrameSamples frames, double start, double length, TravelOf what)
{
    Windows windows;
    for (int i = 0; i < int(windows.size()); ++i)
        windows[i] = travelBetween(frames, start + (i - middle) * length, start + (i - middle + 1) * length, what);
    return windows;
}

/// The most that a motion would reach in the next window, if it went on growing as it has. Growth must show twice
/// running, or one pop would excuse its neighbor.
Vec3 continued(const Vec3 &nearest, const Vec3 &second, const Vec3 &third)
{
    const Vec3 growth = nearest - second;
    const double size = glm::length(growth);
    const double earlier = size > 0 ? glm::dot(second - third, growth) / size : 0;
    return earlier > 0 ? nearest + growth * (2 * std::min(1.0, 4 * earlier / size)) : nearest;
}

/// How far the middle window's change lies outside all that its neighbors allow.
Vec3 jumpIn(const Windows &windows, ViewChannel channel)
{
    const auto at = [&](int offset) { return windows[middle + offset][channel]; };
    // A change of speed within the window gives something between the speeds before and after.
    const Vec3 span = at(1) - at(-1);
    const double square = glm::dot(span, span);
    const Vec3 off = at(0) - at(-1) - span * (square > 0 ? saturate(glm::dot(at(0) - at(-1), span) / square) : 0);
    double size = glm::length(off);
    if (size <= 0)
        return {};
    const Vec3 direction = off / size;
    for (const int side : {-1, 1})
        size = std::min(size, glm::dot(at(0) - continued(at(side), at(2 * side), at(3 * side)), direction));
    return direction * std::max(0.0, size);
}

struct Candidate
{
    size_t first = 0; ///< The window begins with the step into this frame.
    double end = 0;
    std::array<double, viewChannels.size()> sizes{};
    double score = 0; ///< In thresholds.
    ViewChannel channel = ViewChannel::Move;
    Vec3 direction{};
};

std::optional<Candidate> judgeWindow(FrameSamples frames, size_t first, const PopThresholds &least)
{
    const double start = frames[first - 1].t;
    const double length = std::max(popWindow, frames[first].t - start);
    if (!hasElapsed(frames.back().t, start + length + popLookahead - popWindow) ||
        cutsWithin(frames, start, start + length))
        return std::nullopt;

    Candidate candidate{first, start + length};
    const Windows own = windowsAround(frames, start, length, TravelOf::Camera);
    for (const ViewChannel channel : viewChannels) {
        // A hitch can hold a whole landing, which its neighbors cannot account for, so more must happen in one.
        const double threshold =
            std::max(1e-6, channel == ViewChannel::Move ? least.distance : least.angle) * length / popWindow;
        const Vec3 jump = jumpIn(own, channel);
        if (glm::length(jump) < threshold)
            continue;
        const auto jumpOf = [&](TravelOf what) {
            return glm::length(jumpIn(windowsAround(frames, start, length, what), channel));
        };
        // It must show in the real view, and stand out from any jerk that the player makes at the same moment.
        const double size = std::min(jumpOf(TravelOf::All), glm::length(jump) - jumpOf(TravelOf::Player));
        if (size < threshold)
            continue;
        candidate.sizes[size_t(channel)] = size;
        if (size / threshold > candidate.score) {
            candidate.score = size / threshold;
            candidate.channel = channel;
            candidate.direction = glm::normalize(jump);
        }
    }
    return candidate.score > 0 ? std::optional(candidate) : std::nullopt;
}

Pop popOf(FrameSamples frames, const Candidate &candidate)
{
    const auto along = [&](const ViewChange &change) {
        return glm::dot(change[candidate.channel], candidate.direction);
    };
    const auto stepOf = [&](size_t frame) { return frames[frame].t - frames[frame - 1].t; };

    // Steady motion, such as the subject's, is not to blame however large it is.
    const size_t calm = candidate.first - 1;
    const std::vector<MovePart> usual = calm > 0 && stepOf(calm) > 0 && !frames[calm].cut
                                            ? explainMove(frames[calm - 1], frames[calm])
                                            : std::vector<MovePart>();
    Pop pop{candidate.first, frames[candidate.first].t, candidate.sizes[0], candidate.sizes[1], candidate.sizes[2]};
    double worst = -HUGE_VAL;
    for (size_t frame = candidate.first; frame <= frameIndexAt(frames, candidate.end); ++frame) {
        for (const MovePart &part : explainMove(frames[frame - 1], frames[frame])) {
            double excess = along(part.change);
            for (const MovePart &earlier : usual)
                excess -= earlier.name == part.name ? along(earlier.change) * stepOf(frame) / stepOf(calm) : 0;
            if (excess > worst && !part.isPlayers() && part.source != MoveSource::Shake) {
                worst = excess;
                pop.frame = frame;
                pop.t = frames[frame].t;
                pop.cause = part;
            }
        }
    }
    return pop;
}

} // namespace

std::vector<Pop> findPops(FrameSamples frames, const PopThresholds &least)
{
    // Every window that holds a jump finds it, so of those that overlap only the strongest is kept.
    std::vector<Candidate> kept;
    for (size_t first = 1; first < frames.size(); ++first) {
        const std::optional<Candidate> candidate = judgeWindow(frames, first, least);
        if (!candidate)
            continue;
        if (kept.empty() || hasElapsed(frames[first - 1].t, kept.back().end))
            kept.push_back(*candidate);
        else if (candidate->score > kept.back().score * (1 + 1e-6))
            kept.back() = *candidate;
    }
    std::vector<Pop> pops;
    pops.reserve(kept.size());
    for (const Candidate &candidate : kept)
        pops.push_back(popOf(frames, candidate));
    return pops;
}

} // namespace jibarm
