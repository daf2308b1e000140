#include "bindings/c/Objects.h"
#include "runtime/assets/TakeText.h"
#include "runtime/support/Text.h"

// The C API: what gameplay asks of its camera.

using namespace jibarm;
using namespace jibarm::capi;
using namespace jibarm::requests;

namespace {

jibarm_status colorIn(const jibarm_color &color, double brightest, Vec3 &result, const char *what)
{
    for (const double part : {color.r, color.g, color.b})
        JIBARM_TRY(checkRange(part, 0, brightest, what));
    result = {color.r, color.g, color.b};
    return JIBARM_OK;
}

} // namespace

jibarm_status jibarm_camera_request(jibarm_camera *camera, const char *json)
{
    return cameras.use(camera, [&](GameCamera &game) {
        JIBARM_TRY(checkPointer(json, "json"));
        Diagnostics problems;
        const Requests requests = readEvent(json, game.symbols(), problems);
        for (const Diagnostic &problem : problems) {
            if (problem.severity == Severity::Error)
                return fail(problem.missing.name.empty() ? JIBARM_ERROR_ARGUMENT : JIBARM_ERROR_NAME,
                            {toText(problem)});
        }
        return game.askAll(requests);
    });
}

jibarm_status jibarm_camera_set_level(jibarm_camera *camera, const char *level)
{
    if (!level)
        return ask(camera, LeaveLevel());
    return ask(camera, EnterLevel{*level ? level : ownLevel});
}

jibarm_status jibarm_camera_set_aspect(jibarm_camera *camera, double aspect)
{
    return ask<Aspect>(camera, [&](const GameCamera &, Aspect &ours) {
        return checkRange(ours.aspect = aspect, 0.01, 100, "aspect");
    });
}

