#include "editor/preview/TakeRecorder.h"

#include "runtime/fields/Pruned.h"
#include "runtime/fields/Tables.h"

namespace jibarm {

namespace {

Json rounded(double number)
{
    return numberJson(std::round(number * 1000) / 1000);
}

/// Not rounded: a character that slides along walls can turn a nanosecond into a distance that shows.
double timeOfFrame(size_t frame)
{
    return double(frame) / TakeRecorder::frameRate;
}

Json takeJson(const Take &take)
{
    return pruned(writeSettings(take), Table<Take>::shape());
}

Json changedParameters(const Playtest &playtest)
{
    const Camera &camera = playtest.camera();
    const Symbols &symbols = camera.assets().symbols;
    const Parameters &parameters = camera.rig().parameters();
    const InputMap &input = camera.input();
    Json set = Json::object();
    for (int i = 0; i < int(symbols.parameters().size()); ++i) {
        const Parameter &parameter = symbols.parameters()[i];
        const std::string &name = symbols.name(NameKind::Parameter, i);
        const bool isWorkedOut =
            i == PitchParameter || i == SpeedParameter || i == ModeTimeParameter || !parameter.tag.empty();
        // What a held key or a passing move has set would otherwise stay for good.
        const bool passes =
            (name == "gait" && (input.isHeld(BuiltInAction::Sprint) || input.isHeld(BuiltInAction::Walk))) ||
            (name == "facing" && input.isHeld(BuiltInAction::Aim)) ||
            (name == "action" && playtest.characterState().actionProgress > 0);
        const double value = parameters.forced(i).value_or(parameters.goal(i));
        if (!isWorkedOut && !passes && value != parameter.initialNumber())
            set[name] = writeLeaf(parameter.scalarOf(value));
    }
    return set;
}

} // namespace

Json eventJson(const TakeEvent &event)
{
    return takeJson({.events = {event}})["events"][0];
}

Json takeStartingAt(const Playtest &playtest)
{
    const CharacterState state = playtest.characterState();
    const Rotation aim = playtest.camera().controlRotation();
    const Json feet = {rounded(state.feet.x), rounded(state.feet.y), rounded(state.feet.z)};
    Json first = {{"t", 0}};
    if (std::abs(wrapAngle(state.yaw - aim.yaw)) > 0.5)
        first["teleport"] = {{"to", feet}, {"yaw", rounded(state.yaw)}};
    if (Json set = changedParameters(playtest); !set.empty())
        first["set"] = std::move(set);
    // The mouse track is what makes the control track only the starting aim.
    const Json key = {{"t", 0}, {"control", {rounded(aim.pitch), rounded(aim.yaw), 0}}, {"mouse", {0, 0}}};
    return {{"duration", 0},
            {"start", feet},
            {"keys", Json::array({key})},
            {"events", first.size() > 1 ? Json::array({first}) : Json::array()}};
}

void TakeRecorder::holdSticks(const Vec2 &move, const Vec2 &look)
{
    // A stick that is held still trembles by a hundredth, which would cost a key every frame.
    const auto steady = [](Vec2 &held, const Vec2 &stick) {
        for (const int axis : {0, 1}) {
            const double tilt = std::round(std::clamp(stick[axis], -1.0, 1.0) * 100) / 100;
            if (std::abs(tilt - held[axis]) > 0.015 || tilt == std::round(tilt))
                held[axis] = tilt;
        }
    };
    steady(m_held.move, move);
    steady(m_held.look, look);
}

double TakeRecorder::keyTime(int framesAhead) const
{
    return timeOfFrame(m_samples.size() - 1 + framesAhead);
}

void TakeRecorder::addEvent(const TakeEvent &event)
{
    Json json = eventJson(event);
    json["t"] = numberJson(keyTime());
    m_fields["events"].push_back(std::move(json));
}

Map<TakeTarget> TakeRecorder::withMovedDummies(Map<TakeTarget> targets, const CameraSet &before,
                                               const CameraSet &after) const
{
    const auto dummiesOf = [this](const CameraSet &cameras) {
        const int level = cameras.findLevel(take.level.name);
        return level < 0 ? Map<Dummy>() : cameras.levels[level].dummies;
    };
    const Map<Dummy> older = dummiesOf(before);
    for (const Entry<Dummy> &dummy : dummiesOf(after)) {
        const auto isIt = [&](const auto &entry) { return entry.key.name == dummy.key.name; };
        const auto old = std::ranges::find_if(older, isIt);
        const bool patrols = dummy.value.travel != Vec3(0) || dummy.value.turn != 0;
        if (old == older.end() || patrols || old->value.position == dummy.value.position)
            continue;
        // A take's target with a dummy's name stands in for that dummy.
        auto target = std::ranges::find_if(targets, isIt);
        if (target == targets.end() && targets.size() >= maxTargets)
            continue;
        std::vector<PoseKey> &keys =
            (target == targets.end() ? targets.emplace_back(Entry<TakeTarget>{{dummy.key.name}}) : *target).value.keys;
        const Pose from = patrolPose(old->value, 0);
        if (keys.empty())
            keys.push_back({0, from.position, Vec3(0, from.rotation.yaw, 0)});
        if (keys.back().t < keyTime())
            keys.push_back({keyTime(), from.position});
        if (keys.back().t < keyTime(1))
            keys.push_back({keyTime(1)});
        keys.back().position = patrolPose(dummy.value, 0).position;
    }
    return targets;
}

void TakeRecorder::play(Playtest &playtest, double dt, const std::function<void()> &onFrame)
{
    m_owed += dt;
    const int frames = int((m_owed + timeSlack) * frameRate);
    if (frames <= 0)
        return;
    m_owed -= frames / frameRate;
    // When drawing is slow the mouse has moved through all of these frames, not only the first.
    // Quarters of a count add up without error. What they leave over waits for the next move, where it costs no key.
    const bool hasMoved = glm::length(m_unplayedMouse) > 0.7;
    const Vec2 turn = hasMoved ? glm::round(m_unplayedMouse * 4.0 / double(frames)) / 4.0 : Vec2();
    for (int frame = 0; frame < frames; ++frame) {
        m_held.mouse += turn;
        m_unplayedMouse -= turn;
        m_samples.push_back(m_held);
        playtest.addMouse(turn);
        playtest.holdSticks(m_held.move, m_held.look);
        playtest.advanceTo(time());
        onFrame();
    }
}

Json TakeRecorder::fields(const Map<TakeTarget> &targets) const
{
    constexpr std::array tracks{std::pair{"mouse", &Sample::mouse}, std::pair{"moveStick", &Sample::move},
                                std::pair{"look", &Sample::look}};
    Json fields = m_fields;
    fields["duration"] = numberJson(keyTime());
    Json &keys = fields["keys"];
    for (size_t frame = 0; frame < m_samples.size(); ++frame) {
        const Sample &before = m_samples[frame > 0 ? frame - 1 : 0];
        const Sample &after = m_samples[std::min(frame + 1, m_samples.size() - 1)];
        bool hasKey = frame == 0;
        for (const auto &[name, track] : tracks) {
            // A steady slope keeps its keys too: a longer line would round otherwise than the frames that were played.
            const Vec2 now = m_samples[frame].*track;
            if (now == before.*track && now == after.*track)
                continue;
            if (!std::exchange(hasKey, true))
                keys.push_back({{"t", numberJson(timeOfFrame(frame))}});
            keys.back()[name] = {numberJson(now.x), numberJson(now.y)};
        }
    }
    if (fields["events"].empty())
        fields.erase("events");
    if (!targets.empty())
        fields["targets"] = takeJson({.targets = targets})["targets"];
    return fields;
}

} // namespace jibarm
