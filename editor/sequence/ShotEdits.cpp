#include "editor/sequence/ShotEdits.h"

#include "runtime/fields/Tables.h"
#include "runtime/settings/Symbols.h"

namespace jibarm {

namespace {

/// Shorter than this, a shot could not be seen or grabbed again.
constexpr double shortestByHand = 0.1;

Json timeJson(double time)
{
    return numberJson(std::round(time * 1000) / 1000);
}

bool isListOfRecords(const Json *json)
{
    return json && json->is_array() && std::ranges::all_of(*json, &Json::is_object);
}

} // namespace

bool ShotEdits::suits(const Json &sequence)
{
    const auto isRecordOrNone = [](const Json *json) { return !json || json->is_null() || json->is_object(); };
    const Json *shots = memberOf(sequence, "shots");
    return isListOfRecords(shots) && !shots->empty() && isRecordOrNone(memberOf(sequence, "exit")) &&
           std::ranges::all_of(*shots, [&](const Json &shot) {
               const Json *cues = memberOf(shot, "cues");
               return (!cues || cues->is_null() || isListOfRecords(cues)) && isRecordOrNone(memberOf(shot, "blend"));
           });
}

ShotEdits::ShotEdits(Json &sequence) : m_sequence(sequence) {}

SequenceShot ShotEdits::settingsOf(size_t shot) const
{
    return readSettings<SequenceShot>(shots()[shot], {});
}

void ShotEdits::setTime(Json &record, const char *key, double time)
{
    if (timeJson(time) > 0)
        record[key] = timeJson(time);
    else
        record.erase(key);
}

void ShotEdits::setDuration(size_t shot, double duration)
{
    const SequenceShot before = settingsOf(shot);
    duration = std::clamp(duration, shortestByHand, rows::longestTime);
    Json &json = shots()[shot];
    json["duration"] = timeJson(duration);
    if (before.blend && before.blend->time > duration)
        json["blend"]["time"] = timeJson(duration);
    for (size_t i = 0; i < before.cues.size(); ++i) {
        if (before.cues[i].t > duration)
            json["cues"][i]["t"] = timeJson(duration);
    }
}

void ShotEdits::rollCut(size_t shot, double by)
{
    const SequenceShot before = settingsOf(shot);
    const double earlier = settingsOf(shot - 1).duration;
    by = std::clamp(by, std::min(0.0, shortestByHand - earlier), std::max(0.0, before.duration - shortestByHand));
    setDuration(shot - 1, earlier + by);
    setTime(shots()[shot], "start", before.start + by);
    // One that is at the cut belongs to the cut.
    for (size_t i = 0; i < before.cues.size(); ++i)
        setTime(shots()[shot]["cues"][i], "t", before.cues[i].t > 0 ? before.cues[i].t - by : 0);
    setDuration(shot, before.duration - by);
}

void ShotEdits::overlap(size_t shot, double by)
{
    const SequenceShot own = settingsOf(shot);
    const double blend = own.blend ? own.blend->time : 0;
    const double earlier = settingsOf(shot - 1).duration;
    by = std::max(-blend, std::min({by, own.duration - blend, std::max(0.0, earlier - shortestByHand)}));
    if (timeJson(by) == 0)
        return;
    setDuration(shot - 1, earlier - by);
    setBlend(shot, blend + by);
}

void ShotEdits::setBlend(size_t shot, double time)
{
    const bool isExit = shot == shots().size();
    Json &owner = isExit ? m_sequence : shots()[shot];
    const char *key = isExit ? "exit" : "blend";
    const Json stated = timeJson(std::clamp(time, 0.0, isExit ? rows::longestTime : settingsOf(shot).duration));
    if (stated == 0 && !isExit)
        owner.erase(key);
    else if (owner.contains(key) && owner[key].is_object())
        owner[key]["time"] = stated;
    else
        owner[key] = {{"time", stated}, {"shape", "smooth"}};
}

void ShotEdits::move(size_t shot, size_t to)
{
    const Json moved = shots()[shot];
    shots().erase(shot);
    insert(to, moved);
}

void ShotEdits::insert(size_t at, const Json &shot)
{
    shots().insert(shots().begin() + std::ptrdiff_t(at), shot);
}

bool ShotEdits::split(size_t shot, double at)
{
    const SequenceShot whole = settingsOf(shot);
    at = timeJson(at).get<double>();
    if (at < shortestByHand || whole.duration - at < shortestByHand)
        return false;
    Json &first = shots()[shot];
    Json second = first;
    const Json cues = first.value("cues", Json());
    for (const char *key : {"hold", "cues"})
        first.erase(key);
    for (const char *key : {"blend", "cues"})
        second.erase(key);
    second["duration"] = timeJson(whole.duration - at);
    setTime(second, "start", whole.start + at);
    for (size_t i = 0; i < whole.cues.size(); ++i) {
        const bool isLater = whole.cues[i].t >= at;
        setTime((isLater ? second : first)["cues"].emplace_back(cues[i]), "t", whole.cues[i].t - (isLater ? at : 0));
    }
    setDuration(shot, at);
    insert(shot + 1, second);
    return true;
}

std::string ShotEdits::addCue(double time, Json cue)
{
    const std::vector<double> times = shotTimes(readSettings<Sequence>(m_sequence, {}));
    const size_t shot = shotAt(times, time);
    setTime(cue, "t", std::clamp(time, times[shot], times[shot + 1]) - times[shot]);
    Json &cues = shots()[shot]["cues"];
    cues.push_back(std::move(cue));
    return "/shots/" + std::to_string(shot) + "/cues/" + std::to_string(cues.size() - 1);
}

std::string ShotEdits::moveCue(size_t shot, size_t cue, double time)
{
    Json &cues = shots()[shot]["cues"];
    Json moved = cues[cue];
    cues.erase(cue);
    std::string pointer = addCue(time, std::move(moved));
    if (shots()[shot]["cues"].empty())
        shots()[shot].erase("cues");
    return pointer;
}

std::vector<double> shotTimes(const Sequence &sequence)
{
    std::vector<double> times{0};
    for (const SequenceShot &shot : sequence.shots)
        times.push_back(times.back() + std::clamp(shot.duration, shortestShot, rows::longestTime));
    return times;
}

size_t shotAt(const std::vector<double> &times, double time)
{
    return size_t(std::upper_bound(times.begin() + 1, times.end() - 1, time + 1e-6) - times.begin()) - 1;
}

} // namespace jibarm
