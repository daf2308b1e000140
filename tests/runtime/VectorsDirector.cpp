#include "runtime/Planes.h"
#include "runtime/Vectors.h"

#include "runtime/director/Offset.h"
#include "runtime/fields/Tables.h"
#include "runtime/input/Sticks.h"

namespace jibarm::test {

namespace {

Subject subjectAt(const Vec3 &position, double yaw = 0)
{
    Subject subject;
    subject.position = position;
    subject.rotation.yaw = yaw;
    return subject;
}

Json firstLayerWeights(const Camera &camera)
{
    const std::span<const double> weights = camera.rig().graph().layers()[0].weights();
    return std::vector<double>(weights.begin(), weights.end());
}

Json lagSequence(const Json &in)
{
    Camera camera =
        cameraOf({mode("lag", fieldsOf({{"pivot", {{"anchor", "center"}}}, {"lag", {{"speed", in["speeds"]}}}}))});
    camera.setControlRotation({0, in["yaw"], 0});
    Vec3 goal{};
    for (int frame = 0; frame <= in["frames"]; ++frame) {
        goal = vecOf(in["start"]) + vecOf(in["velocity"]) * (frame * in["dt"].get<double>());
        camera.setSubject(subjectAt(goal));
        camera.update(in["dt"]);
    }
    return jsonOf(camera.view().position - goal);
}

Json rigSequence(const Json &in)
{
    const auto byWeight = [](const Json &third, const Json &first) {
        return Json{{"over", "first"},
                    {"keys", {{{"t", 0}, {"v", third}, {"interp", "linear"}}, {{"t", 1}, {"v", first}}}}};
    };
    const Json rig = {{"pivot", {{"anchor", "center"}, {"offset", in["pivot_offset"]}}},
                      {"lag", {{"speed", in["lag_speeds"]}, {"rotationSpeed", in["rotation_speed"]}}},
                      {"arm", {{"offset", in["camera_offset"]}, {"firstPerson", byWeight(0, 1)}}},
                      {"collision", {{"type", "sweep"}, {"radius", in["radius"]}}},
                      {"lens", {{"fov", byWeight(in["fovs"][0], in["fovs"][1])}}}};
    Camera camera = cameraOf({project(R"("guard": false, "parameters": {"first": {}})"), mode("rig", fieldsOf(rig))});
    Planes world;
    readPlanes(in["planes"], world);
    camera.setCollision(&world);
    const auto play = [&](const Json &step) {
        Subject subject = subjectAt(vecOf(step["subject"]), step.value("subject_yaw", 0.0));
        subject.eyeOffset = vecOf(in["eye_offset"]);
        camera.setSubject(subject);
        camera.setControlRotation(anglesOf(step["control"]));
        setParameter(camera, "first", step.value("first_person", 0.0));
        camera.update(step.value("dt", 0.0));
        return jsonOf(camera.view());
    };
    play(in["start"]);
    return mapped(in["steps"], play);
}

Json selectorSequence(const Json &in)
{
    Json values = Json::array();
    const Json states = mapped(in["times"], [&](const Json &time) {
        values.push_back("option" + std::to_string(values.size()));
        return Json{{"id", values.back()}, {"duration", time}};
    });
    const Json layer = {{"id", "layer"}, {"select", "choice"}, {"states", states}};
    Camera camera =
        cameraOf({project(fieldsOf({{"parameters", {{"choice", {{"type", "choice"}, {"values", values}}}}}})),
                  mode("any"), assetText("graph", "graph", fieldsOf({{"layers", Json::array({layer})}}))});
    return mapped(in["steps"], [&](const Json &step) {
        setParameter(camera, "choice", step[0]);
        camera.update(step[1]);
        return firstLayerWeights(camera);
    });
}

Json crossfadeSequence(const Json &in)
{
    Camera camera = cameraOf(templateTexts("locomotion"));
    const auto play = [&](const Json &step) {
        setParameter(camera, "facing", step[0]);
        camera.update(step[1]);
        return firstLayerWeights(camera);
    };
    play({in["start"], 0});
    return mapped(in["steps"], play);
}

Json orbitAngles(const Json &in)
{
    // The reference measures the mouse in the original's units, each ten of our counts.
    constexpr double countsPerUnit = 10;
    Camera camera = cameraOf(templateTexts("orbit"));
    camera.setControlRotation({-in["angles"][0].get<double>(), in["angles"][1], 0});
    camera.update(0);
    camera.look(Vec2(vecOf(in["mouse"])) * countsPerUnit, {}, in["dt"]);
    camera.update(in["dt"]);
    return {-camera.view().rotation.pitch, camera.view().rotation.yaw};
}

Json orbitSequence(const Json &in)
{
    const Json orbit = {{"pivot", {{"anchor", "center"}}},
                        {"arm", {{"offset", {-in["distance"].get<double>(), 0, 0}}}},
                        {"collision",
                         {{"type", "sweep"},
                          {"origin", "pivot"},
                          {"radius", in["radius"]},
                          {"delay", in["delay"]},
                          {"recoverySpeed", in["speed"]}}}};
    Camera camera = cameraOf({project(R"("guard": false)"), mode("orbit", fieldsOf(orbit))});
    camera.setSubject(subjectAt(vecOf(in["focus"])));
    camera.update(0);
    Planes world;
    readPlanes(in["planes"], world);
    camera.setCollision(&world);
    const Json distances = mapped(in["steps"], [&](const Json &step) {
        camera.setControlRotation({-step[0].get<double>(), step[1], 0});
        camera.update(step[2]);
        return glm::distance(camera.view().position, vecOf(in["focus"]));
    });
    return {{"distances", distances}, {"position", jsonOf(camera.view().position)}};
}

Json targetSequence(const Json &in)
{
    Camera camera = cameraOf({mode("any")});
    for (const auto &item : in["targets"].items()) {
        const View view = viewOf(item.value());
        apply(camera, requests::PlaceTarget{{{{view.position, view.rotation}}, item.key(), {}, view.fov}});
    }
    apply(camera, requests::LookThrough{in["start"].get<std::string>()});
    camera.update(0);
    return mapped(in["steps"], [&](const Json &step) {
        if (const Json *request = memberOf(step, "set"))
            apply(camera, requests::LookThrough{(*request)["target"].get<std::string>(),
                                                readSettings<TargetBlend>(*request, {})});
        camera.update(step["dt"]);
        return jsonOf(camera.view());
    });
}

Json fadeAmount(const Json &in)
{
    Screen screen;
    screen.startFade({.to = in["previous"], .time = 0, .hold = true});
    screen.startFade({in["from"], in["to"], in["time"], {}, in["hold"]});
    screen.advance(in["t"]);
    return screen.fadeOpacity();
}

Json colorScale(const Json &in)
{
    Screen screen;
    screen.changeColorScale({vecOf(in["from"]), 0});
    screen.changeColorScale({vecOf(in["to"]), in["time"]});
    screen.advance(in["t"]);
    return jsonOf(screen.colorScale());
}

Json modifierStrength(const Json &in)
{
    const Json settings = {{"timeIn", in["time_in"]}, {"timeOut", in["time_out"]}, {"fov", 1}};
    Camera camera = cameraOf({mode("any"), assetText("modifier", "zoom", fieldsOf(settings))});
    return mapped(in["steps"], [&](const Json &step) {
        step[0] ? apply(camera, requests::Enable{"zoom"}) : apply(camera, requests::Disable{"zoom"});
        camera.update(step[1]);
        return camera.view().fov - 80;
    });
}

class Signing : public OwnModifiers
{
public:
    bool modifyView(const Name &modifier, View &, double, double) override
    {
        order.push_back(modifier.text());
        return false;
    }
    Rotation modifyLook(const Name &, const Rotation &turn, double) override { return turn; }

