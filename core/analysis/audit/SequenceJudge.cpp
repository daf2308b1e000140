#include "analysis/audit/SequenceJudge.h"

namespace jibarm {

namespace {

Vec3 middleOfHead(const Capsule &actor)
{
    return actor.feet + worldUp * (1.87 * actor.halfHeight);
}

/// An actor is a column as wide as a person's shoulders, and above those as wide as a head.
bool isInTheWay(const Capsule &actor, const Vec3 &eye, const Vec3 &head)
{
    const Vec3 way = head - eye;
    const double along = glm::dot(horizontal(actor.feet - eye), way) / std::max(glm::dot(horizontal(way), way), 1.0);
    const Vec3 nearest = (eye + way * saturate(along) - actor.feet) / (2 * actor.halfHeight);
    return nearest.z > 0 && nearest.z < 1 && levelLength(nearest) < (nearest.z < 0.82 ? 0.125 : 0.065);
}

Capsule capsuleOf(const TakeTarget &standIn)
{
    return {standIn.keys.front().position.value_or(Vec3()) - worldUp * standIn.halfHeight, standIn.radius,
            standIn.halfHeight};
}

/// The stand-ins in the take's order, and then the player.
std::vector<Capsule> actorsOf(const Take &take, const CharacterSettings &character)
{
    std::vector<Capsule> actors;
    for (const Entry<TakeTarget> &target : take.targets)
        actors.push_back(capsuleOf(target.value));
    const double halfHeight = take.keys.front().halfHeight.value_or(halfHeightAt({}, character));
    actors.push_back(
        {take.keys.front().position.value_or(Vec3()) - worldUp * halfHeight, character.radius, halfHeight});
    return actors;
}

bool isBlending(const Rig &rig)
{
    const Sequencer &sequencer = rig.sequencer();
    const SequenceShot *shot = sequencer.sequence() ? &sequencer.sequence()->shots[sequencer.shot()] : nullptr;
    return rig.stack().layers().size() > 1 || (shot && shot->blend && sequencer.timeInShot() < shot->blend->time);
}

/// Blends and shakes are seen on every frame, and a shot that stands ten times a second.
int framesToNextLook(const Camera &camera)
{
    const Sequencer &sequencer = camera.rig().sequencer();
    if (!sequencer.sequence() || isBlending(camera.rig()) || !camera.director().modifiers().shakes().playing().empty())
        return 1;
    return int(std::clamp(sequencer.timeToNextDecision() / trialStep, 1.0, 6.0));
}

} // namespace

SequenceJudge::SequenceJudge(const AuditScene &scene, const WalkableArea &area, const ClipCheck &clips)
    : m_scene(scene), m_area(area), m_clips(clips)
{
    for (const Footing &footing : area.footings)
        m_floorHeights.emplace(std::pair(footing.x, footing.y), footing.feet.z);
    for (size_t i = 0; scene.scenery.level && i < scene.scenery.level->mesh().objects.size(); ++i) {
        if (scene.scenery.level->mesh().objects[i].mark == ObjectMark::CameraOnly)
            m_undrawn.push_back(i);
    }
}

bool SequenceJudge::isWalkable(const Vec3 &feet) const
{
    constexpr double unevenness = 40;
    const glm::ivec2 square = glm::round(glm::clamp(Vec2(feet) / m_area.square, -1e9, 1e9));
    const auto [first, last] = m_floorHeights.equal_range({square.x, square.y});
    return std::any_of(first, last, [&](const auto &floor) { return std::abs(floor.second - feet.z) < unevenness; });
}

bool SequenceJudge::hasRoom(const Footing &footing, const Take &take) const
{
    if (!m_scene.scenery.level)
        return true;
    const Solids &solids = m_scene.scenery.level->solids();
    const std::vector<Capsule> actors = actorsOf(take, m_scene.cameras->project.character);
    for (size_t i = 0; i < take.targets.size(); ++i) {
        const auto isIts = [&](const Entry<RoleSettings> &role) { return role.key.name == take.targets[i].key.name; };
        const bool isAloft = std::ranges::find_if(m_scene.staged()->roles, isIts)->value.position.z != 0;
        const Capsule lifted = actors[i].movedBy(worldUp);
        if (!solids.fits(lifted) || !(isAloft || (solids.sweep(lifted, worldUp * -3.0) && isWalkable(lifted.feet))))
            return false;
        for (size_t other = i + 1; other < actors.size(); ++other) {
            if (m_clips.sightClip(middleOfHead(actors[i]), middleOfHead(actors[other]), {m_undrawn}))
                return false;
        }
    }
    return !footing.crouched;
}

void SequenceJudge::trySpot(std::uint32_t spot, FaultTally &tally) const
{
    const Footing &footing = m_area.spot(spot);
    std::map<FaultKind, Fault> found;
    int tried = 0;
    for (int turn = 0; turn < m_scene.settings.yaws; ++turn) {
        const double yaw = wrapAngle(360.0 * turn / m_scene.settings.yaws);
        Take take = sequenceTake(m_scene, footing, yaw);
        if (!hasRoom(footing, take))
            continue;
        const std::vector<Fault> faults = play(std::move(take), tally);
        ++tried;
        tally.stagings.worked += faults.empty();
        for (Fault fault : faults) {
            fault.spot = spot;
            fault.trial = {.pitch = sequencePitch, .yaw = yaw};
            ++found.try_emplace(fault.kind, fault).first->second.severity;
        }
    }
    tally.stagings.tried += tried;
    for (auto &[kind, fault] : found) {
        fault.severity /= tried;
        tally.faults.push_back(fault);
    }
}

std::vector<Fault> SequenceJudge::play(Take take, FaultTally &tally) const
{
    const Sequence &sequence = *m_scene.staged();
    Playtest playtest(m_scene.cameras, m_scene.scenery, std::move(take), m_scene.aspect);
    const Camera &camera = playtest.camera();
    const Sequencer &sequencer = camera.rig().sequencer();
    std::vector<Fault> faults;
    const auto note = [&](const std::optional<Fault> &fault) {
        if (fault && std::ranges::count(faults, fault->kind, &Fault::kind) == 0)
            faults.push_back(*fault);
    };
    std::vector<std::optional<Served>> served(sequence.shots.size());
    for (int frame = 0; playtest.time() < playtest.take().duration;) {
        const Vec3 lastEye = camera.view().position;
        const int jumps = playtest.jumps();
        const bool wasBlending = isBlending(camera.rig());
        const std::pair wasAt(sequencer.index(), sequencer.shot());
        frame += framesToNextLook(camera);
        playtest.advanceTo(frame * trialStep);

        const int top = camera.rig().stack().top();
        const bool cuts = playtest.jumps() != jumps;
        const bool blends = isBlending(camera.rig());
        ++tally.views[top];
        if (wasAt != std::pair(sequencer.index(), sequencer.shot())) {
            const std::optional<Blend> &asked =
                sequencer.sequence() ? sequence.shots[sequencer.shot()].blend : sequence.exit;
            const bool wantsBlend = asked ? asked->time > 0 : !sequencer.sequence();
            tally.stagings.blends += wantsBlend;
            tally.stagings.cutBlends += wantsBlend && cuts;
        }

        const Vec3 position = playtest.subject().position;
        Fault fault{.mode = top, .time = playtest.time(), .position = position, .point = position};
        std::optional<Clip> clip = m_clips.clipOf(playtest);
        // A fast blend could take the eye through a wall between two clear frames.
        if (!clip && !cuts && (blends || wasBlending))
            clip = m_clips.sightClip(lastEye, camera.view().position, {m_undrawn});
        if (clip) {
            Fault clipped = fault;
            clipped.object = clip->object;
            clipped.amount = clip->cause == Clip::Cause::Sight ? 1 : 0;
            note(clipped);
        }
        if (!sequencer.sequence() || blends)
            continue;

        const Mode &mode = m_scene.cameras->modes[top];
        const bool isPulledIn = glm::length(camera.explanation()[Stage::Collision]) > 1;
        const Served now = isPulledIn                                           ? Served::PulledIn
                           : top == sequence.shots[sequencer.shot()].mode.index ? Served::First
                                                                                : Served::Alternative;
        served[sequencer.shot()] = std::max(served[sequencer.shot()].value_or(now), now);
        if (mode.isStaged())
            note(faultOfHead(playtest, mode.stage.role, fault));
        if (mode.isStaged() && mode.stage.type == StageType::Both)
            note(faultOfHead(playtest, mode.stage.other, fault));
    }
    for (const std::optional<Served> &how : served) {
        if (how)
            ++tally.stagings.shots[size_t(*how)];
    }
    return faults;
}

std::optional<Fault> SequenceJudge::faultOfHead(const Playtest &playtest, const Ref &role, Fault fault) const
{
    const Take &take = playtest.take();
    const Camera &camera = playtest.camera();
    const std::vector<Capsule> actors = actorsOf(take, m_scene.cameras->project.character);
    const auto isIt = [&](const Entry<TakeTarget> &target) { return target.key.name == role.name; };
    const Capsule &framed = actors[std::ranges::find_if(take.targets, isIt) - take.targets.begin()];
    const Vec3 head = middleOfHead(framed);
    const Vec3 &eye = camera.view().position;
    const Vec3 wanted = eye - camera.explanation()[Stage::Collision] - camera.explanation()[Stage::Guard];
    const auto hides = [&](const Capsule &actor) { return &actor != &framed && isInTheWay(actor, eye, head); };

    fault.role = role.index;
    if (glm::distance(eye, head) < std::min(framed.radius, 0.9 * glm::distance(wanted, head))) {
        fault.kind = FaultKind::Collapsed;
    } else if (!isWellInPicture(camera.view(), camera.screenAspect(), head)) {
        fault.kind = FaultKind::Offscreen;
    } else if (const std::optional<Clip> crossing = m_clips.sightClip(head, eye, {m_undrawn})) {
        fault.kind = FaultKind::Occluded;
        fault.object = crossing->object;
    } else if (std::ranges::any_of(actors, hides)) {
        fault.kind = FaultKind::Occluded;
    } else {
        return std::nullopt;
    }
    return fault;
}

} // namespace jibarm
