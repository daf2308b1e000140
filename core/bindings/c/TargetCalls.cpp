#include "bindings/c/Objects.h"
#include "runtime/support/Text.h"

// The C API: things in the world that a camera frames, or looks through.

using namespace jibarm;
using namespace jibarm::capi;

namespace {

using Front = EngineSpace::Front;

jibarm_status findTarget(const GameCamera &game, const char *name, int &target)
{
    JIBARM_TRY(checkName(name, "the target's name"));
    target = game.findTarget(name);
    return target >= 0 ? JIBARM_OK : fail(JIBARM_ERROR_NAME, {"the camera has no target ", inQuotes(name)});
}

} // namespace

jibarm_status jibarm_camera_set_focus(jibarm_camera *camera, const jibarm_focus *focus)
{
    return cameras.use(camera, [&](GameCamera &game) {
        jibarm_focus theirs;
        Vec3 position;
        double radius = 0;
        JIBARM_TRY(readStruct(focus, theirs, "focus"));
        if (theirs.object == 0)
            return fail(JIBARM_ERROR_ARGUMENT, {"focus.object is 0, which stands for none"});
        JIBARM_TRY(game.space().pointIn(theirs.position, position, "focus.position"));
        JIBARM_TRY(game.space().lengthIn(theirs.radius, radius, "focus.radius"));
        JIBARM_TRY(checkRange(theirs.weight, 0, 1000, "focus.weight"));
        return game.setFocus(theirs.object, position, radius, theirs.weight);
    });
}

jibarm_status jibarm_camera_remove_focus(jibarm_camera *camera, uint64_t object)
{
    return cameras.use(camera, [&](GameCamera &game) { return game.removeFocus(object); });
}

jibarm_status jibarm_camera_set_lock(jibarm_camera *camera, uint64_t object)
{
    return cameras.use(
        camera, [&](GameCamera &game) { return game.setLock(object != 0 ? std::optional(object) : std::nullopt); });
}

jibarm_status jibarm_camera_get_lock(jibarm_camera *camera, uint64_t *object)
{
    return cameras.use(camera, [&](const GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkPointer(object, "object"));
        *object = game.camera().group().locked().value_or(0);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_set_target(jibarm_camera *camera, const char *name, const jibarm_target *target,
                                       const char *mode)
{
    return cameras.use(camera, [&](GameCamera &game) {
        const EngineSpace &space = game.space();
        jibarm_target theirs;
        ViewTarget ours;
        JIBARM_TRY(checkName(name, "the target's name"));
        JIBARM_TRY(readStruct(target, theirs, "target"));
        if (mode)
            JIBARM_TRY(findName(game.symbols(), NameKind::Mode, mode, ours.mode));
        JIBARM_TRY(space.pointIn(theirs.position, ours.subject.position, "target.position"));
        JIBARM_TRY(space.rotationIn(theirs.rotation, mode ? Front::Subject : Front::Camera, ours.subject.rotation,
                                    "target.rotation"));
        if (theirs.fov != 0)
            JIBARM_TRY(space.fovIn(theirs.fov, game.camera().screenAspect(), ours.lens.fov, "target.fov"));
        return game.setTarget(name, ours, theirs.teleported);
    });
}

jibarm_status jibarm_camera_remove_target(jibarm_camera *camera, const char *name)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        int target = 0;
        JIBARM_TRY(findTarget(game, name, target));
        if (target == playerTarget)
            return fail(JIBARM_ERROR_ARGUMENT, {"the target \"player\" cannot be removed; clear the subject instead"});
        game.removeTarget(target);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_look_through(jibarm_camera *camera, const char *target, const jibarm_blend *blend)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        int index = 0;
        jibarm_blend theirs = defaults<jibarm_blend>;
        JIBARM_TRY(findTarget(game, target, index));
        if (blend)
            JIBARM_TRY(readStruct(blend, theirs, "blend"));
        JIBARM_TRY(checkRange(theirs.shape, JIBARM_EASE_LINEAR, JIBARM_EASE_ROOT, "blend.shape"));
        JIBARM_TRY(checkTime(theirs.time, "blend.time"));
        JIBARM_TRY(checkRange(theirs.exponent, 0, 100, "blend.exponent"));
        game.lookThrough(
            index, {theirs.time, EaseShape(theirs.shape), theirs.exponent, theirs.lock != 0, theirs.pre_blended != 0});
        return JIBARM_OK;
    });
}
