#include "analysis/checks/Blame.h"

#include "analysis/metrics/MoveWords.h"
#include "analysis/metrics/Travel.h"
#include "runtime/support/Text.h"

#include <map>

namespace jibarm {

namespace {

/// Centimeters or degrees; well above a trace's rounding.
constexpr double noticeable = 0.01;

/// How the view differs most, as the accepted view saw it.
std::string wayOf(const View &accepted, const View &view)
{
    const ViewChange gap = ViewChange::between(accepted, view);
    if (gap.size(ViewChannel::Zoom) > std::max(noticeable, gap.size(ViewChannel::Turn)))
        return gap.zoom > 0 ? "wider" : "narrower";
    if (gap.size(ViewChannel::Turn) > noticeable)
        return "aimed elsewhere";
    constexpr std::array<std::array<const char *, 2>, 3> ways{
        {{"farther back", "farther forward"}, {"farther left", "farther right"}, {"lower", "higher"}}};
    const Vec3 local = axesOf(accepted.rotation).toLocal(gap.move);
    const Vec3 size = glm::abs(local);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return ways[axis][local[axis] > 0];
}

} // namespace

std::string topModeOf(const Playtest &playtest, const FrameSample &frame)
{
    return frame.modes.empty() ? "" : playtest.camera().assets().modes[frame.modes.front().index].id;
}

std::string blameRate(const Playtest &playtest, FrameSamples frames, size_t frame, ViewChannel channel,
                      const Vec3 &direction)
{
    struct Suspect
    {
        double total = 0;
        double largest = -1;
        size_t frame = 0;
        MovePart part;
    };
    std::map<std::string_view, Suspect> suspects;
    const double middle = frames[frame].t - rateWindow;
    const double start = channel == ViewChannel::Move ? middle - rateWindow : middle;
    for (size_t i = frame; i > 0 && !hasElapsed(start, frames[i].t); --i) {
        for (const MovePart &part : explainMove(frames[i - 1], frames[i])) {
            if (part.isPlayers() || part.source == MoveSource::Shake || part.source == MoveSource::Cut)
                continue;
            const double along = glm::dot(part.change[channel], direction);
            Suspect &suspect = suspects[part.name];
            suspect.total += hasElapsed(middle, frames[i].t) ? -along : along;
            if (std::abs(along) > suspect.largest)
                suspect = {suspect.total, std::abs(along), i, part};
        }
    }
    const auto worst = std::max_element(suspects.begin(), suspects.end(),
                                        [](const auto &a, const auto &b) { return a.second.total < b.second.total; });
    if (worst == suspects.end())
        return "the camera";
    const Suspect &suspect = worst->second;
    return describePart(playtest, frames[suspect.frame - 1], frames[suspect.frame], suspect.part);
}

std::string blameDifference(const Playtest &playtest, const FrameSample &one, FrameSample other)
{
    other.cut = false;
    other.workings.looked = {};
    if (!other.workings.feeler)
        other.workings.feeler = one.workings.feeler;
    const std::vector<MovePart> parts = explainMove(one, other);
    if (parts.empty())
        return "rounding";
    std::string text = describePart(playtest, one, other, parts.front());
    if (const std::optional<FeelerHold> &hold = other.workings.feeler;
        hold && hold->feeler > 0 && parts.front().source == MoveSource::Collision &&
        playtest.camera().assets().modes[hold->mode].collision.feelers()[hold->feeler].interval > 0)
        text += " (side feelers agree better with an interval of 0)";
    return text;
}

std::string blameDeparture(const Playtest &playtest, const TracePoint &accepted, const FrameSample &frame)
{
    if (const double off = glm::distance(accepted.subject.value_or(frame.subject), frame.subject); off > noticeable)
        return "the subject itself is " + roundedText(off) + " cm from where it was";
    const std::string mode = topModeOf(playtest, frame);
    if (!accepted.mode.empty() && accepted.mode != mode)
        return "the mode is " + inQuotes(mode) + ", and was " + inQuotes(accepted.mode);

    std::string text = "it is " + wayOf(accepted.view, frame.view);
    if (!mode.empty())
        text += (frame.modes.size() > 1 ? " in the blend to mode " : " in mode ") + inQuotes(mode);
    const FrameWorkings &workings = frame.workings;
    if (workings.guardedFrom)
        text += ", with " +
                describePart(playtest, frame, frame, {.source = MoveSource::Guard, .object = workings.guardedFrom});
    else if (workings.feeler || workings.solver)
        text += ", with " + describePart(playtest, frame, frame, {MoveSource::Collision});
    else if (workings.shake >= 0)
        text += ", with " + describePart(playtest, frame, frame, {MoveSource::Shake});
    return text;
}

} // namespace jibarm
