#include "analysis/metrics/FrameReport.h"

#include "analysis/metrics/FrameSample.h"
#include "runtime/fields/Codec.h"

namespace jibarm {

namespace {

Json toJson(const Vec3 &v)
{
    return Codec<Vec3>::write(v, {});
}

Json toJson(const Rotation &rotation)
{
    return Codec<Rotation>::write(rotation, {});
}

Json toJson(const std::vector<Share> &shares)
{
    Json json = Json::object();
    for (const Share &each : shares)
        json[each.name] = numberJson(each.share);
    return json;
}

Json namedNumbers(const std::vector<std::string> &names, std::span<const double> numbers)
{
    Json json = Json::object();
    for (size_t i = 0; i < numbers.size(); ++i)
        json[names[i]] = numberJson(numbers[i]);
    return json;
}

Json parametersJson(const Camera &camera)
{
    const Symbols &symbols = camera.assets().symbols;
    const ValueInputs inputs = camera.rig().inputs(camera.controlRotation());
    Json json = Json::object();
    for (size_t i = 0; i < symbols.parameters().size(); ++i)
        json[symbols.name(NameKind::Parameter, int(i))] =
            writeLeaf(symbols.parameters()[i].scalarOf(inputs.parameter(int(i))));
    return json;
}

Json hitsJson(const Playtest &playtest)
{
    const Camera &camera = playtest.camera();
    Json hits = Json::array();
    for (const FeelerTrace &trace : camera.explanation().feelers) {
        if (trace.hit)
            hits.push_back({{"mode", camera.assets().modes[trace.mode].id},
                            {"feeler", trace.feeler},
                            {"object", playtest.collision().objectName(trace.hit->object)},
                            {"fraction", trace.hit->fraction},
                            {"at", toJson(trace.hit->center)},
                            {"graced", trace.graced}});
    }
    return hits;
}

Json zonesJson(const Zones &zones)
{
    Json names = Json::array();
    for (size_t i = 0; i < zones.layout().zones.size(); ++i) {
        if (zones.isInside(i))
            names.push_back(zones.layout().zones[i].key.name);
    }
    return names;
}

Json groupJson(const Playtest &playtest)
{
    Json members = Json::object();
    for (const Group::Target &target : playtest.camera().group().targets()) {
        if (target.share() > 0)
            members[playtest.memberName(target.id)] = numberJson(target.share());
    }
    return members;
}

/// What the mode on top frames, and where that shows in the final view.
Json framingJson(const Camera &camera)
{
    const std::span<const ModeStack::Layer> layers = camera.rig().stack().layers();
    if (layers.empty() || !layers[0].shot.framed)
        return {};
    const View &view = camera.view();
    const Vec3 &point = *layers[0].shot.framed;
    const Vec2 screen =
        ScreenSpace(view, camera.screenAspect()).project(axesOf(view.rotation).toLocal(point - view.position));
    return {{"point", toJson(point)}, {"screen", Codec<Vec2>::write(screen, {})}};
}

Json pictureJson(const Camera &camera)
{
    const View &view = camera.view();
    const Picture picture = pictureOf(view, camera.screenAspect());
    const Screen &screen = camera.director().screen();
    return {{"projection", view.projection == Projection::Perspective ? "perspective" : "orthographic"},
            {"aspect", picture.aspect},
            {"horizontalFov", picture.horizontalFov},
            {"verticalFov", picture.verticalFov},
            {"orthoWidth", picture.orthoWidth},
            {"far", view.farPlane()},
            {"focalLength", view.focalLength()},
            {"focus", view.focus},
            {"aperture", view.opening > 0 ? 1 / view.opening : 0},
            {"shift", {view.shift.x, view.shift.y}},
            {"postProcess", view.postProcess},
            {"fade", screen.fadeOpacity()},
            {"fadeColor", toJson(screen.fadeColor())},
            {"volume", screen.volume()},
            {"colorScale", toJson(screen.colorScale())}};
}

} // namespace

std::vector<Share> modeShares(const Camera &camera)
{
    const ModeStack &stack = camera.rig().stack();
    std::vector<Share> shares;
    shares.reserve(stack.layers().size());
    for (size_t i = 0; i < stack.layers().size(); ++i)
        shares.push_back({camera.assets().modes[stack.layers()[i].mode].id, stack.share(i)});
    return shares;
}

std::vector<Share> stateShares(const Camera &camera)
{
    std::vector<Share> shares;
    for (const IndexedShare &state : liveStates(camera))
        shares.push_back({camera.assets().statePaths[state.index], state.share});
    return shares;
}

std::string describeEvent(const Event &event)
{
    std::string name = event.name.text();
    switch (event.type) {
    case EventType::ModeActivated:
        return "mode " + name + " activated";
    case EventType::ModeDeactivated:
        return "mode " + name + " deactivated";
    case EventType::StateEntered:
        return "state " + name + " entered";
    case EventType::ZoneEntered:
        return "zone " + name + " entered";
    case EventType::ZoneLeft:
        return "zone " + name + " left";
    case EventType::ActionPressed:
        return "action " + name + " pressed";
    case EventType::ActionReleased:
        return "action " + name + " released";
    case EventType::TargetBlendFinished:
        return "target " + name + " reached";
    case EventType::CoordinatorStage:
    case EventType::PlayerStage:
        return name.replace(name.find('/'), 1, " ");
    case EventType::ShotStarted:
        return "shot " + name + " started";
    case EventType::ShotHeld:
        return "shot " + name + " held";
    case EventType::Cue:
        return "cue " + name;
    case EventType::SequenceEnded:
        return "sequence " + name + " ended";
    case EventType::Warning:
        return "warning: " + name;
    case EventType::NetworkReport:
        break;
    }
    return "network report";
}

Json explainFrame(const Playtest &playtest)
{
    const Camera &camera = playtest.camera();
    const Director &director = camera.director();
    const Symbols &symbols = camera.assets().symbols;
    Json moved = Json::object();
    for (size_t i = 0; i < stageNames.size(); ++i)
        moved[stageNames[i]] = toJson(camera.explanation().moved[i]);
    Json events = Json::array();
    for (const Event &event : playtest.events())
        events.push_back(describeEvent(event));
    Json tags = Json::object();
    for (const ModeStack::Layer &layer : camera.rig().stack().layers()) {
        if (const std::string &tag = camera.assets().modes[layer.mode].tag; !tag.empty())
            tags[tag] = camera.rig().tagShare(tag);
    }

    Json json = {{"t", playtest.time()},
                 {"ready", camera.startup().isReady()},
                 {"control", toJson(camera.controlRotation())},
                 {"parameters", parametersJson(camera)},
                 {"states", toJson(stateShares(camera))},
                 {"graphOutputs", namedNumbers(symbols.names(NameKind::Output), camera.rig().graph().outputs())},
                 {"modes", toJson(modeShares(camera))},
                 {"tags", tags},
                 {"modeOutputs", namedNumbers(symbols.names(NameKind::ModeOutput), camera.rig().modeOutputs())},
                 {"target", director.targets().nameOf(director.blender().current()).text()},
                 {"hits", hitsJson(playtest)},
                 {"zones", zonesJson(camera.rig().zones())},
                 {"group", groupJson(playtest)},
                 {"steered", toJson(camera.explanation().steered)},
                 {"moved", moved},
                 {"anchor", toJson(director.anchor())},
                 {"cut", director.result().cut},
                 {"cramped", director.cramped()},
                 {"underwater", director.result().underwater},
                 {"up", toJson(camera.horizon().up())},
                 {"hideSubject", camera.hidesSubject()},
                 {"subjectOpacity", camera.subjectOpacity()},
                 {"picture", pictureJson(camera)},
                 {"events", events}};
    if (Json framing = framingJson(camera); !framing.is_null())
        json["framing"] = std::move(framing);
    if (const std::optional<SolverTrace> &solver = camera.explanation().solver) {
        constexpr std::array doings{"avoiding", "sliding", "chasing", "returning"};
        json["solver"] = {{"doing", doings[size_t(solver->doing)]},
                          {"object", playtest.collision().objectName(solver->object)}};
    }
    for (const Fading::Occluder &occluder : director.fading().occluders())
        json["occluders"].push_back(
            {{"object", playtest.collision().objectName(occluder.object)}, {"opacity", occluder.opacity}});
    if (const std::optional<ObjectId> locked = camera.group().locked())
        json["locked"] = playtest.memberName(*locked);
    if (director.blender().incoming() >= 0)
        json["incomingTarget"] = director.targets().nameOf(director.blender().incoming()).text();
    if (const std::optional<NetworkReport> &report = camera.networkReport())
        json["network"] = {{"position", toJson(report->position)},
                           {"word", report->rotation},
                           {"rotation", toJson(unpackRotation(report->rotation))}};
    return json;
}

} // namespace jibarm
