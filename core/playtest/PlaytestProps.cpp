#include "playtest/Playtest.h"

// The level's dummies and platforms, and the take's targets.

namespace jibarm {

namespace {

ObjectId memberId(const std::string &name)
{
    return propId(Prop::Kind::Dummy, name);
}

template <typename T>
const Entry<T> *entryNamed(const Map<T> &map, const std::string &name)
{
    const auto found =
        std::find_if(map.begin(), map.end(), [&](const Entry<T> &entry) { return entry.key.name == name; });
    return found == map.end() ? nullptr : &*found;
}

} // namespace

void Playtest::chooseLevel()
{
    const std::string &id = m_scenery.levelId.empty() ? take().level.name : m_scenery.levelId;
    m_level = m_scenery.hasLayout ? m_cameras->findLevel(id) : -1;
    if (m_hasAssets)
        m_camera.setLevel(m_level);
    m_world.level = m_scenery.level ? &m_scenery.level->cameraCollision() : nullptr;
}

const LevelLayout &Playtest::propLayout() const
{
    static const LevelLayout none;
    // A game that recorded the take never had the props.
    return m_level < 0 || !m_scenery.hasProps || !take().splitSteps ? none : m_cameras->levels[m_level];
}

std::string Playtest::memberName(ObjectId member) const
{
    for (const Entry<TakeTarget> &target : take().targets) {
        if (memberId(target.key.name) == member)
            return target.key.name;
    }
    return std::string(m_world.objectName(member));
}

void Playtest::setUpProps(const LevelLayout &before)
{
    const LevelLayout &layout = propLayout();
    Group &group = m_camera.group();
    for (const Entry<Dummy> &dummy : before.dummies) {
        if (!entryNamed(layout.dummies, dummy.key.name))
            group.remove(memberId(dummy.key.name));
    }
    moveTargets(JumpSide::After);
    // A weight that the take or the player has changed stays, unless the edit was to that weight.
    for (const Entry<Dummy> &dummy : layout.dummies) {
        const Entry<Dummy> *old = entryNamed(before.dummies, dummy.key.name);
        if (!old || old->value.weight != dummy.value.weight)
            group.setWeight(memberId(dummy.key.name), dummy.value.weight);
    }
}

void Playtest::placePlatforms(double time)
{
    m_world.props.clear();
    for (const auto &[key, platform] : propLayout().platforms) {
        m_world.props.push_back({patrolPose(platform, time), Prop::Kind::Platform, key.name,
                                 propId(Prop::Kind::Platform, key.name), platform.size / 2.0});
    }
}

void Playtest::placeMember(const std::string &name, const Pose &pose, double radius, double halfHeight)
{
    m_camera.group().place(memberId(name), pose.position, std::max(radius, halfHeight));
    if (halfHeight > 0)
        m_world.props.push_back(
            {pose, Prop::Kind::Dummy, name, memberId(name), {radius, radius, std::max(radius, halfHeight)}});
}

void Playtest::moveTargets(JumpSide side)
{
    placePlatforms(m_time);
    const Map<Dummy> &dummies = propLayout().dummies;
    for (const auto &[key, dummy] : dummies) {
        if (!entryNamed(take().targets, key.name))
            placeMember(key.name, patrolPose(dummy, m_time), dummy.radius, dummy.halfHeight);
    }
    for (size_t i = 0; i < m_script->targets.size(); ++i) {
        const auto &[key, settings] = take().targets[i];
        const TargetTracks &tracks = m_script->targets[i];
        if (m_lost[key.index])
            continue;
        const Entry<Dummy> *dummy = entryNamed(dummies, key.name);
        const Pose pose = dummy && tracks.position.empty() ? patrolPose(dummy->value, m_time) : tracks.at(m_time, side);
        ViewTarget target{.mode = settings.mode.index,
                          .lens = {.fov = tracks.fov.empty() ? settings.fov : tracks.fov.at(m_time, side)}};
        static_cast<Pose &>(target.subject) = pose;
        placeTarget(key.index, target);

        const double radius = !tracks.radius.empty() ? tracks.radius.at(m_time, side) : settings.radius;
        const bool hasAppeared =
            side == JumpSide::After ? hasElapsed(m_time, settings.appears) : !hasElapsed(settings.appears, m_time);
        if (hasAppeared && dummy && radius == 0)
            placeMember(key.name, pose, dummy->value.radius, dummy->value.halfHeight);
        else if (hasAppeared && (radius > 0 || !tracks.radius.empty()))
            placeMember(key.name, pose, radius, settings.halfHeight);
    }
}

void Playtest::fireTargeting(const TakeEvent &event)
{
    Group &group = m_camera.group();
    for (const Entry<double> &weight : event.weights)
        group.setWeight(memberId(weight.key.name), weight.value);
    if (event.lock.isSet())
        group.lock(event.lock.index == playerTarget ? std::nullopt : std::optional(memberId(event.lock.name)));
    if (event.loseTarget.isSet())
        group.remove(memberId(event.loseTarget.name));
    if (event.level.isSet())
        m_camera.setLevel(m_cameras->findLevel(event.level.name));
}

} // namespace jibarm
