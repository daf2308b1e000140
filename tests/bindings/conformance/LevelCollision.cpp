#include "LevelCollision.h"

#include "runtime/math/Rotation.h"
#include "world/Level.h"

using namespace jibarm;

namespace {

struct HostedLevel
{
    std::shared_ptr<const Level> level;
    Axes axes;
    double unit = 1;
    std::string hitName;

    Vec3 pointIn(const jibarm_vec3 &point) const { return axes.toLocal({point.x, point.y, point.z}) * unit; }
};

CollisionFilter filterIn(const jibarm_filter &filter)
{
    return {filter.world != 0, filter.characters != 0, {filter.skipped, filter.skipped_count}};
}

jibarm_bool report(HostedLevel &hosted, const Contact &contact, jibarm_hit &hit)
{
    hosted.hitName = hosted.level->cameraCollision().objectName(contact.object);
    hit.name = hosted.hitName.c_str();
    hit.object = contact.object;
    hit.kind = contact.kind == ObjectKind::Blocker ? JIBARM_OBJECT_BLOCKER : JIBARM_OBJECT_WORLD;
    return 1;
}

} // namespace

void *openLevel(const char *file, const char *blockers, jibarm_space space)
{
    LevelSettings settings;
    settings.file = file;
    settings.spawn = Vec3();
    settings.marks = {{blockers, ObjectMark::CameraOnly}};
    HostedLevel hosted{loadLevel(settings, ".").level};
    if (space != JIBARM_SPACE_UNREAL) {
        hosted.axes = {{0, 0, space == JIBARM_SPACE_UNITY ? 1 : -1}, {1, 0, 0}, {0, 1, 0}};
        hosted.unit = 100;
    }
    return hosted.level ? new HostedLevel(std::move(hosted)) : nullptr;
}

void closeLevel(void *level)
{
    delete static_cast<HostedLevel *>(level);
}

jibarm_bool sweepLevel(void *level, const jibarm_sweep *sweep, const jibarm_filter *filter, jibarm_hit *hit)
{
    HostedLevel &hosted = *static_cast<HostedLevel *>(level);
    const std::optional<Hit> found = hosted.level->cameraCollision().sweep(
        hosted.pointIn(sweep->from), hosted.pointIn(sweep->to), sweep->radius * hosted.unit, filterIn(*filter));
    if (!found)
        return 0;
    const Vec3 normal = hosted.axes.toWorld(found->normal);
    hit->normal = {normal.x, normal.y, normal.z};
    hit->fraction = found->fraction;
    return report(hosted, *found, *hit);
}

jibarm_bool overlapLevel(void *level, const jibarm_pyramid *pyramid, const jibarm_filter *filter, jibarm_hit *hit)
{
    HostedLevel &hosted = *static_cast<HostedLevel *>(level);
    Pyramid solid{hosted.pointIn(pyramid->apex)};
    for (size_t i = 0; i < solid.base.size(); ++i)
        solid.base[i] = hosted.pointIn(pyramid->base[i]);
    const std::optional<Contact> found = hosted.level->cameraCollision().overlap(solid, filterIn(*filter));
    return found ? report(hosted, *found, *hit) : 0;
}
