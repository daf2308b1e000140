#include "bindings/c/Objects.h"
#include "runtime/support/Text.h"

// The C API: what a game tells its camera.

using namespace jibarm;
using namespace jibarm::capi;

namespace {

using Front = EngineSpace::Front;

/// For a request that cannot fail once it has its camera.
template <typename Request>
jibarm_status ask(jibarm_camera *camera, Request request)
{
    return cameras.use(camera, [&](GameCamera &game) {
        request(game);
        return JIBARM_OK;
    });
}

/// For a request about something in the bundle.
template <typename Request>
jibarm_status askAbout(jibarm_camera *camera, NameKind kind, const char *name, Request request)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        int index = 0;
        JIBARM_TRY(findName(game.symbols(), kind, name, index));
        if constexpr (std::is_void_v<decltype(request(game, index))>) {
            request(game, index);
            return JIBARM_OK;
        } else {
            return request(game, index);
        }
    });
}

jibarm_status subjectIn(const EngineSpace &space, const jibarm_subject *given, Subject &subject)
{
    jibarm_subject theirs;
    JIBARM_TRY(readStruct(given, theirs, "subject"));
    JIBARM_TRY(space.pointIn(theirs.position, subject.position, "subject.position"));
    JIBARM_TRY(space.rotationIn(theirs.rotation, Front::Subject, subject.rotation, "subject.rotation"));
    JIBARM_TRY(space.offsetIn(theirs.velocity, subject.velocity, "subject.velocity"));
    JIBARM_TRY(space.lengthIn(theirs.radius, subject.radius, "subject.radius"));
    JIBARM_TRY(space.lengthIn(theirs.half_height, subject.halfHeight, "subject.half_height"));
    subject.grounded = theirs.on_ground != 0;
    if (theirs.object != 0)
        subject.object = theirs.object;
    if (theirs.has_eye_offset)
        JIBARM_TRY(space.offsetIn(theirs.eye_offset, subject.eyeOffset.emplace(), "subject.eye_offset"));
    if (theirs.platform == 0)
        return JIBARM_OK;
    Platform &platform = subject.platform.emplace(Platform{{}, theirs.platform});
    JIBARM_TRY(space.pointIn(theirs.platform_position, platform.position, "subject.platform_position"));
    return space.rotationIn(theirs.platform_rotation, Front::Subject, platform.rotation, "subject.platform_rotation");
}

jibarm_status stickIn(double x, double y, Vec2 &stick)
{
    JIBARM_TRY(checkNumber(x, "stick_x"));
    JIBARM_TRY(checkNumber(y, "stick_y"));
    // A 16-bit axis reaches a little past -1.
    stick = glm::clamp(Vec2(x, y), -1.0, 1.0);
    return JIBARM_OK;
}

jibarm_status colorIn(const jibarm_color &color, double brightest, Vec3 &result, const char *what)
{
    for (const double part : {color.r, color.g, color.b})
        JIBARM_TRY(checkRange(part, 0, brightest, what));
    result = {color.r, color.g, color.b};
    return JIBARM_OK;
}

jibarm_status checkSettable(const Symbols &symbols, int parameter)
{
    if (parameter >= StanceParameter)
        return JIBARM_OK;
    return fail(JIBARM_ERROR_ARGUMENT,
                {"the camera works out ", inQuotes(symbols.name(NameKind::Parameter, parameter)), " itself"});
}

jibarm_status countTag(jibarm_camera *camera, const char *tag, int change)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkName(tag, "tag"));
        if (!isValidTag(tag))
            return fail(JIBARM_ERROR_ARGUMENT, {inQuotes(tag), " is no tag; write names joined by dots"});
        game.countTag(tag, change);
        return JIBARM_OK;
    });
}

} // namespace

