#include "bindings/c/DebugLines.h"
#include "bindings/c/Objects.h"

// The C API: the update, and what a game reads after it.

using namespace jibarm;
using namespace jibarm::capi;

namespace {

jibarm_color colorOut(const Vec3 &color)
{
    return {color.x, color.y, color.z};
}

jibarm_view viewOut(const GameCamera &game)
{
    const EngineSpace &space = game.space();
    const Camera &camera = game.camera();
    const View &view = camera.view();
    const Axes axes = axesOf(view.rotation);
    const Picture picture = pictureOf(view, camera.screenAspect());
    const Screen &screen = camera.director().screen();
    return {.orthographic = view.projection == Projection::Orthographic,
            .position = space.pointOut(view.position),
            .rotation = space.rotationOut(view.rotation, EngineSpace::Front::Camera),
            .forward = space.directionOut(axes.forward),
            .right = space.directionOut(axes.right),
            .up = space.directionOut(axes.up),
            .fov = space.fovOut(picture),
            .horizontal_fov = picture.horizontalFov,
            .vertical_fov = picture.verticalFov,
            .aspect = picture.aspect,
            .near_distance = space.lengthOut(view.nearDistance),
            .far_distance = space.lengthOut(view.farDistance),
            .ortho_size = space.orthoSizeOut(picture),
            .post_process = view.postProcess,
            .fade_color = colorOut(screen.fadeColor()),
            .fade_opacity = screen.fadeOpacity(),
            .volume = screen.volume(),
            .color_scale = colorOut(screen.colorScale()),
            .hide_subject = camera.hidesSubject(),
            .cramped = camera.director().cramped()};
}

} // namespace

jibarm_status jibarm_camera_update(jibarm_camera *camera, double dt)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkTime(dt, "dt"));
        game.update(dt);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_view(jibarm_camera *camera, jibarm_view *view)
{
    return cameras.use(camera, [&](const GameCamera &game) { return writeStruct(viewOut(game), view, "view"); });
}

jibarm_status jibarm_camera_get_aim(jibarm_camera *camera, jibarm_quat *aim)
{
    return cameras.use(camera, [&](const GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkPointer(aim, "aim"));
        *aim = game.space().rotationOut(game.camera().controlRotation(), EngineSpace::Front::Camera);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_action(jibarm_camera *camera, const char *action, jibarm_bool *held)
{
    return cameras.use(camera, [&](const GameCamera &game) -> jibarm_status {
        int index = 0;
        JIBARM_TRY(findName(game.symbols(), NameKind::Action, action, index));
        JIBARM_TRY(checkPointer(held, "held"));
        *held = game.camera().input().isHeld(index);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_parameter(jibarm_camera *camera, const char *parameter, double *value)
{
    return cameras.use(camera, [&](const GameCamera &game) -> jibarm_status {
        int index = 0;
        JIBARM_TRY(findName(game.symbols(), NameKind::Parameter, parameter, index));
        JIBARM_TRY(checkPointer(value, "value"));
        *value = game.camera().rig().inputs(game.camera().controlRotation()).parameter(index);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_mode(jibarm_camera *camera, const char **mode)
{
    return cameras.use(camera, [&](const GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkPointer(mode, "mode"));
        const int top = game.camera().rig().stack().top();
        *mode = top < 0 ? "" : game.symbols().name(NameKind::Mode, top).c_str();
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_tag_share(jibarm_camera *camera, const char *tag, double *share)
{
    return cameras.use(camera, [&](const GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkName(tag, "tag"));
        JIBARM_TRY(checkPointer(share, "share"));
        *share = game.camera().rig().tagShare(tag);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_output(jibarm_camera *camera, const char *output, double *value)
{
    return cameras.use(camera, [&](const GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkPointer(output, "output"));
        JIBARM_TRY(checkPointer(value, "value"));
        const Symbols &symbols = game.symbols();
        const Rig &rig = game.camera().rig();
        const bool isGraphs =
            symbols.find(NameKind::ModeOutput, output) < 0 && symbols.find(NameKind::Output, output) >= 0;
        int index = 0;
        JIBARM_TRY(findName(symbols, isGraphs ? NameKind::Output : NameKind::ModeOutput, output, index));
        *value = (isGraphs ? rig.graph().outputs() : rig.modeOutputs())[index];
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_events(jibarm_camera *camera, jibarm_event *events, uint32_t capacity, uint32_t *count)
{
    return cameras.use(camera, [&](const GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkPointer(count, "count"));
        game.events().write({events, capacity, *count});
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_debug_lines(jibarm_camera *camera, jibarm_line *lines, uint32_t capacity,
                                            uint32_t *count)
{
    return cameras.use(camera, [&](const GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkPointer(count, "count"));
        const ListWriter list(lines, capacity, *count);
        if (game.hasDebugLines())
            writeDebugLines(game.camera(), game.space(), list);
        return JIBARM_OK;
    });
}
