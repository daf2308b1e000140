#include "playtest/Cast.h"

#include "playtest/PreviewCharacter.h"
#include "runtime/host/ObjectName.h"
#include "runtime/requests/Apply.h"

namespace jibarm {

namespace {

template <typename T>
const T *entryNamed(const Map<T> &map, const std::string &name)
{
    const auto found =
        std::find_if(map.begin(), map.end(), [&](const Entry<T> &entry) { return entry.key.name == name; });
    return found == map.end() ? nullptr : &found->value;
}

} // namespace

void Cast::setUp(Camera &camera, std::shared_ptr<const LevelLayout> layout, std::shared_ptr<const Script> script,
                 const std::shared_ptr<const Level> &level, double time)
{
    const Map<Dummy> before = m_layout ? m_layout->dummies : Map<Dummy>();
    m_layout = std::move(layout);
    m_script = std::move(script);
    m_world.level = level ? &level->cameraCollision() : nullptr;
    m_movers = level ? Movers(level, m_layout->movers, m_movers) : Movers();
    m_platformShapes.clear();
    for (const Entry<MovingPlatform> &platform : m_layout->platforms)
        m_platformShapes.push_back(boxShape(platform.value.size / 2.0));
    for (const Entry<Dummy> &dummy : before) {
        if (!entryNamed(m_layout->dummies, dummy.key.name) && !entryNamed(m_script->take.targets, dummy.key.name))
            apply(camera, requests::LoseTarget{dummy.key.name});
    }
    move(camera, time, JumpSide::After);
    for (const auto &[key, dummy] : m_layout->dummies) {
        if (const Dummy *old = entryNamed(before, key.name); !old || old->weight != dummy.weight)
            apply(camera, requests::Weigh{{key.name, dummy.weight}});
    }
}

void Cast::placePlatforms(double time)
{
    m_world.props.clear();
    for (const auto &[key, platform] : m_layout->platforms) {
        m_world.props.push_back({patrolPose(platform, time), Prop::Kind::Platform, key.name,
                                 propId(Prop::Kind::Platform, key.name), platform.size / 2.0,
                                 m_platformShapes[m_world.props.size()]});
    }
    m_movers.addTo(m_world.props, saturate(1 - (m_tickEnd - time) / PreviewCharacter::tick));
}

void Cast::tick(const Pusher &subject, double gravity, double time)
{
    constexpr double dt = PreviewCharacter::tick;
    placePlatforms(m_tickEnd = time);
    const std::span platforms(m_world.props.data(), m_platformShapes.size());
    for (size_t i = 0; i < platforms.size(); ++i) {
        const Pose before = patrolPose(m_layout->platforms[i].value, time - dt);
        platforms[i].velocity = (platforms[i].position - before.position) / dt;
        platforms[i].spin = worldUp * (radians(wrapAngle(platforms[i].rotation.yaw - before.rotation.yaw)) / dt);
    }
    m_movers.step(subject, platforms, gravity, dt);
}

void Cast::placeMember(Camera &camera, const std::string &name, const Pose &pose, double radius, double halfHeight)
{
    apply(camera, requests::Focus{{name, pose.position, std::max(radius, halfHeight)}});
    if (halfHeight > 0)
        m_world.props.push_back(
            {pose, Prop::Kind::Dummy, name, objectNamed(name), {radius, radius, std::max(radius, halfHeight)}});
}

void Cast::placeActor(Camera &camera, const std::string &name, const Dummy &dummy, double time)
{
    apply(camera,
          requests::PlaceTarget{{{patrolPose(dummy, time), dummy.radius, dummy.halfHeight, objectNamed(name)}, name}});
}

void Cast::audition(Camera &camera, const Name &name, double time)
{
    const Dummy *dummy = entryNamed(m_layout->dummies, name.text());
    if (dummy && !entryNamed(m_script->take.targets, name.text()) && std::ranges::count(m_actors, name) == 0) {
        m_actors.push_back(name);
        placeActor(camera, name.text(), *dummy, time);
    }
}

void Cast::standIn(const Entry<RoleSettings> &role, const Pose &feet)
{
    const RoleSettings &settings = role.value;
    Dummy dummy;
    dummy.halfHeight = settings.height / 2;
    dummy.radius *= settings.height / RoleSettings().height;
    dummy.position = feet.position + axesOf(feet.rotation).toWorld(settings.position) + worldUp * dummy.halfHeight;
    dummy.yaw = feet.rotation.yaw + settings.yaw;
    std::erase_if(m_standIns, [&](const StandIn &other) { return other.key.name == role.key.name; });
    m_standIns.push_back({role.key, dummy, settings.figure});
}

void Cast::dismiss(Camera &camera)
{
    const auto roleCount = int(camera.assets().symbols.names(NameKind::Role).size());
    std::erase_if(m_standIns, [&](const StandIn &standIn) {
        for (int role = 0; role < roleCount; ++role) {
            if (camera.rig().roles().unspent(role).is(standIn.key.name))
                return false;
        }
        apply(camera, requests::LoseTarget{standIn.key.name});
        return true;
    });
}

void Cast::move(Camera &camera, double time, JumpSide side)
{
    placePlatforms(time);
    for (const auto &[key, dummy] : m_layout->dummies) {
        if (entryNamed(m_script->take.targets, key.name))
            continue;
        placeMember(camera, key.name, patrolPose(dummy, time), dummy.radius, dummy.halfHeight);
        if (std::ranges::count(m_actors, Name(key.name)) > 0)
            placeActor(camera, key.name, dummy, time);
    }
    for (const auto &[key, dummy, hasFigure] : m_standIns) {
        placeActor(camera, key.name, dummy, time);
        if (!hasFigure)
            continue;
        m_world.props.push_back({patrolPose(dummy, time),
                                 Prop::Kind::Dummy,
                                 key.name,
                                 objectNamed(key.name),
                                 {dummy.radius, dummy.radius, dummy.halfHeight}});
    }
    for (size_t i = 0; i < m_script->targets.size(); ++i)
        moveTarget(camera, i, time, side, false);
}

void Cast::moveTarget(Camera &camera, size_t target, double time, JumpSide side, bool jumps)
{
    const auto &[key, settings] = m_script->take.targets[target];
    const TargetTracks &tracks = m_script->targets[target];
    const Name name = key.name;
    if (std::find(m_lost.begin(), m_lost.end(), name) != m_lost.end())
        return;
    const Dummy *dummy = entryNamed(m_layout->dummies, key.name);
    const Pose pose = dummy && tracks.position.empty() ? patrolPose(*dummy, time) : tracks.at(time, side);
    const double fov = tracks.fov.empty() ? settings.fov : tracks.fov.at(time, side);
    const bool hasMode = camera.assets().symbols.find(NameKind::Mode, settings.mode.name) >= 0;
    SubjectBody body{pose};
    body.up = tracks.upAt(time, side);
    // For a role. One that a mode films keeps the character's size.
    if (!hasMode && (dummy || settings.halfHeight > 0)) {
        const bool isDummys = dummy && settings.radius == 0;
        body.radius = isDummys ? dummy->radius : settings.radius;
        body.halfHeight = isDummys ? dummy->halfHeight : settings.halfHeight;
        body.object = objectNamed(name);
    }
    apply(camera, requests::PlaceTarget{{body, name, hasMode ? settings.mode.name : "", fov, jumps}});
    if (jumps)
        return;

    const double radius = !tracks.radius.empty() ? tracks.radius.at(time, side) : settings.radius;
    const bool hasAppeared =
        side == JumpSide::After ? hasElapsed(time, settings.appears) : !hasElapsed(settings.appears, time);
    if (hasAppeared && dummy && radius == 0)
        placeMember(camera, key.name, pose, dummy->radius, dummy->halfHeight);
    else if (hasAppeared && (radius > 0 || !tracks.radius.empty()))
        placeMember(camera, key.name, pose, radius, settings.halfHeight);
}

const Dummy *Cast::patrolling(const std::string &name) const
{
    const TakeTarget *target = entryNamed(m_script->take.targets, name);
    return target && !target->keys.empty() ? nullptr : entryNamed(m_layout->dummies, name);
}

std::string Cast::memberName(ObjectId member) const
{
    for (const Entry<TakeTarget> &target : m_script->take.targets) {
        if (objectNamed(target.key.name) == member)
            return target.key.name;
    }
    for (const Prop &prop : m_world.props) {
        if (prop.id == member)
            return prop.name;
    }
    return nameOfObject(member).text();
}

} // namespace jibarm
