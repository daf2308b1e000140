#include "Game.h"

#include "project/Export.h"
#include "runtime/view/View.h"
#include "support/Files.h"

#include <bit>

namespace jibarm::test {

namespace {

glm::dquat about(const Vec3 &axis, double angle)
{
    return glm::angleAxis(radians(angle), axis);
}

jibarm_quat toC(const glm::dquat &q)
{
    return {q.x, q.y, q.z, q.w};
}

glm::dquat fromC(const jibarm_quat &q)
{
    return {q.w, q.x, q.y, q.z};
}

constexpr Vec3 xAxis{1, 0, 0};
constexpr Vec3 yAxis{0, 1, 0};
constexpr Vec3 zAxis{0, 0, 1};

CollisionFilter filterOf(const jibarm_filter &filter)
{
    return {filter.world != 0, filter.characters != 0, {filter.skipped, filter.skipped_count}};
}

} // namespace

void must(jibarm_status status)
{
    if (status != JIBARM_OK)
        qFatal("%s", jibarm_last_error());
}

jibarm_vec3 Engine::offset(const Vec3 &ours) const
{
    const Vec3 v = about(zAxis, levelYaw) * ours / unit();
    if (space == JIBARM_SPACE_UNREAL)
        return {v.x, v.y, v.z};
    return {v.y, v.z, space == JIBARM_SPACE_UNITY ? v.x : -v.x};
}

jibarm_vec3 Engine::point(const Vec3 &ours) const
{
    const Vec3 v = toVec3(offset(ours)) + levelOrigin;
    return {v.x, v.y, v.z};
}

Vec3 Engine::ours(const jibarm_vec3 &point) const
{
    const Vec3 v = (toVec3(point) - levelOrigin) * unit();
    return about(zAxis, -levelYaw) *
           (space == JIBARM_SPACE_UNREAL ? v : Vec3(space == JIBARM_SPACE_UNITY ? v.z : -v.z, v.x, v.y));
}

jibarm_quat Engine::camera(const Rotation &rotation) const
{
    const auto [pitch, yaw, roll] = rotation + Rotation{0, levelYaw, 0};
    // FRotator(pitch, yaw, roll).Quaternion()
    if (space == JIBARM_SPACE_UNREAL)
        return toC(about(zAxis, yaw) * about(yAxis, -pitch) * about(xAxis, -roll));
    // Quaternion.Euler(-pitch, yaw, -roll)
    if (space == JIBARM_SPACE_UNITY)
        return toC(about(yAxis, yaw) * about(xAxis, -pitch) * about(zAxis, -roll));
    // Euler angles (pitch, -yaw, -roll) in the order YXZ, in Godot and in three.js
    return toC(about(yAxis, -yaw) * about(xAxis, pitch) * about(zAxis, -roll));
}

jibarm_quat Engine::subject(const Rotation &rotation) const
{
    return toC(fromC(camera(rotation)) * about(yAxis, space == JIBARM_SPACE_GLTF ? 180 : 0));
}

double Engine::fov(double reference, double aspect) const
{
    const double height = std::tan(radians(reference / 2)) * 9 / 16;
    return 2 * degrees(std::atan(space == JIBARM_SPACE_UNREAL ? height * aspect : height));
}

Vec3 toVec3(const jibarm_vec3 &v)
{
    return {v.x, v.y, v.z};
}

double angleBetween(const jibarm_quat &a, const jibarm_quat &b)
{
    const glm::dquat turn = fromC(a) * glm::conjugate(fromC(b));
    return 2 * degrees(std::atan2(std::hypot(turn.x, turn.y, turn.z), std::abs(turn.w)));
}

std::string exported(const std::vector<std::string> &assets, const std::string &file)
{
    const Scratch scratch;
    if (const std::optional<FileError> error = exportCameras(*camerasOf(assets), scratch.path()))
        qFatal("%s", error->text().c_str());
    return contentsOf(scratch.path(file));
}

jibarm_bundle *loaded(const std::string &text)
{
    jibarm_bundle *bundle = nullptr;
    must(jibarm_bundle_load(text.data(), text.size(), nullptr, &bundle));
    return bundle;
}

Game::Game(const std::string &bundleText, const Engine &engine, jibarm_camera_options options)
    : engine(engine), bundle(loaded(bundleText)), subject(initialized(jibarm_subject_init))
{
    options.space = engine.space;
    options.level_origin = engine.point({});
    options.level_yaw = engine.levelYaw;
    must(jibarm_camera_create(bundle, &options, &m_camera));
    subject.position = engine.point({0, 0, 90});
    subject.rotation = engine.subject({});
    must(jibarm_camera_set_subject(m_camera, &subject));
}

Game::~Game()
{
    must(jibarm_bundle_destroy(bundle));
    must(jibarm_camera_destroy(m_camera));
}

void Game::collideWith(const Collision &collision, bool answersOverlaps)
{
    m_collision = &collision;
    const jibarm_sweep_callback sweep = [](void *user, const jibarm_sweep *path, const jibarm_filter *filter,
                                           jibarm_hit *hit) -> jibarm_bool {
        const Game &game = *static_cast<Game *>(user);
        const std::optional<Hit> found =
            game.m_collision->sweep(game.engine.ours(path->from), game.engine.ours(path->to),
                                    path->radius * game.engine.unit(), filterOf(*filter));
        if (found) {
            *hit = {hit->size, int(found->kind), found->object, found->fraction, game.engine.offset(found->normal)};
            hit->name = game.m_collision->objectName(found->object).data();
        }
        return found.has_value();
    };
    const jibarm_overlap_callback overlap = [](void *user, const jibarm_pyramid *solid, const jibarm_filter *filter,
                                               jibarm_hit *hit) -> jibarm_bool {
        const Game &game = *static_cast<Game *>(user);
        Pyramid pyramid{game.engine.ours(solid->apex)};
        for (size_t i = 0; i < pyramid.base.size(); ++i)
            pyramid.base[i] = game.engine.ours(solid->base[i]);
        const std::optional<Contact> found = game.m_collision->overlap(pyramid, filterOf(*filter));
        if (found)
            *hit = {hit->size, int(found->kind), found->object};
        return found.has_value();
    };
    must(jibarm_camera_set_collision(m_camera, sweep, answersOverlaps ? overlap : nullptr, this));
}

void Game::swap(const std::string &bundleText, double easeTime)
{
    must(jibarm_bundle_destroy(std::exchange(bundle, loaded(bundleText))));
    must(jibarm_camera_set_bundle(m_camera, bundle, easeTime));
}

jibarm_view Game::step(double dt)
{
    must(jibarm_camera_update(m_camera, dt));
    return view();
}

jibarm_view Game::view() const
{
    return viewOf(m_camera);
}

QString Game::mode() const
{
    const char *name = nullptr;
    must(jibarm_camera_get_mode(m_camera, &name));
    return name;
}

std::string_view Game::sequence() const
{
    const char *name = nullptr;
    must(jibarm_camera_get_sequence(m_camera, &name));
    return name;
}

double Game::parameter(const char *name) const
{
    double value = 0;
    must(jibarm_camera_get_parameter(m_camera, name, &value));
    return value;
}

QStringList Game::events() const
{
    std::array<jibarm_event, 64> events{};
    uint32_t count = 0;
    must(jibarm_camera_get_events(m_camera, events.data(), events.size(), &count));
    QStringList words;
    for (const jibarm_event &event : std::span(events).first(count))
        words << QStringLiteral("%1:%2").arg(event.type).arg(event.name);
    return words;
}

std::vector<jibarm_line> Game::lines() const
{
    uint32_t count = 0;
    must(jibarm_camera_get_debug_lines(m_camera, nullptr, 0, &count));
    std::vector<jibarm_line> lines(count);
    must(jibarm_camera_get_debug_lines(m_camera, lines.data(), count, &count));
    return lines;
}

jibarm_view viewOf(jibarm_camera *camera)
{
    jibarm_view view = initialized(jibarm_view_init);
    must(jibarm_camera_get_view(camera, &view));
    return view;
}

bool isSame(const jibarm_view &a, const jibarm_view &b)
{
    using Bytes = std::array<char, sizeof(jibarm_view)>;
    return std::bit_cast<Bytes>(a) == std::bit_cast<Bytes>(b);
}

QString difference(const Camera &camera, const jibarm_view &view, const Engine &engine)
{
    const View &ours = camera.view();
    const Screen &screen = camera.director().screen();
    const auto &[r, g, b] = view.color_scale;
    return mismatch(ours.position, engine.ours(view.position), 1e-3) +
           mismatch(angleBetween(engine.camera(ours.rotation), view.rotation), 0, 1e-4) +
           mismatch(engine.fov(ours.fov, camera.screenAspect()), view.fov, 1e-4) +
           mismatch(camera.screenAspect(), view.aspect, 1e-9) +
           mismatch(camera.subjectOpacity(), view.subject_opacity, 1e-4) +
           mismatch(ours.nearDistance, view.near_distance * engine.unit(), 1e-3) +
           mismatch(ours.focus, view.focus_distance * engine.unit(), 1e-3) +
           mismatch(ours.shift.y, view.shift_y, 1e-9) + mismatch(screen.fadeOpacity(), view.fade_opacity, 1e-9) +
           mismatch(screen.colorScale(), {r, g, b}, 1e-9) +
           (camera.hidesSubject() == bool(view.hide_subject) ? "" : " hide_subject differs") +
           (camera.director().result().cut == bool(view.cut) ? "" : " cut differs");
}

Take compiledTake(const char *text, const CameraSet &cameras)
{
    Diagnostics diagnostics;
    const AssetFile file = readAssets(text, "take.json", diagnostics);
    Take take = compileTake(file.assets.at(0), cameras.symbols, diagnostics);
    if (!diagnostics.empty())
        qFatal("%s", toText(diagnostics[0]).c_str());
    return take;
}

std::vector<std::string> richProject()
{
    return {
        project(R"("defaultMode": "follow", "level": "yard", "targeting": {"mode": "duel"},
            "parameters": {"zoom": {"min": 0, "max": 300, "speed": 8},
                           "wet": {"type": "flag", "tag": "Status.Wet"},
                           "side": {"type": "choice", "values": ["right", "left"]}},
            "input": {
                "actions": {"aim": {"override": "aim"}, "fire": {"shake": "kick", "add": {"zoom": 5}},
                            "eyes": {"override": "eyes", "toggle": true}, "scope": {"modifier": "scope"},
                            "lock": {"lock": "toggle"}, "talk": {"sequence": "talk", "when": "wet"}},
                "contexts": {"foot": {"bindings": {"W": "forward", "MouseRight": "aim"}},
                             "menu": {"priority": 1, "active": false, "bindings": {"W": "fire"}}}})"),
        mode("follow", R"("pivot": {"anchor": "center", "sockets": ["head", "hips"], "offset": [0, 20, 0]},
            "arm": {"offset": [{"over": "zoom", "keys": [{"t": 0, "v": -300}, {"t": 300, "v": -600}]}, 0, 0]},
            "lag": {"speed": [6, 6, 6], "frame": "platform"}, "outputs": {"focus": 400})"),
        mode("aim", R"("extends": "follow", "tag": "Camera.Aim", "arm": {"offset": [-100, 50, 0]}, "lens": {"fov": 60},
            "look": {"pitchMin": -40, "pitchMax": 40}, "outputs": {"focus": 900},
            "blend": {"time": 1, "shape": "linear"})"),
        mode("eyes", R"("extends": "follow", "arm": {"firstPerson": 1, "eyeSocket": "head"})"),
        mode("duel", R"("extends": "follow", "look": {"lockOn": {"enabled": true}})"),
        mode("high", R"("extends": "follow", "arm": {"offset": [-300, 0, 200]})"),
        mode("pair", R"("pivot": {"anchor": "roles"}, "lens": {"focalLength": 35, "shiftY": 0.1},
            "stage": {"type": "both", "role": "speaker", "other": "listener", "angle": 90})"),
        mode("shoulder", R"("extends": "pair", "stage": {"type": "shoulder"}, "lens": {"aperture": 2, "roll": 4})"),
        mode("single", R"("extends": "pair", "lens": {"aperture": 4, "focusOn": "listener"}, "stage": {"type": "single",
            "angle": {"over": "modeTime", "keys": [{"t": 0, "v": 20}, {"t": 1, "v": 60}]}})"),
        assetText("sequence", "talk", R"("roles": {"listener": {"player": true}, "speaker": {}}, "matchAim": true,
            "exit": {"time": 0.3}, "shots": [
                {"mode": "pair", "duration": 0.4, "blend": {"time": 0.2}, "alternatives": ["single"],
                 "cues": [{"t": 0.1, "name": "greeting", "shake": "kick"}]},
                {"mode": "shoulder", "duration": 0.3, "hold": true, "alternatives": ["single", "pair"]},
                {"mode": "single", "duration": 0.3, "cues": [{"t": 0.2, "name": "bye", "fade": {"time": 0.2}}]}])"),
        assetText("sequence", "tour",
                  R"("roles": {"speaker": {}, "listener": {"player": true}}, "loop": true, "shots": [
            {"mode": "high", "duration": 0.2, "once": true, "cues": [{"shake": "rumble"}]},
            {"mode": "single", "duration": 0.3, "start": 0.5, "blend": {"time": 0.2}}])"),
        assetText("graph", "graph", R"("outputs": {"blur": 2}, "layers": [{"id": "weather", "states": [
            {"id": "dry"}, {"id": "wet", "outputs": {"blur": 5}}],
            "transitions": [{"from": "dry", "to": "wet", "when": "wet", "duration": 0}]}])"),
        assetText("shake", "kick", R"("channels": {"z": {"type": "noise", "amplitude": 8, "frequency": 9}})"),
        assetText("shake", "rumble", R"("endless": true, "channels": {"z": {"amplitude": 10, "frequency": 1}})"),
        assetText("modifier", "scope", R"("fov": -20, "timeIn": 0.2, "timeOut": 0.2)"),
        assetText("level", "yard", R"("file": "yard.obj", "zones": {
            "gate": {"position": [1000, 0, 100], "size": [600, 2000, 600], "mode": "high", "set": {"zoom": 200}}})"),
        assetText("level", "cave", R"("file": "cave.obj", "colorScale": [0.5, 0.75, 1], "zones": {
            "mouth": {"position": [0, 0, 100], "size": [900, 900, 600], "mode": "eyes"}})"),
    };
}

} // namespace jibarm::test
