#include "editor/preview/Rehearsal.h"

#include "runtime/fields/Pruned.h"
#include "runtime/takes/TakeFields.h"

namespace jibarm {

void Rehearsal::moveTo(const Vec3 &feet)
{
    start.start = feet;
    for (TakeEvent &event : start.events) {
        for (Request &request : event.requests) {
            if (auto *teleport = std::get_if<requests::Teleport>(&request))
                teleport->destination.to = feet;
        }
    }
}

Json Rehearsal::takeFields(const Sequence &settings) const
{
    Take take = start;
    take.events.push_back({lead, {requests::PlaySequence{settings.id, side}}});
    double end = lead;
    for (const SequenceShot &shot : settings.shots) {
        end = std::min(end + shot.duration, rows::longestTime);
        if (shot.hold)
            take.events.push_back({end, {requests::NextShot()}});
    }
    const double tail = settings.loop ? 0 : settings.exit.value_or(Blend{.time = 1}).time + lead;
    take.duration = std::min(end + tail, rows::longestTime);
    return pruned(writeSettings(take), Table<Take>::shape());
}

const Sequence *sequenceForShowing(const CameraSet &cameras, int mode)
{
    const Sequence *fitting = nullptr;
    const auto roles = cameras.modes[mode].roles();
    const auto isNeeded = [](const Ref *role) { return role && role->isSet(); };
    if (std::ranges::none_of(roles, isNeeded))
        return nullptr;
    for (const Sequence &sequence : cameras.sequences) {
        if (std::ranges::any_of(roles,
                                [&](const Ref *role) { return isNeeded(role) && !valueNamed(sequence.roles, *role); }))
            continue;
        if (std::ranges::count(sequence.shots, mode, [](const SequenceShot &shot) { return shot.mode.index; }) > 0)
            return &sequence;
        fitting = fitting ? fitting : &sequence;
    }
    return fitting;
}

} // namespace jibarm