jibarm_status jibarm_camera_set_level(jibarm_camera *camera, const char *level)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        if (int named = 0; level && *level)
            JIBARM_TRY(findName(game.symbols(), NameKind::Level, level, named));
        game.setLevel(level ? game.camera().assets().findLevel(level) : -1);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_set_aspect(jibarm_camera *camera, double aspect)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkRange(aspect, 0.01, 100, "aspect"));
        game.setAspect(aspect);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_set_reduced_motion(jibarm_camera *camera, jibarm_bool reduced)
{
    return ask(camera, [&](GameCamera &game) { game.setReducedMotion(reduced); });
}

jibarm_status jibarm_camera_set_debug(jibarm_camera *camera, jibarm_bool on)
{
    return ask(camera, [&](GameCamera &game) { game.setDebug(on); });
}

jibarm_status jibarm_camera_set_collision(jibarm_camera *camera, jibarm_sweep_callback sweep,
                                          jibarm_overlap_callback overlap, void *user)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        if (overlap && !sweep)
            return fail(JIBARM_ERROR_ARGUMENT, {"overlap needs sweep beside it"});
        game.setCollision({sweep, overlap, user});
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_set_subject(jibarm_camera *camera, const jibarm_subject *subject)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        Subject ours;
        JIBARM_TRY(subjectIn(game.space(), subject, ours));
        game.setSubject(ours);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_teleport(jibarm_camera *camera, const jibarm_subject *subject, jibarm_bool carry)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        Subject ours;
        JIBARM_TRY(subjectIn(game.space(), subject, ours));
        game.teleport(ours, carry ? TeleportKind::Carry : TeleportKind::Reset);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_clear_subject(jibarm_camera *camera)
{
    return ask(camera, [](GameCamera &game) { game.clearSubject(); });
}

jibarm_status jibarm_camera_look(jibarm_camera *camera, double mouseX, double mouseY, double stickX, double stickY,
                                 double dt)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        Vec2 stick;
        JIBARM_TRY(checkNumber(mouseX, "mouse_x"));
        JIBARM_TRY(checkNumber(mouseY, "mouse_y"));
        JIBARM_TRY(stickIn(stickX, stickY, stick));
        JIBARM_TRY(checkTime(dt, "dt"));
        game.look({mouseX, mouseY}, stick, dt);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_set_aim(jibarm_camera *camera, const jibarm_quat *aim)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        Rotation ours;
        JIBARM_TRY(checkPointer(aim, "aim"));
        JIBARM_TRY(game.space().rotationIn(*aim, Front::Camera, ours, "aim"));
        game.setAim(ours);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_steer(jibarm_camera *camera, double stickX, double stickY, jibarm_vec3 *direction)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        Vec2 stick;
        JIBARM_TRY(stickIn(stickX, stickY, stick));
        JIBARM_TRY(checkPointer(direction, "direction"));
        *direction = game.space().directionOut(game.steer({stick.y, stick.x}));
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_set_action(jibarm_camera *camera, const char *action, jibarm_bool held)
{
    return askAbout(camera, NameKind::Action, action,
                    [&](GameCamera &game, int index) { game.setAction(index, held); });
}

jibarm_status jibarm_camera_set_control(jibarm_camera *camera, const char *control, jibarm_bool down)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkPointer(control, "control"));
        game.setControl(control, down);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_set_context(jibarm_camera *camera, const char *context, jibarm_bool active)
{
    return askAbout(camera, NameKind::Context, context,
                    [&](GameCamera &game, int index) { game.setContext(index, active); });
}

