#include "bindings/c/Objects.h"
#include "runtime/assets/Compile.h"
#include "runtime/settings/NameHint.h"
#include "runtime/support/Text.h"

#include <set>

// The C API: versions, errors, structs, bundles, and a camera's life.

using namespace jibarm;
using namespace jibarm::capi;

constinit HandleTable<LoadedBundle, jibarm_bundle, 0> capi::bundles;
constinit HandleTable<GameCamera, jibarm_camera, 1> capi::cameras;

namespace {

std::string linesOf(const Diagnostics &diagnostics, Severity severity)
{
    std::string lines;
    for (const Diagnostic &diagnostic : diagnostics) {
        if (diagnostic.severity == severity)
            lines.append(lines.empty() ? "" : "\n").append(toText(diagnostic));
    }
    return lines;
}

jibarm_status assetsOf(jibarm_bundle *bundle, std::shared_ptr<const CameraSet> &assets)
{
    return bundles.use(bundle, [&](const LoadedBundle &loaded) {
        assets = loaded.assets;
        return JIBARM_OK;
    });
}

EngineSpace::Front frontOf(jibarm_bool ofSubject)
{
    return ofSubject ? EngineSpace::Front::Subject : EngineSpace::Front::Camera;
}

jibarm_status checkOptions(const jibarm_camera_options &options)
{
    constexpr double largest = 4096;
    JIBARM_TRY(EngineSpace::check(options.space));
    JIBARM_TRY(checkRange(options.max_overrides, 1, largest, "max_overrides"));
    JIBARM_TRY(checkRange(options.max_shakes, 1, largest, "max_shakes"));
    JIBARM_TRY(checkRange(options.max_fades, 1, largest, "max_fades"));
    JIBARM_TRY(checkRange(options.max_events, 1, largest, "max_events"));
    JIBARM_TRY(checkRange(options.max_focuses, 1, largest, "max_focuses"));
    JIBARM_TRY(checkRange(options.level_yaw, -360, 360, "level_yaw"));
    JIBARM_TRY(checkRange(options.role, JIBARM_ROLE_LOCAL, JIBARM_ROLE_REMOTE, "role"));
    Vec3 origin;
    return EngineSpace(options.space).pointIn(options.level_origin, origin, "level_origin");
}

} // namespace

const char *jibarm_version()
{
    return JIBARM_VERSION;
}

const char *jibarm_status_text(jibarm_status status)
{
    static constexpr std::array texts{"ok",         "bad handle",       "bad argument", "unknown name",
                                      "bad bundle", "capacity used up", "camera busy",  "wrong state"};
    return size_t(status) < texts.size() ? texts[status] : "unknown status";
}

const char *jibarm_last_error()
{
    return lastError();
}

jibarm_status jibarm_rotation_from_angles(jibarm_space space, jibarm_bool ofSubject, const jibarm_angles *angles,
                                          jibarm_quat *rotation)
{
    JIBARM_TRY(EngineSpace::check(space));
    JIBARM_TRY(checkPointer(angles, "angles"));
    JIBARM_TRY(checkPointer(rotation, "rotation"));
    for (const double angle : {angles->pitch, angles->yaw, angles->roll})
        JIBARM_TRY(checkNumber(angle, "an angle"));
    *rotation = EngineSpace(space).rotationOut({angles->pitch, angles->yaw, angles->roll}, frontOf(ofSubject));
    return JIBARM_OK;
}

jibarm_status jibarm_rotation_to_angles(jibarm_space space, jibarm_bool ofSubject, const jibarm_quat *rotation,
                                        jibarm_angles *angles)
{
    JIBARM_TRY(EngineSpace::check(space));
    JIBARM_TRY(checkPointer(rotation, "rotation"));
    JIBARM_TRY(checkPointer(angles, "angles"));
    Rotation result;
    JIBARM_TRY(EngineSpace(space).rotationIn(*rotation, frontOf(ofSubject), result, "rotation"));
    *angles = {result.pitch, result.yaw, result.roll};
    return JIBARM_OK;
}