    Json order = Json::array();
};

Json modifierOrder(const Json &in)
{
    Camera camera = cameraOf({project(R"("shakePriority": 255)"), mode("any")});
    Signing signing;
    camera.setOwnModifiers(&signing);
    for (const Json &modifier : in["modifiers"]) {
        requests::OwnModifier own;
        own.name = modifier[0].get<std::string>();
        own.priority = modifier[1];
        own.exclusive = modifier[2];
        apply(camera, requests::AddModifier{own});
    }
    camera.update(0.01);
    return signing.order;
}

Shake envelopeOf(const Json &in)
{
    return {.duration = in["duration"], .timeIn = in["time_in"], .timeOut = in["time_out"]};
}

Json shakeChannel(const Json &in)
{
    const ShakeChannel channel{in["kind"] == "wave" ? SignalType::Wave : SignalType::Noise, in["amplitude"],
                               in["frequency"], in.value("phase", 0.0)};
    return mapped(in["times"], [&](const Json &t) {
        return shakeSignal(channel, in.value("key", 0U), t) * shakeEnvelope(envelopeOf(in), t);
    });
}

Json offsetApplied(const Json &in)
{
    View view = viewOf(in["view"]);
    const Json &offset = in["offset"];
    const bool isGiven = !in["space"].is_null();
    applyOffset(view, {vecOf(offset["position"]), vecOf(offset["rotation"]), offset["fov"]}, 1,
                isGiven ? OffsetSpace::Given : OffsetSpace::Camera, isGiven ? vecOf(in["space"]) : Vec3());
    return jsonOf(view);
}

Json packRotation(const Json &in)
{
    const NetworkReport report = packReport({.rotation = {in["pitch"], in["yaw"], 0}});
    const Rotation read = unpackRotation(report.rotation);
    return {{"word", report.rotation}, {"yaw", read.yaw}, {"pitch", read.pitch}};
}

Json deadZone(const Json &in)
{
    const Vec2 live = applyDeadZone(
        vecOf(in["stick"]), {in["lower"], in["upper"], in["radial"] ? DeadZoneShape::Radial : DeadZoneShape::Axial});
    return {live.x, live.y};
}

Json lookStick(const Json &in)
{
    const bool aims = in["table"] != "normal";
    const Json stick = {
        {aims ? "aimLevel" : "level", in["level"]}, {"invertX", in["invert"][0]}, {"invertY", in["invert"][1]}};
    Camera camera = cameraOf(
        {project(fieldsOf({{"input", {{"stick", stick}}}})), mode("any", aims ? R"("tag": "Camera.Aim")" : "")});
    camera.setControlRotation(anglesOf(in["control"]));
    camera.update(0);
    camera.look({}, vecOf(in["stick"]), in["dt"]);
    camera.update(in["dt"]);
    return jsonOf(camera.controlRotation());
}

Json diagonalBoost(const Json &in)
{
    const Vec2 move = shapeMove(vecOf(in["move"]), {.diagonalBoost = true});
    return {move.x, move.y};
}

Json startupSequence(const Json &in)
{
    const std::map<std::string, Fact> facts{
        {"player_record", Fact::PlayerRecord}, {"input", Fact::Input}, {"controller", Fact::Controller}};
    Camera camera({.waitsForPlayer = true});
    camera.setSubject({});
    return mapped(in["facts"], [&](const Json &fact) {
        if (fact == "config")
            camera.setAssets(camerasOf({mode("any")}));
        else
            apply(camera, requests::Supply{facts.at(fact)});
        return Json{int(camera.startup().coordinator()), int(camera.startup().player())};
    });
}

} // namespace

Formulas directorFormulas()
{
    return {
        {"lag_sequence", lagSequence},
        {"rig_sequence", rigSequence},
        {"selector_sequence", selectorSequence},
        {"crossfade_sequence", crossfadeSequence},
        {"orbit_angles", orbitAngles},
        {"orbit_sequence", orbitSequence},
        {"target_sequence", targetSequence},
        {"fade_amount", fadeAmount},
        {"colour_scale", colorScale},
        {"modifier_strength", modifierStrength},
        {"modifier_order", modifierOrder},
        {"shake_channel", shakeChannel},
        {"shake_stop",
         [](const Json &in) -> Json {
             return shakeEnvelope(envelopeOf(in), in["stop"].get<double>() + in["after"].get<double>(),
                                  in["stop"].get<double>());
         }},
        {"shake_falloff",
         [](const Json &in) -> Json {
             return shakeFalloff({in["inner"], in["outer"], in["exponent"]}, in["distance"]);
         }},
        {"apply_offset", offsetApplied},
        {"pack_rotation", packRotation},
        {"dead_zone", deadZone},
        {"look_stick", lookStick},
        {"diagonal_boost", diagonalBoost},
        {"startup_sequence", startupSequence},
    };
}

} // namespace jibarm::test
