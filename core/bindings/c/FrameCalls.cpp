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

jibarm_view viewOut(const GameCamera &game, const Director::Result &result)
{
    const EngineSpace &space = game.space();
    const Camera &camera = game.camera();
    const View &view = result.view;
    const Axes axes = axesOf(view.rotation);
    const Picture picture = pictureOf(view, camera.screenAspect());
    const Screen &screen = camera.director().screen();
    const double sensorWidth = 2 * view.focalLength() * std::tan(radians(picture.horizontalFov) / 2);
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
            .near_distance = space.lengthOut(view.nearPlane()),
            .far_distance = space.lengthOut(view.farPlane()),
            .ortho_size = space.orthoSizeOut(picture),
            .post_process = view.postProcess,
            .fade_color = colorOut(screen.fadeColor()),
            .fade_opacity = screen.fadeOpacity(),
            .volume = screen.volume(),
            .color_scale = colorOut(screen.colorScale()),
            .hide_subject = camera.hidesSubject(),
            .cramped = result.cramped,
            .aim_origin = space.pointOut(result.steady.position),
            .aim_direction = space.directionOut(axesOf(result.steady.rotation).forward),
            .cut = result.cut,
            .underwater = result.underwater,
            .subject_opacity = camera.subjectOpacity(),
            .focal_length = view.focalLength(),
            .sensor_width = sensorWidth,
            .sensor_height = sensorWidth / picture.aspect,
            .focus_distance = space.lengthOut(view.focus),
            .aperture = view.opening > 1e-6 ? 1 / view.opening : 0,
            .shift_x = view.shift.x,
            .shift_y = view.shift.y};
}

/// By EventType.
constexpr std::array<jibarm_event_type, size_t(EventType::Warning) + 1> eventTypes{
    JIBARM_EVENT_MODE_ACTIVATED,  JIBARM_EVENT_MODE_DEACTIVATED,
    JIBARM_EVENT_STATE_ENTERED,   JIBARM_EVENT_ZONE_ENTERED,
    JIBARM_EVENT_ZONE_LEFT,       JIBARM_EVENT_ACTION_PRESSED,
    JIBARM_EVENT_ACTION_RELEASED, JIBARM_EVENT_TARGET_REACHED,
    JIBARM_EVENT_STAGE_REACHED,   JIBARM_EVENT_STAGE_REACHED,
    JIBARM_EVENT_NETWORK_REPORT,  JIBARM_EVENT_SHOT_STARTED,
    JIBARM_EVENT_SHOT_HELD,       JIBARM_EVENT_CUE,
    JIBARM_EVENT_SEQUENCE_ENDED,  JIBARM_EVENT_WARNING};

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
    return cameras.use(camera, [&](const GameCamera &game) {
        return writeStruct(viewOut(game, game.camera().director().result()), view, "view");
    });
}

jibarm_status jibarm_camera_get_previous_view(jibarm_camera *camera, jibarm_view *view)
{
    return cameras.use(camera, [&](const GameCamera &game) {
        return writeStruct(viewOut(game, game.camera().director().previous()), view, "view");
    });
}

jibarm_status jibarm_camera_get_aim(jibarm_camera *camera, jibarm_quat *aim)
{
    return tell(camera, aim, "aim", [](const GameCamera &game, jibarm_quat &result) {
        result = game.space().rotationOut(game.camera().worldAim(), EngineSpace::Front::Camera);
    });
}

