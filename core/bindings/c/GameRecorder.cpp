#include "bindings/c/GameRecorder.h"

#include "runtime/assets/Asset.h"
#include "runtime/fields/Pruned.h"
#include "runtime/fields/Tables.h"

namespace jibarm::capi {

namespace {

/// Frames need times of their own, also those that the game gave no length.
constexpr double shortestFrame = 1e-8;

/// Takes do not wrap angles between keys, so each must lie near the one before.
Vec3 anglesNear(const Rotation &rotation, const std::optional<Vec3> &before)
{
    const Vec3 angles(rotation.pitch, rotation.yaw, rotation.roll);
    return before ? angles + 360.0 * glm::round((*before - angles) / 360.0) : angles;
}

void setPose(PoseKey &key, const Pose &pose)
{
    key.position = pose.position;
    key.rotation = anglesNear(pose.rotation, key.rotation);
}

/// Clears a track's values where it stands still. Every key from its first on must have one.
template <typename Key, typename Member>
void thin(std::vector<Key> &keys, Member member)
{
    std::remove_cvref_t<decltype(keys[0].*member)> before;
    for (size_t i = 0; i < keys.size(); ++i) {
        const auto value = keys[i].*member;
        const bool staysAfter = i + 1 == keys.size() || keys[i + 1].*member == value;
        if (std::exchange(before, value) == value && staysAfter && !keys[i].teleport)
            (keys[i].*member).reset();
    }
}

/// A size of 0 is the project's. If the game never gave another, the designer may still change it.
void resolveSize(std::vector<TakeKey> &keys, std::optional<double> TakeKey::*member, double standard)
{
    const bool isGiven =
        std::any_of(keys.begin(), keys.end(), [&](const TakeKey &key) { return (key.*member).value_or(0) != 0; });
    for (TakeKey &key : keys) {
        if (key.*member == 0)
            key.*member = isGiven ? std::optional(standard) : std::nullopt;
    }
}

/// A stick is held for its whole frame, so where it changes the track steps.
std::vector<TakeKey> withStickSteps(const std::vector<TakeKey> &frames)
{
    std::vector<TakeKey> keys;
    Vec2 held{};
    for (size_t i = 0; i < frames.size(); ++i) {
        keys.push_back(frames[i]);
        keys.back().look.reset();
        if (i + 1 == frames.size() || *frames[i + 1].look == held)
            continue;
        keys.back().look = std::exchange(held, *frames[i + 1].look);
        keys.push_back({{frames[i].t}});
        keys.back().look = held;
    }
    return keys;
}

std::string lineOf(const Json &json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// One item at a time, since a long take as one JSON value would take many times the memory.
template <typename Item>
void appendList(std::string &text, const char *key, const std::vector<Item> &items)
{
    const Shape &shape = Table<Take>::shape().find(key)->shape().item();
    text.append("  \"").append(key).append("\": [");
    const char *separator = "\n    ";
    for (const Item &item : items) {
        const Json json = pruned(writeRecord(&item, shape), shape);
        if (json.size() > 1) // It has more than its time.
            text.append(std::exchange(separator, ",\n    ")).append(lineOf(json));
    }
    text += "\n  ]";
}

} // namespace

GameRecorder::GameRecorder(const std::string &id, const std::string &level)
    : m_take{.id = id, .level = {level}, .splitSteps = false}
{}

void GameRecorder::noteLook(const Vec2 &mouse, const Vec2 &stick)
{
    *m_key.mouse += mouse;
    if (stick != Vec2(0))
        m_key.look = stick;
}

void GameRecorder::noteTeleport(bool carry)
{
    m_key.carry = carry && (m_key.carry || !m_key.teleport);
    m_key.teleport = true;
}

int GameRecorder::addTrack(std::string_view name)
{
    std::string unused(name);
    const auto hasName = [&](const Track &track) { return equalIgnoringCase(track.entry.key.name, unused); };
    for (int number = 2; std::any_of(m_tracks.begin(), m_tracks.end(), hasName); ++number)
        unused.assign(name).append("_").append(std::to_string(number));
    m_isFull = m_isFull || m_tracks.size() == maxTargets;
    if (m_tracks.size() > maxTargets)
        m_tracks.pop_back();
    m_tracks.push_back({.entry = {{unused}}});
    return int(m_tracks.size()) - 1;
}

void GameRecorder::noteTarget(int target, std::string_view name, const ViewTarget &placed, const Ref &mode,
                              bool teleported)
{
    if (!m_trackOfTarget[target])
        m_trackOfTarget[target] = addTrack(name);
    Track &track = m_tracks[*m_trackOfTarget[target]];
    track.entry.value.mode = mode;
    track.key.fov = placed.lens.fov;
    setPose(track.key, placed.subject);
    track.key.teleport = track.key.teleport || teleported;
}

void GameRecorder::noteLoss(int target)
{
    addEvent().loseTarget = refTo(target);
    if (target != playerTarget)
        m_tracks[*std::exchange(m_trackOfTarget[target], std::nullopt)].isLost = true;
}

GameRecorder::Track *GameRecorder::findFocus(ObjectId object)
{
    const auto found = std::find_if(m_tracks.begin(), m_tracks.end(),
                                    [&](const Track &track) { return track.focus == object && !track.isLost; });
    return found == m_tracks.end() ? nullptr : &*found;
}

void GameRecorder::noteGroup(const Group &group)
{
    for (const Group::Target &focus : group.targets()) {
        Track *track = findFocus(focus.id);
        if (focus.removed || (!track && focus.weight == 0 && group.locked() != focus.id))
            continue;
        if (!track)
            track = &m_tracks[addTrack(std::string("focus_").append(std::to_string(focus.id)))];
        track->focus = focus.id;
        track->key.position = focus.position;
        track->key.radius = focus.radius;
        if (std::exchange(track->weight, focus.weight) != focus.weight)
            addEvent().weights = {{track->entry.key, focus.weight}};
    }
}

void GameRecorder::noteLock(const Group &group)
{
    noteGroup(group);
    const Track *track = group.locked() ? findFocus(*group.locked()) : nullptr;
    addEvent().lock = track ? track->entry.key : refTo(playerTarget);
}

void GameRecorder::noteFocusLoss(ObjectId object)
{
    if (Track *track = findFocus(object)) {
        addEvent().loseTarget = track->entry.key;
        track->isLost = true;
    }
}

Ref GameRecorder::refTo(int target) const
{
    return target == playerTarget ? Ref{playerTargetName} : m_tracks[*m_trackOfTarget[target]].entry.key;
}

void GameRecorder::notePlatform(const std::optional<Platform> &platform)
{
    const std::optional<ObjectId> id = platform ? std::optional(platform->id) : std::nullopt;
    const std::optional<ObjectId> before = std::exchange(m_platform, id);
    if (id && before && id != before)
        std::swap(m_platformTracks[0], m_platformTracks[1]);
    if (id && !m_platformTracks[0])
        m_platformTracks[0] = addTrack("platform");
    if (id)
        setPose(m_tracks[*m_platformTracks[0]].key, *platform);
    if (id != before)
        addEvent().ride = id ? m_tracks[*m_platformTracks[0]].entry.key : refTo(playerTarget);
}

void GameRecorder::endFrame(double dt, const std::optional<Subject> &subject, const Rotation &aim)
{
    if (subject)
        notePlatform(subject->platform);
    if (subject && std::exchange(m_grounded, subject->grounded) != subject->grounded)
        addEvent().grounded = subject->grounded;
    if (!m_take.keys.empty())
        m_key.t += std::max(dt, shortestFrame);
    if (!m_isFull) {
        m_values += valuesOfFrame(subject);
        m_aimedFrames += m_aimed;
        // Each aim becomes an event, unless the game has aimed on every frame.
        const size_t aims = m_aimedFrames > m_take.keys.size() ? 0 : m_aimedFrames;
        m_isFull = m_values > maxValues || m_key.t > rows::longestTime ||
                   m_take.events.size() + m_events.size() + aims > rows::mostTakeEvents;
    }
    if (!m_isFull)
        keepFrame(subject, aim);
    m_events.clear();
    m_key.teleport = m_key.carry = m_aimed = false;
    m_key.look = Vec2();
}

size_t GameRecorder::valuesOfFrame(const std::optional<Subject> &subject) const
{
    constexpr size_t ofEveryKey = 17;
    constexpr size_t ofTargetKey = 13;
    constexpr size_t ofEvent = 20;
    const bool isResized = subject && (subject->radius != m_key.radius || subject->halfHeight != m_key.halfHeight);
    const bool movesStick = !m_take.keys.empty() && m_key.look != m_take.keys.back().look;
    size_t values = ofEveryKey + (isResized ? 4 : 0) + (subject && subject->eyeOffset ? 4 : 0) + (movesStick ? 8 : 0) +
                    (m_aimed ? 6 : 0) + (m_key.teleport ? 4 : 0);
    for (const Track &track : m_tracks)
        values += track.hasEnded ? 0 : ofTargetKey;
    for (const TakeEvent &event : m_events)
        values += ofEvent + event.set.size();
    return values;
}

void GameRecorder::keepFrame(const std::optional<Subject> &subject, const Rotation &aim)
{
    if (subject) {
        setPose(m_key, *subject);
        m_key.velocity = subject->velocity;
        m_key.radius = subject->radius;
        m_key.halfHeight = subject->halfHeight;
        m_key.eyeOffset = subject->eyeOffset;
    }
    m_key.control = anglesNear(aim, m_key.control);
    m_take.keys.push_back(m_key);
    if (!m_aimed)
        m_take.keys.back().control.reset();
    m_take.duration = m_key.t;

    for (TakeEvent &event : m_events) {
        event.t = m_key.t;
        m_take.events.push_back(std::move(event));
    }
    for (size_t i = 0; i < m_tracks.size(); ++i) {
        Track &track = m_tracks[i];
        if (i == m_take.targets.size()) {
            m_take.targets.push_back(track.entry);
            m_take.targets.back().value.appears = track.focus ? m_key.t : 0;
        }
        std::vector<PoseKey> &keys = m_take.targets[i].value.keys;
        track.key.t = m_key.t;
        if (!std::exchange(track.hasEnded, track.isLost))
            keys.push_back(track.key);
        track.key.teleport = false;
    }
}

Take GameRecorder::take(const CharacterSettings &character) const
{
    Take take = m_take;
    std::vector<TakeKey> &keys = take.keys;
    // A game that aims by itself has a control track. For any other the track gives only the start.
    const bool aimsItself = std::all_of(keys.begin(), keys.end(), [](const TakeKey &key) { return key.control; });
    std::vector<TakeEvent> aims;
    for (TakeKey &key : keys) {
        if (aimsItself) {
            key.mouse.reset();
            key.look = Vec2();
        } else if (key.control && key.t > 0) {
            aims.push_back({.t = key.t, .control = std::exchange(key.control, std::nullopt)});
        }
    }
    take.events.clear();
    std::merge(m_take.events.begin(), m_take.events.end(), aims.begin(), aims.end(), std::back_inserter(take.events),
               [](const TakeEvent &a, const TakeEvent &b) { return a.t < b.t; });
    resolveSize(keys, &TakeKey::radius, character.radius);
    resolveSize(keys, &TakeKey::halfHeight, character.halfHeight);
    thin(keys, &TakeKey::position);
    thin(keys, &TakeKey::rotation);
    thin(keys, &TakeKey::velocity);
    thin(keys, &TakeKey::eyeOffset);
    thin(keys, &TakeKey::radius);
    thin(keys, &TakeKey::halfHeight);
    thin(keys, &TakeKey::control);
    thin(keys, &TakeKey::mouse);
    keys = withStickSteps(keys);

    for (Entry<TakeTarget> &target : take.targets) {
        thin(target.value.keys, &PoseKey::position);
        thin(target.value.keys, &PoseKey::rotation);
        thin(target.value.keys, &PoseKey::radius);
        thin(target.value.keys, &PoseKey::fov);
        std::erase_if(target.value.keys,
                      [](const PoseKey &key) { return !key.position && !key.rotation && !key.radius && !key.fov; });
    }
    return take;
}

std::string takeText(Take take)
{
    const std::vector<TakeKey> keys = std::exchange(take.keys, {});
    const std::vector<TakeEvent> events = std::exchange(take.events, {});
    std::string text = "{\n";
    for (const Json &part :
         {assetHeader(AssetKind::Take, take.id), pruned(writeSettings(take), Table<Take>::shape())}) {
        for (auto member = part.begin(); member != part.end(); ++member)
            text.append("  ").append(inQuotes(member.key())).append(": ").append(lineOf(*member)).append(",\n");
    }
    appendList(text, "keys", keys);
    text += ",\n";
    appendList(text, "events", events);
    return text + "\n}\n";
}

} // namespace jibarm::capi