jibarm_status jibarm_camera_set_parameter(jibarm_camera *camera, const char *parameter, double value)
{
    return ask<Set>(camera, [&](const GameCamera &game, Set &ours) -> jibarm_status {
        int index = 0;
        JIBARM_TRY(findName(game.symbols(), NameKind::Parameter, parameter, index));
        JIBARM_TRY(checkNumber(value, "value"));
        const Parameter &settings = game.symbols().parameters()[index];
        const double number = settings.confine(value);
        // A choice goes by name, so that a recording outlives a change of its order.
        ours = settings.type == ParameterType::Choice ? Set{{parameter, Name(settings.values[size_t(number)])}}
                                                      : setting(parameter, settings.scalarOf(number));
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_set_choice(jibarm_camera *camera, const char *parameter, const char *value)
{
    return ask<Set>(camera, [&](const GameCamera &game, Set &ours) -> jibarm_status {
        int index = 0;
        JIBARM_TRY(findName(game.symbols(), NameKind::Parameter, parameter, index));
        JIBARM_TRY(checkPointer(value, "value"));
        const Parameter &settings = game.symbols().parameters()[index];
        const auto found = std::find(settings.values.begin(), settings.values.end(), std::string_view(value));
        if (settings.type != ParameterType::Choice || found == settings.values.end())
            return fail(JIBARM_ERROR_NAME,
                        {inQuotes(parameter), " takes ", settings.expectation(), ", not ", inQuotes(value)});
        ours.parameter = {parameter, Name(value)};
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_add_tag(jibarm_camera *camera, const char *tag)
{
    return askAbout<AddTag>(camera, tag, "tag");
}

jibarm_status jibarm_camera_remove_tag(jibarm_camera *camera, const char *tag)
{
    return askAbout<RemoveTag>(camera, tag, "tag");
}

jibarm_status jibarm_camera_set_override(jibarm_camera *camera, const char *owner, const char *mode)
{
    return cameras.use(camera, [&](GameCamera &game) {
        JIBARM_TRY(checkName(owner, "owner"));
        JIBARM_TRY(checkPointer(mode, "mode"));
        return game.ask(Override{mode, owner});
    });
}

jibarm_status jibarm_camera_clear_override(jibarm_camera *camera, const char *owner)
{
    return cameras.use(camera, [&](GameCamera &game) {
        JIBARM_TRY(checkName(owner, "owner"));
        return game.ask(Clear{owner});
    });
}

jibarm_status jibarm_camera_set_stack_enabled(jibarm_camera *camera, jibarm_bool enabled)
{
    return ask(camera, Stack{enabled != 0});
}

jibarm_status jibarm_camera_bind_role(jibarm_camera *camera, const char *role, const char *target)
{
    return ask<BindRole>(camera, [&](const GameCamera &, BindRole &ours) -> jibarm_status {
        JIBARM_TRY(checkPointer(role, "role"));
        JIBARM_TRY(checkName(target, "the target's name"));
        ours.role = {role, target};
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_play_sequence(jibarm_camera *camera, const char *sequence)
{
    return askAbout<PlaySequence>(camera, sequence, "sequence");
}

jibarm_status jibarm_camera_next_shot(jibarm_camera *camera)
{
    return ask(camera, NextShot());
}

jibarm_status jibarm_camera_skip_sequence(jibarm_camera *camera)
{
    return ask(camera, SkipSequence());
}

jibarm_status jibarm_camera_stop_sequence(jibarm_camera *camera)
{
    return ask(camera, StopSequence());
}

jibarm_status jibarm_camera_play_shake(jibarm_camera *camera, const char *shake, double scale,
                                       const jibarm_vec3 *origin)
{
    return ask<PlayShake>(camera, [&](const GameCamera &game, PlayShake &ours) {
        JIBARM_TRY(checkPointer(shake, "shake"));
        JIBARM_TRY(checkRange(scale, 0, 100, "scale"));
        ours = {shake, scale};
        return origin ? game.space().pointIn(*origin, ours.at.emplace(), "origin") : JIBARM_OK;
    });
}

jibarm_status jibarm_camera_stop_shake(jibarm_camera *camera, const char *shake, jibarm_bool atOnce)
{
    return askAbout<StopShake>(camera, shake, "shake", atOnce != 0);
}

jibarm_status jibarm_camera_start_modifier(jibarm_camera *camera, const char *modifier)
{
    return askAbout<Enable>(camera, modifier, "modifier");
}

jibarm_status jibarm_camera_stop_modifier(jibarm_camera *camera, const char *modifier, jibarm_bool atOnce)
{
    return askAbout<Disable>(camera, modifier, "modifier", atOnce != 0);
}

jibarm_status jibarm_camera_add_modifier(jibarm_camera *camera, const char *name, const jibarm_modifier *modifier)
{
    return ask<AddModifier>(camera, [&](const GameCamera &, AddModifier &ours) {
        jibarm_modifier theirs = defaults<jibarm_modifier>;
        JIBARM_TRY(checkName(name, "the modifier's name"));
        if (modifier)
            JIBARM_TRY(readStruct(modifier, theirs, "modifier"));
        static_cast<ModifierOptions &>(ours.modifier) = {theirs.priority, theirs.exclusive != 0, theirs.enabled != 0,
                                                         theirs.time_in, theirs.time_out};
        ours.modifier.name = name;
        JIBARM_TRY(checkRange(theirs.priority, 0, 255, "modifier.priority"));
        JIBARM_TRY(checkTime(theirs.time_in, "modifier.time_in"));
        return checkTime(theirs.time_out, "modifier.time_out");
    });
}

jibarm_status jibarm_camera_remove_modifier(jibarm_camera *camera, const char *name)
{
    return askAbout<RemoveModifier>(camera, name, "the modifier's name");
}

jibarm_status jibarm_camera_set_offset(jibarm_camera *camera, const jibarm_offset *offset)
{
    return ask<Offset>(camera, [&](const GameCamera &game, Offset &ours) {
        jibarm_offset theirs{};
        if (offset)
            JIBARM_TRY(readStruct(offset, theirs, "offset"));
        ours.offset = {Vec3(theirs.forward, theirs.right, theirs.up) / game.space().lengthOut(1),
                       {theirs.turn.pitch, theirs.turn.yaw, theirs.turn.roll},
                       theirs.fov};
        for (const int axis : {0, 1, 2}) {
            JIBARM_TRY(checkNumber(ours.offset.position[axis], "the offset in centimeters"));
            JIBARM_TRY(checkNumber(ours.offset.rotation[axis], "offset.turn"));
        }
        return checkRange(theirs.fov, -maxFov, maxFov, "offset.fov");
    });
}

jibarm_status jibarm_camera_add_fov_offset(jibarm_camera *camera, double fov)
{
    return ask<FovOffset>(camera, [&](const GameCamera &, FovOffset &ours) {
        return checkRange(ours.fov = fov, -maxFov, maxFov, "fov");
    });
}

jibarm_status jibarm_camera_lock_fov(jibarm_camera *camera, double fov)
{
    return ask<LockFov>(camera, [&](const GameCamera &game, LockFov &ours) {
        return fov == 0 ? JIBARM_OK : game.space().fovIn(fov, game.camera().screenAspect(), ours.fov, "fov");
    });
}

jibarm_status jibarm_camera_start_fade(jibarm_camera *camera, const jibarm_fade *fade)
{
    return ask<Fade>(camera, [&](const GameCamera &, Fade &ours) {
        jibarm_fade theirs;
        JIBARM_TRY(readStruct(fade, theirs, "fade"));
        JIBARM_TRY(checkRange(theirs.from, 0, 1, "fade.from"));
        JIBARM_TRY(checkRange(theirs.to, 0, 1, "fade.to"));
        JIBARM_TRY(checkTime(theirs.time, "fade.time"));
        ours.fade = {theirs.from, theirs.to, theirs.time, {}, theirs.hold != 0, theirs.audio != 0};
        return colorIn(theirs.color, 1, ours.fade.color, "fade.color");
    });
}

jibarm_status jibarm_camera_stop_fade(jibarm_camera *camera)
{
    return ask(camera, StopFade());
}

jibarm_status jibarm_camera_set_color_scale(jibarm_camera *camera, const jibarm_color *scale, double time)
{
    return ask<ColorScale>(camera, [&](const GameCamera &, ColorScale &ours) {
        JIBARM_TRY(checkPointer(scale, "scale"));
        JIBARM_TRY(colorIn(*scale, 16, ours.change.to, "scale"));
        return checkTime(ours.change.time = time, "time");
    });
}