jibarm_status jibarm_camera_options_init(jibarm_camera_options *options, uint32_t size)
{
    return initStruct(options, size, "options");
}

jibarm_status jibarm_subject_init(jibarm_subject *subject, uint32_t size)
{
    return initStruct(subject, size, "subject");
}

jibarm_status jibarm_focus_init(jibarm_focus *focus, uint32_t size)
{
    return initStruct(focus, size, "focus");
}

jibarm_status jibarm_target_init(jibarm_target *target, uint32_t size)
{
    return initStruct(target, size, "target");
}

jibarm_status jibarm_blend_init(jibarm_blend *blend, uint32_t size)
{
    return initStruct(blend, size, "blend");
}

jibarm_status jibarm_fade_init(jibarm_fade *fade, uint32_t size)
{
    return initStruct(fade, size, "fade");
}

jibarm_status jibarm_view_init(jibarm_view *view, uint32_t size)
{
    return initStruct(view, size, "view");
}

jibarm_status jibarm_player_options_init(jibarm_player_options *options, uint32_t size)
{
    return initStruct(options, size, "options");
}

jibarm_status jibarm_offset_init(jibarm_offset *offset, uint32_t size)
{
    return initStruct(offset, size, "offset");
}

jibarm_status jibarm_modifier_init(jibarm_modifier *modifier, uint32_t size)
{
    return initStruct(modifier, size, "modifier");
}

jibarm_status jibarm_network_report_init(jibarm_network_report *report, uint32_t size)
{
    return initStruct(report, size, "report");
}

jibarm_status jibarm_bundle_load(const char *text, uint32_t length, const char *name, jibarm_bundle **bundle)
{
    JIBARM_TRY(checkPointer(bundle, "bundle"));
    *bundle = nullptr;
    JIBARM_TRY(checkPointer(text, "text"));
    std::string_view contents(text, length);
    // Callers often count the zero that ends a string.
    if (contents.ends_with('\0'))
        contents.remove_suffix(1);
    const Compiled loaded = loadExport(std::string(contents), name ? name : "bundle");
    if (!loaded.cameras)
        return fail(JIBARM_ERROR_BUNDLE, {linesOf(loaded.diagnostics, Severity::Error)});
    return bundles.add(
        std::make_unique<LoadedBundle>(LoadedBundle{loaded.cameras, linesOf(loaded.diagnostics, Severity::Warning)}),
        bundle);
}

jibarm_status jibarm_bundle_destroy(jibarm_bundle *bundle)
{
    return bundles.destroy(bundle);
}

jibarm_status jibarm_bundle_get_warnings(jibarm_bundle *bundle, const char **text)
{
    return bundles.use(bundle, [&](const LoadedBundle &loaded) -> jibarm_status {
        JIBARM_TRY(checkPointer(text, "text"));
        *text = loaded.warnings.c_str();
        return JIBARM_OK;
    });
}

