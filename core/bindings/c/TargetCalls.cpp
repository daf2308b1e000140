#include "bindings/c/Objects.h"
#include "runtime/host/ObjectName.h"
#include "runtime/support/Text.h"

// The C API: things in the world that a camera frames, or looks through.

using namespace jibarm;
using namespace jibarm::capi;
using namespace jibarm::requests;

jibarm_status jibarm_camera_set_focus(jibarm_camera *camera, const jibarm_focus *focus)
{
    return ask<Focus>(camera, [&](const GameCamera &game, Focus &ours) {
        jibarm_focus theirs;
        JIBARM_TRY(readStruct(focus, theirs, "focus"));
        if (theirs.object == 0)
            return fail(JIBARM_ERROR_ARGUMENT, {"focus.object is 0, which stands for none"});
        ours.focus = {.name = nameOfObject(theirs.object), .weight = theirs.weight};
        JIBARM_TRY(game.space().pointIn(theirs.position, ours.focus.position, "focus.position"));
        JIBARM_TRY(game.space().lengthIn(theirs.radius, ours.focus.radius, "focus.radius"));
        return checkRange(theirs.weight, 0, 1000, "focus.weight");
    });
}

jibarm_status jibarm_camera_remove_focus(jibarm_camera *camera, uint64_t object)
{
    return ask(camera, LoseTarget{nameOfObject(object)});
}

jibarm_status jibarm_camera_set_lock(jibarm_camera *camera, uint64_t object)
{
    return cameras.use(camera, [&](GameCamera &game) {
        // Saying it again must not make the player's own lock one that holds at any distance.
        if (game.camera().group().locked().value_or(0) == object)
            return jibarm_status(JIBARM_OK);
        return game.ask(Lock{object != 0 ? nameOfObject(object) : playerTargetName});
    });
}

jibarm_status jibarm_camera_get_lock(jibarm_camera *camera, uint64_t *object)
{
    return tell(camera, object, "object",
                [](const GameCamera &game, uint64_t &result) { result = game.camera().group().locked().value_or(0); });
}

jibarm_status jibarm_camera_set_target(jibarm_camera *camera, const char *name, const jibarm_target *target,
                                       const char *mode)
{
    return ask<PlaceTarget>(camera, [&](const GameCamera &game, PlaceTarget &request) -> jibarm_status {
        const EngineSpace &space = game.space();
        jibarm_target theirs;
        JIBARM_TRY(checkName(name, "the target's name"));
        JIBARM_TRY(readStruct(target, theirs, "target"));
        if (int index = 0; mode)
            JIBARM_TRY(findName(game.symbols(), NameKind::Mode, mode, index));
        Placement &ours = request.target;
        ours = {.name = name, .mode = mode ? mode : "", .teleport = theirs.teleported != 0};
        if (theirs.object != 0)
            ours.object = theirs.object;
        const bool isBody = mode || theirs.radius != 0 || theirs.half_height != 0;
        JIBARM_TRY(space.pointIn(theirs.position, ours.position, "target.position"));
        JIBARM_TRY(space.rotationIn(theirs.rotation, isBody ? EngineSpace::Front::Subject : EngineSpace::Front::Camera,
                                    ours.rotation, "target.rotation"));
        JIBARM_TRY(space.lengthIn(theirs.radius, ours.radius, "target.radius"));
        JIBARM_TRY(space.lengthIn(theirs.half_height, ours.halfHeight, "target.half_height"));
        JIBARM_TRY(space.upIn(theirs.up, ours.up, "target.up"));
        return theirs.fov == 0 ? JIBARM_OK
                               : space.fovIn(theirs.fov, game.camera().screenAspect(), ours.fov, "target.fov");
    });
}

jibarm_status jibarm_camera_remove_target(jibarm_camera *camera, const char *name)
{
    return cameras.use(camera, [&](GameCamera &game) {
        JIBARM_TRY(checkName(name, "the target's name"));
        if (std::string_view(name) == playerTargetName)
            return fail(JIBARM_ERROR_ARGUMENT, {"the target \"player\" cannot be removed; clear the subject instead"});
        return game.ask(LoseTarget{name});
    });
}

jibarm_status jibarm_camera_look_through(jibarm_camera *camera, const char *target, const jibarm_blend *blend)
{
    return ask<LookThrough>(camera, [&](const GameCamera &, LookThrough &ours) -> jibarm_status {
        jibarm_blend theirs = defaults<jibarm_blend>;
        JIBARM_TRY(checkName(target, "the target's name"));
        if (blend)
            JIBARM_TRY(readStruct(blend, theirs, "blend"));
        JIBARM_TRY(checkRange(theirs.shape, JIBARM_EASE_LINEAR, JIBARM_EASE_ROOT, "blend.shape"));
        JIBARM_TRY(checkTime(theirs.time, "blend.time"));
        JIBARM_TRY(checkRange(theirs.exponent, 0, 100, "blend.exponent"));
        ours = {target,
                {theirs.time, EaseShape(theirs.shape), theirs.exponent, theirs.lock != 0, theirs.pre_blended != 0}};
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_set_interface(jibarm_camera *camera, const char *target)
{
    return ask(camera, Interface{target ? target : playerTargetName});
}

jibarm_status jibarm_camera_protect(jibarm_camera *camera, const char *target)
{
    return ask(camera, Protect{target ? target : playerTargetName});
}
