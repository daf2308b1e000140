#include "analysis/checks/Coverage.h"

#include "analysis/metrics/MoveWords.h"
#include "runtime/math/Time.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

/// One frame at the slowest rate that is checked.
constexpr double shortestPlay = 1.0 / 30;
/// Centimeters from a level's bounds, beyond any usual arm.
constexpr double farFromLevel = 2000;

bool isFilmed(const FrameSample &frame)
{
    return frame.workings.isReady && (!frame.modes.empty() || frame.workings.playerWeight < 1);
}

} // namespace

std::optional<Shortfall> shortfallOf(const Scenery &scenery)
{
    const auto stops = [](const LevelObject &object) { return stopsCamera(object.mark); };
    if (scenery.level && std::ranges::any_of(scenery.level->mesh().objects, stops))
        return std::nullopt;
    return Shortfall{"no-level", scenery.level
                                     ? "has a level whose marks let the camera through every object; fix the marks, or "
                                       "say --no-level"
                                     : "names no level, so the camera meets nothing; give one with --level, or say "
                                       "--no-level"};
}

std::optional<Shortfall> shortfallOf(const Playtest &playtest, FrameSamples frames)
{
    if (const double duration = playtest.take().duration; !hasElapsed(duration, shortestPlay))
        return Shortfall{"empty-take", "the take lasts " + numberText(duration) +
                                           R"( s, which is not one frame at 30 fps; give it a "duration")"};
    const auto first = std::ranges::find_if(frames, isFilmed);
    if (first == frames.end() || !hasElapsed(frames.back().t - first->t, shortestPlay))
        return Shortfall{"never-ready", R"(the take ends before any mode plays; check its "arrivals", and any event )"
                                        "that turns the stack off"};
    if (!playtest.scenery().level)
        return std::nullopt;
    const LevelMesh &mesh = playtest.scenery().level->mesh();
    double nearest = HUGE_VAL;
    for (const FrameSample &frame : frames)
        nearest = std::min(nearest, glm::distance(frame.subject, glm::clamp(frame.subject, mesh.min, mesh.max)));
    if (nearest <= farFromLevel)
        return std::nullopt;
    return Shortfall{"outside-level", "the subject stays " + roundedText(nearest / 100) +
                                          " m or more from the level; check the take's start or positions, and the "
                                          "level's scale and up axis"};
}

int countFalls(Playtest ended, FrameSamples frames)
{
    const std::vector<TakeKey> &keys = ended.take().keys;
    if (std::ranges::none_of(keys, [](const TakeKey &key) { return key.position.has_value(); })) {
        constexpr double longestFall = 30;
        const int before = ended.falls();
        const double end = ended.time() + longestFall;
        while (!ended.subject().grounded && ended.falls() == before && ended.time() < end)
            ended.advanceTo(ended.time() + shortestPlay);
        // Having been put back in the void, it is not to be blamed for one more.
        return before > 0 ? before : ended.falls();
    }
    // Nothing puts back a subject that follows a track.
    constexpr double wellBelow = 500;
    const double bottom = ended.scenery().level ? ended.scenery().level->mesh().min.z - wellBelow : -HUGE_VAL;
    int falls = 0;
    bool wasBelow = false;
    for (const FrameSample &frame : frames) {
        const bool isBelow = frame.subject.z < bottom;
        falls += isBelow && !wasBelow;
        wasBelow = isBelow;
    }
    return falls;
}

} // namespace jibarm