jibarm_status jibarm_bundle_get_names(jibarm_bundle *bundle, jibarm_name_kind kind, const char **names,
                                      uint32_t capacity, uint32_t *count)
{
    static constexpr std::array kinds{NameKind::Mode,     NameKind::Parameter, NameKind::ModeOutput, NameKind::Shake,
                                      NameKind::Modifier, NameKind::Action,    NameKind::Context,    NameKind::Level};
    return bundles.use(bundle, [&](const LoadedBundle &loaded) -> jibarm_status {
        JIBARM_TRY(checkRange(kind, 0, JIBARM_NAMES_ROLES, "kind"));
        JIBARM_TRY(checkPointer(count, "count"));
        const Symbols &symbols = loaded.assets->symbols;
        ListWriter list(names, capacity, *count);
        if (kind >= JIBARM_NAMES_SOCKETS) {
            const NameKind named = kind == JIBARM_NAMES_ROLES ? NameKind::Role : NameKind::Sequence;
            for (const std::string &name : kind == JIBARM_NAMES_SOCKETS ? loaded.assets->sockets : symbols.names(named))
                list.add(name.c_str());
            return JIBARM_OK;
        }
        if (size_t(kind) >= kinds.size()) {
            std::set<std::string_view> seen{""};
            const auto addTags = [&](const auto &items) {
                for (const auto &item : items) {
                    if (seen.insert(item.tag).second)
                        list.add(item.tag.c_str());
                }
            };
            kind == JIBARM_NAMES_TAGS ? addTags(symbols.parameters()) : addTags(loaded.assets->modes);
            return JIBARM_OK;
        }
        // The subject's motion comes last, and is left out: games set what this lists.
        std::span<const std::string> own = symbols.names(kinds[kind]);
        while (kind == JIBARM_NAMES_PARAMETERS && symbols.parameters()[own.size() - 1].isMeasured)
            own = own.first(own.size() - 1);
        for (const std::string &name : own)
            list.add(name.c_str());
        for (const std::string &name : symbols.names(NameKind::Output)) {
            if (kind == JIBARM_NAMES_OUTPUTS && symbols.find(NameKind::ModeOutput, name) < 0)
                list.add(name.c_str());
        }
        return JIBARM_OK;
    });
}

jibarm_status jibarm_bundle_get_choices(jibarm_bundle *bundle, const char *parameter, const char **choices,
                                        uint32_t capacity, uint32_t *count)
{
    return bundles.use(bundle, [&](const LoadedBundle &loaded) -> jibarm_status {
        int index = 0;
        JIBARM_TRY(findName(loaded.assets->symbols, NameKind::Parameter, parameter, index));
        JIBARM_TRY(checkPointer(count, "count"));
        const Parameter &settings = loaded.assets->symbols.parameters()[index];
        ListWriter list(choices, capacity, *count);
        if (settings.type == ParameterType::Flag) {
            list.add("false");
            list.add("true");
        } else if (settings.type == ParameterType::Choice) {
            for (const std::string &value : settings.values)
                list.add(value.c_str());
        }
        return JIBARM_OK;
    });
}