jibarm_status jibarm_camera_get_action(jibarm_camera *camera, const char *action, jibarm_bool *held)
{
    return tell(camera, held, "held", [&](const GameCamera &game, jibarm_bool &result) -> jibarm_status {
        int index = 0;
        JIBARM_TRY(findName(game.symbols(), NameKind::Action, action, index));
        result = game.camera().input().isHeld(index);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_parameter(jibarm_camera *camera, const char *parameter, double *value)
{
    return tell(camera, value, "value", [&](const GameCamera &game, double &result) -> jibarm_status {
        int index = 0;
        JIBARM_TRY(findName(game.symbols(), NameKind::Parameter, parameter, index));
        result = game.camera().rig().inputs(game.camera().controlRotation()).parameter(index);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_mode(jibarm_camera *camera, const char **mode)
{
    return tell(camera, mode, "mode", [](const GameCamera &game, const char *&result) {
        const int top = game.camera().rig().stack().top();
        result = top < 0 ? "" : game.symbols().name(NameKind::Mode, top).c_str();
    });
}

jibarm_status jibarm_camera_get_sequence(jibarm_camera *camera, const char **sequence)
{
    return tell(camera, sequence, "sequence", [](const GameCamera &game, const char *&result) {
        const Sequence *playing = game.camera().rig().sequencer().sequence();
        result = playing ? playing->id.c_str() : "";
    });
}

jibarm_status jibarm_camera_get_stack(jibarm_camera *camera, jibarm_share *shares, uint32_t capacity, uint32_t *count)
{
    return tell(camera, count, "count", [&](const GameCamera &game, uint32_t &written) {
        ListWriter list(shares, capacity, written);
        const ModeStack &stack = game.camera().rig().stack();
        for (size_t i = 0; i < stack.layers().size(); ++i)
            list.add({game.symbols().name(NameKind::Mode, stack.layers()[i].mode).c_str(), stack.share(i)});
    });
}

jibarm_status jibarm_camera_get_occluders(jibarm_camera *camera, jibarm_occluder *occluders, uint32_t capacity,
                                          uint32_t *count)
{
    return tell(camera, count, "count", [&](const GameCamera &game, uint32_t &written) {
        ListWriter list(occluders, capacity, written);
        for (const Fading::Occluder &occluder : game.camera().director().fading().occluders())
            list.add({occluder.object, occluder.opacity});
    });
}

jibarm_status jibarm_camera_get_overrides(jibarm_camera *camera, jibarm_override *overrides, uint32_t capacity,
                                          uint32_t *count)
{
    return tell(camera, count, "count", [&](const GameCamera &game, uint32_t &written) {
        ListWriter list(overrides, capacity, written);
        for (const auto &[owner, mode] : game.camera().rig().overrides().claims())
            list.add({owner.name.data(), game.symbols().name(NameKind::Mode, mode).c_str(), owner.isAction});
    });
}

jibarm_status jibarm_camera_get_stages(jibarm_camera *camera, jibarm_stage *coordinator, jibarm_stage *player)
{
    return tell(camera, coordinator, "coordinator", [&](const GameCamera &game, jibarm_stage &first) -> jibarm_status {
        JIBARM_TRY(checkPointer(player, "player"));
        first = game.camera().startup().coordinator();
        *player = game.camera().startup().player();
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_get_tag_share(jibarm_camera *camera, const char *tag, double *share)
{
    return tell(camera, share, "share", [&](GameCamera &game, double &result) -> jibarm_status {
        JIBARM_TRY(checkName(tag, "tag"));
        result = game.tagShare(tag);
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
    return tell(camera, count, "count", [&](const GameCamera &game, uint32_t &written) {
        ListWriter list(events, capacity, written);
        for (const Event &event : game.camera().events()) {
            const jibarm_event_type type = eventTypes[size_t(event.type)];
            if (type != JIBARM_EVENT_STAGE_REACHED || game.camera().options().waitsForPlayer)
                list.add({.type = type, .name = event.name.data()});
        }
    });
}

jibarm_status jibarm_camera_get_network_report(jibarm_camera *camera, jibarm_network_report *report)
{
    return cameras.use(camera, [&](const GameCamera &game) {
        const std::optional<NetworkReport> &last = game.camera().networkReport();
        if (!last)
            return fail(JIBARM_ERROR_STATE,
                        {"there is no report yet; it takes the project's network.enabled, a local role and an update"});
        return writeStruct<jibarm_network_report>(
            {.rotation = last->rotation, .position = game.space().pointOut(last->position)}, report, "report");
    });
}

jibarm_status jibarm_camera_unpack_rotation(jibarm_camera *camera, uint32_t packed, jibarm_quat *rotation)
{
    return tell(camera, rotation, "rotation", [&](const GameCamera &game, jibarm_quat &result) {
        result = game.space().rotationOut(unpackRotation(packed), EngineSpace::Front::Camera);
    });
}

jibarm_status jibarm_camera_get_debug_lines(jibarm_camera *camera, jibarm_line *lines, uint32_t capacity,
                                            uint32_t *count)
{
    return tell(camera, count, "count", [&](const GameCamera &game, uint32_t &written) {
        const ListWriter list(lines, capacity, written);
        if (game.hasDebugLines())
            writeDebugLines(game.camera(), game.space(), list);
    });
}
