#include "analysis/metrics/MoveWords.h"

#include "analysis/metrics/FrameReport.h"
#include "analysis/metrics/MoveSetting.h"
#include "runtime/collision/Blockers.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

constexpr double leastTold = 0.005;

std::string modeName(const Playtest &playtest, int mode)
{
    return "mode " + inQuotes(playtest.camera().assets().modes[mode].id);
}

std::string describeBlend(const Playtest &playtest, const FrameSample &before, const FrameSample &after)
{
    if (const std::string &target = (after.workings.incomingTarget.empty() ? before : after).workings.incomingTarget;
        !target.empty())
        return "the blend to target " + inQuotes(target);
    if (before.modes != after.modes && !after.modes.empty())
        return "the blend to " + modeName(playtest, after.modes.front().index);

    const IndexedShare *rising = nullptr;
    double most = 0;
    for (const IndexedShare &state : after.states) {
        double gain = state.share;
        for (const IndexedShare &earlier : before.states)
            gain -= earlier.index == state.index ? earlier.share : 0;
        if (gain > most) {
            most = gain;
            rising = &state;
        }
    }
    return rising ? "the change to state " + inQuotes(playtest.camera().assets().statePaths[rising->index]) : "a blend";
}

std::string describeCollision(const Playtest &playtest, const FrameSample &frame)
{
    const std::optional<FeelerHold> &hold = frame.workings.feeler;
    if (const std::optional<SolverTrace> &solver = frame.workings.solver; solver && frame.workings.isSolversDoing()) {
        constexpr std::array doings{"the eye coming in ahead of ", "the eye sliding along ",
                                    "the eye following the subject around ", "the eye going back out after "};
        return doings[size_t(solver->doing)] + describeObject(playtest, solver->object);
    }
    if (!hold)
        return "collision";
    const std::string object = describeObject(playtest, hold->object);
    if (!hold->touches)
        return "the arm of " + modeName(playtest, hold->mode) + " going back out after " + object;
    const bool sweeps = playtest.camera().assets().modes[hold->mode].collision.type == CollisionType::Sweep;
    const std::string what = sweeps              ? "the sweep"
                             : hold->feeler == 0 ? "the main feeler"
                                                 : "feeler " + std::to_string(hold->feeler);
    return what + " of " + modeName(playtest, hold->mode) + " on " + object;
}

std::string describeStage(const Playtest &playtest, const FrameSample &frame, std::string_view name,
                          const std::string &ofMode)
{
    const auto stage = Stage(std::find(stageNames.begin(), stageNames.end(), name) - stageNames.begin());
    if (stage == Stage::Target)
        return "target " + inQuotes(frame.workings.target);
    if (stage == Stage::Modifiers)
        return "a modifier or the game's offset";
    if (stage == Stage::Interface)
        return "the interface's view";
    if (stage == Stage::Confine)
        return "a confining zone";
    const bool ridesRail = stage == Stage::Pivot && !frame.modes.empty() &&
                           playtest.camera().assets().modes[frame.modes.front().index].pivot.anchor == Anchor::Rail;
    const std::string slot = stage == Stage::FirstPerson ? "eye point" : ridesRail ? "rail" : std::string(name);
    return "the " + slot + (stage < Stage::Target ? ofMode : "");
}

} // namespace

std::string roundedText(double number)
{
    const double size = std::abs(number);
    const double scale = size >= 100 ? 1 : size >= 1 ? 10 : size >= 0.1 ? 100 : 1000;
    return numberText(std::round(number * scale) / scale + 0.0);
}

std::string describeChange(const ViewChange &change)
{
    constexpr std::array units{" cm", "° of turn", "° of FOV"};
    std::string text;
    for (const ViewChannel channel : viewChannels) {
        if (change.size(channel) >= leastTold)
            text.append(text.empty() ? "" : ", ")
                .append(roundedText(change.size(channel)))
                .append(units[size_t(channel)]);
    }
    return text;
}

std::string describeObject(const Playtest &playtest, ObjectId object)
{
    if (const Map<Zone> &zones = playtest.camera().rig().zones().layout().zones;
        isBlockerId(object) && object - firstBlockerId < zones.size())
        return "zone " + inQuotes(zones[object - firstBlockerId].key.name);
    const std::string_view name = playtest.collision().objectName(object);
    return name.empty() ? "object " + std::to_string(object) : inQuotes(name);
}

std::string describePart(const Playtest &playtest, const FrameSample &before, const FrameSample &after,
                         const MovePart &part)
{
    const int mode = modeBehind(playtest.camera().assets(), after, part);
    const std::string ofMode = mode < 0 ? "" : " of " + modeName(playtest, mode);
    const Entry<Zone> *zone = zoneBehind(playtest, before, after, part);
    switch (part.source) {
    case MoveSource::Subject:
        return "the subject";
    case MoveSource::Input:
        return "the player's input";
    case MoveSource::Lag:
        return "the lag" + ofMode;
    case MoveSource::TurnLag:
        return "the rotation lag" + ofMode;
    case MoveSource::Blend:
        return describeBlend(playtest, before, after);
    case MoveSource::LockOn:
        return "the lock-on" + ofMode;
    case MoveSource::Recenter:
        return "the recentering" + ofMode;
    case MoveSource::Framing:
        return "the framing" + ofMode;
    case MoveSource::Aim:
        return "the aim" + ofMode;
    case MoveSource::Zone:
        return zone ? "the adjustment of zone " + inQuotes(zone->key.name) : "a zone's adjustment";
    case MoveSource::Lens:
        return "the lens" + ofMode;
    case MoveSource::Collision:
        return describeCollision(playtest, after);
    case MoveSource::Shake: {
        const int shake = after.workings.shake >= 0 ? after.workings.shake : before.workings.shake;
        return "shake " + inQuotes(playtest.camera().assets().shakes[shake].id);
    }
    case MoveSource::Guard:
        return part.object ? "the guard at " + describeObject(playtest, *part.object) : "the guard";
    case MoveSource::Cut:
        return before.workings.jumps != after.workings.jumps ? "a teleport or a cut by the game" : "a cut";
    case MoveSource::Stage:
        break;
    }
    return describeStage(playtest, after, part.name, ofMode);
}

std::string describePop(const Playtest &playtest, FrameSamples frames, const Pop &pop)
{
    const std::string size = describeChange({{pop.distance, 0, 0}, {pop.angle}, pop.zoom});
    return "a pop of " + size + ", from " + describePart(playtest, frames[pop.frame - 1], frames[pop.frame], pop.cause);
}

} // namespace jibarm