jibarm_status jibarm_camera_set_parameter(jibarm_camera *camera, const char *parameter, double value)
{
    return askAbout(camera, NameKind::Parameter, parameter, [&](GameCamera &game, int index) -> jibarm_status {
        JIBARM_TRY(checkSettable(game.symbols(), index));
        JIBARM_TRY(checkNumber(value, "value"));
        game.setParameter(index, value);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_set_choice(jibarm_camera *camera, const char *parameter, const char *value)
{
    return askAbout(camera, NameKind::Parameter, parameter, [&](GameCamera &game, int index) -> jibarm_status {
        JIBARM_TRY(checkPointer(value, "value"));
        const Parameter &settings = game.symbols().parameters()[index];
        const auto found = std::find(settings.values.begin(), settings.values.end(), std::string_view(value));
        if (settings.type != ParameterType::Choice || found == settings.values.end())
            return fail(JIBARM_ERROR_NAME,
                        {inQuotes(parameter), " takes ", settings.expectation(), ", not ", inQuotes(value)});
        game.setParameter(index, double(found - settings.values.begin()));
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_add_tag(jibarm_camera *camera, const char *tag)
{
    return countTag(camera, tag, 1);
}

jibarm_status jibarm_camera_remove_tag(jibarm_camera *camera, const char *tag)
{
    return countTag(camera, tag, -1);
}

jibarm_status jibarm_camera_set_override(jibarm_camera *camera, const char *owner, const char *mode)
{
    return askAbout(camera, NameKind::Mode, mode, [&](GameCamera &game, int index) {
        JIBARM_TRY(checkName(owner, "owner"));
        return game.setOverride(owner, index);
    });
}

jibarm_status jibarm_camera_clear_override(jibarm_camera *camera, const char *owner)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkName(owner, "owner"));
        game.clearOverride(owner);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_play_shake(jibarm_camera *camera, const char *shake, double scale,
                                       const jibarm_vec3 *origin)
{
    return askAbout(camera, NameKind::Shake, shake, [&](GameCamera &game, int index) -> jibarm_status {
        std::optional<Vec3> ours;
        JIBARM_TRY(checkRange(scale, 0, 100, "scale"));
        if (origin)
            JIBARM_TRY(game.space().pointIn(*origin, ours.emplace(), "origin"));
        game.playShake(index, scale, ours);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_stop_shake(jibarm_camera *camera, const char *shake, jibarm_bool atOnce)
{
    return askAbout(camera, NameKind::Shake, shake,
                    [&](GameCamera &game, int index) { game.stopShake(index, atOnce); });
}

jibarm_status jibarm_camera_start_modifier(jibarm_camera *camera, const char *modifier)
{
    return askAbout(camera, NameKind::Modifier, modifier,
                    [&](GameCamera &game, int index) { game.setModifier(index, true, false); });
}

jibarm_status jibarm_camera_stop_modifier(jibarm_camera *camera, const char *modifier, jibarm_bool atOnce)
{
    return askAbout(camera, NameKind::Modifier, modifier,
                    [&](GameCamera &game, int index) { game.setModifier(index, false, atOnce); });
}

jibarm_status jibarm_camera_start_fade(jibarm_camera *camera, const jibarm_fade *fade)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        jibarm_fade theirs;
        Vec3 color;
        JIBARM_TRY(readStruct(fade, theirs, "fade"));
        JIBARM_TRY(checkRange(theirs.from, 0, 1, "fade.from"));
        JIBARM_TRY(checkRange(theirs.to, 0, 1, "fade.to"));
        JIBARM_TRY(checkTime(theirs.time, "fade.time"));
        JIBARM_TRY(colorIn(theirs.color, 1, color, "fade.color"));
        game.startFade({theirs.from, theirs.to, theirs.time, color, theirs.hold != 0, theirs.audio != 0});
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_stop_fade(jibarm_camera *camera)
{
    return ask(camera, [](GameCamera &game) { game.stopFade(); });
}

jibarm_status jibarm_camera_set_color_scale(jibarm_camera *camera, const jibarm_color *scale, double time)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        Vec3 color;
        JIBARM_TRY(checkPointer(scale, "scale"));
        JIBARM_TRY(colorIn(*scale, 16, color, "scale"));
        JIBARM_TRY(checkTime(time, "time"));
        game.setColorScale({color, time});
        return JIBARM_OK;
    });
}