jibarm_status jibarm_bundle_get_mark(jibarm_bundle *bundle, const char *level, const char *object, jibarm_mark *mark)
{
    return bundles.use(bundle, [&](const LoadedBundle &loaded) -> jibarm_status {
        JIBARM_TRY(checkPointer(level, "level"));
        JIBARM_TRY(checkPointer(object, "object"));
        JIBARM_TRY(checkPointer(mark, "mark"));
        if (int named = 0; *level)
            JIBARM_TRY(findName(loaded.assets->symbols, NameKind::Level, level, named));
        const NameHint hint = nameHint(object);
        *mark = hint == NameHint::None        ? JIBARM_MARK_NONE
                : hint == NameHint::Collision ? JIBARM_MARK_COLLISION_ONLY
                                              : JIBARM_MARK_LEFT_OUT;
        if (const int found = loaded.assets->findLevel(level); found >= 0) {
            for (const MarkRule &rule : loaded.assets->levels[found].marks)
                *mark = matchesPattern(rule.pattern, object) ? JIBARM_MARK_SOLID + int(rule.mark) : *mark;
        }
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_create(jibarm_bundle *bundle, const jibarm_camera_options *options, jibarm_camera **camera)
{
    JIBARM_TRY(checkPointer(camera, "camera"));
    *camera = nullptr;
    std::shared_ptr<const CameraSet> assets;
    JIBARM_TRY(assetsOf(bundle, assets));
    jibarm_camera_options chosen = defaults<jibarm_camera_options>;
    if (options)
        JIBARM_TRY(readStruct(options, chosen, "options"));
    JIBARM_TRY(checkOptions(chosen));
    Camera made({.role = Role(chosen.role),
                 .waitsForPlayer = chosen.wait_for_player != 0,
                 .overrides = chosen.max_overrides,
                 .shakes = chosen.max_shakes,
                 .fades = chosen.max_fades,
                 .events = chosen.max_events,
                 .groupTargets = chosen.max_focuses});
    made.setAssets(std::move(assets));
    const EngineSpace space(chosen.space, chosen.level_origin, chosen.level_yaw);
    return cameras.add(std::make_unique<GameCamera>(std::move(made), space), camera);
}

jibarm_status jibarm_camera_clone(jibarm_camera *camera, jibarm_camera **clone)
{
    JIBARM_TRY(checkPointer(clone, "clone"));
    *clone = nullptr;
    return cameras.use(camera, [&](const GameCamera &game) { return cameras.add(game.clone(), clone); });
}

jibarm_status jibarm_camera_copy(jibarm_camera *camera, jibarm_camera *source)
{
    return cameras.use(camera, [&](GameCamera &game) {
        return source == camera ? JIBARM_OK : cameras.use(source, [&](const GameCamera &original) {
            game.copy(original);
            return JIBARM_OK;
        });
    });
}

jibarm_status jibarm_camera_destroy(jibarm_camera *camera)
{
    return cameras.destroy(camera);
}

jibarm_status jibarm_camera_set_bundle(jibarm_camera *camera, jibarm_bundle *bundle, double easeTime)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        std::shared_ptr<const CameraSet> assets;
        JIBARM_TRY(assetsOf(bundle, assets));
        JIBARM_TRY(checkTime(easeTime, "ease_time"));
        game.setAssets(std::move(assets), easeTime);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_shift_origin(jibarm_camera *camera, const jibarm_vec3 *shift)
{
    return cameras.use(camera, [&](GameCamera &game) {
        JIBARM_TRY(checkPointer(shift, "shift"));
        return game.space().shift(*shift);
    });
}

jibarm_status jibarm_camera_set_debug(jibarm_camera *camera, jibarm_bool on)
{
    return cameras.use(camera, [&](GameCamera &game) {
        game.setDebug(on);
        return JIBARM_OK;
    });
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

jibarm_status jibarm_camera_set_modifier_callbacks(jibarm_camera *camera, jibarm_modify_view_callback modifyView,
                                                   jibarm_modify_look_callback modifyLook, void *user)
{
    return cameras.use(camera, [&](GameCamera &game) {
        game.setModifiers({modifyView, modifyLook, user});
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_start_recording(jibarm_camera *camera, const char *id)
{
    return cameras.use(camera, [&](GameCamera &game) {
        JIBARM_TRY(checkName(id, "id"));
        return game.startRecording(id);
    });
}

jibarm_status jibarm_camera_stop_recording(jibarm_camera *camera, const char **text)
{
    return tell(camera, text, "text", [](GameCamera &game, const char *&take) { return game.stopRecording(take); });
}

jibarm_status jibarm_camera_keep_recent(jibarm_camera *camera, double seconds, uint32_t callsPerSecond)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        constexpr double mostCalls = 600'000;
        const size_t calls = callsPerSecond != 0 ? callsPerSecond : 1000;
        JIBARM_TRY(checkRange(seconds, 0, 600, "seconds"));
        JIBARM_TRY(checkRange(seconds * double(calls), 0, mostCalls, "seconds times calls_per_second"));
        game.keepRecent(seconds, calls);
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_check_collision(jibarm_camera *camera, const char **report)
{
    return tell(camera, report, "report",
                [](GameCamera &game, const char *&text) { return game.checkCollision(text); });
}

jibarm_status jibarm_camera_get_recent(jibarm_camera *camera, const char *id, const char **text)
{
    return tell(camera, text, "text", [&](GameCamera &game, const char *&take) {
        JIBARM_TRY(checkName(id, "id"));
        return game.getRecent(id, take);
    });
}
