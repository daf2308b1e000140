#include "analysis/audit/SequenceTake.h"

namespace jibarm {

namespace {

/// Of one shot, or of the blend back, so that an hour's wait does not stall the audit.
constexpr double longestPlayed = 30;

TakeTarget standInFor(const RoleSettings &role, const Footing &footing, double yaw, const Level *level)
{
    constexpr double mostRise = 100;
    const double radius = Dummy().radius * role.height / RoleSettings().height;
    Vec3 feet = footing.feet + axesOf({0, yaw, 0}).toWorld(role.position);
    if (level && role.position.z == 0) {
        const Vec3 above = feet + worldUp * (mostRise + radius);
        if (const std::optional<Touch> floor = level->solids().probe(above, worldUp * (-2 * mostRise), radius))
            feet.z += mostRise * (1 - 2 * floor->fraction);
    }
    const Vec3 center = glm::round((feet + worldUp * (role.height / 2)) * 100.0) / 100.0 + 0.0;
    return {.keys = {{.position = center, .rotation = Vec3(0, wrapAngle(yaw + role.yaw), 0)}},
            .radius = radius,
            .halfHeight = role.height / 2};
}

} // namespace

Take sequenceTake(const AuditScene &scene, const Footing &footing, double yaw)
{
    const CameraSet &cameras = *scene.cameras;
    const Sequence &sequence = *scene.staged();
    Take take = trialTake(scene, footing, {.pitch = sequencePitch, .yaw = yaw}, {&footing.feet, 1});
    // With a track of input the aim is free, and the sequence may turn it at the end.
    take.keys.front().mouse = Vec2(0);

    double time = 0;
    const auto addEvent = [&](Requests requests) {
        if (!requests.empty())
            take.events.push_back({std::round(time * 1e6) / 1e6, std::move(requests)});
    };
    Requests unweighed;
    Requests opening;
    for (const auto &[key, role] : sequence.roles) {
        if (role.player || key.name == playerTargetName) {
            opening.emplace_back(requests::BindRole{{key.name, playerTargetName}});
        } else {
            take.targets.push_back({{key.name}, standInFor(role, footing, yaw, scene.scenery.level.get())});
            // Or the player's camera would lock on to them.
            unweighed.emplace_back(requests::Weigh{{key.name, 0}});
        }
    }
    addEvent(unweighed);

    // The first shot needs a view to blend from.
    time = 0.25;
    opening.emplace_back(requests::PlaySequence{sequence.id});
    addEvent(opening);
    for (const SequenceShot &shot : sequence.shots) {
        time += std::min(shot.duration, longestPlayed);
        if (sequence.loop && &shot == &sequence.shots.back())
            addEvent({requests::StopSequence()});
        else if (shot.hold || shot.duration > longestPlayed)
            addEvent({requests::NextShot()});
    }
    const Blend &usual = cameras.blendBetween(sequence.shots.back().mode.index, cameras.project.defaultMode.index);
    take.duration = std::ceil(4 * (time + std::min(sequence.exit.value_or(usual).time, longestPlayed)) + 0.5) / 4;
    return take;
}

} // namespace jibarm
