#include "runtime/Planes.h"
#include "runtime/Vectors.h"

#include "project/curves/CurveTables.h"
#include "runtime/fields/Tables.h"

#include <set>

namespace jibarm::test {

namespace {

Blend blendOf(const Json &in)
{
    return readSettings<Blend>(in, {});
}

Json curveEval(const Json &in)
{
    Curve curve;
    readLeaf(in["curve"], curve, {}, {});
    return mapped(in["times"], [&](const Json &t) { return curve.evaluate(t); });
}

Json curveImport(const Json &in)
{
    const CurveTableFormat format = in["format"] == "table_csv"    ? CurveTableFormat::TableCsv
                                    : in["format"] == "table_json" ? CurveTableFormat::TableJson
                                                                   : CurveTableFormat::KeyCsv;
    Diagnostics diagnostics;
    Json curves = Json::object();
    for (const Entry<Curve> &curve : readCurveTable(in["text"], "table", {format}, diagnostics)) {
        for (const CurveKey &key : curve.value.keys)
            curves[curve.key.name].push_back({key.t, key.v});
    }
    return curves;
}

/// A mode that holds this view whatever the subject at the origin does.
std::string stillMode(const std::string &id, const Json &settings)
{
    const Json &view = settings["view"];
    return mode(
        id, fieldsOf({{"blend",
                       {{"time", settings["time"]}, {"shape", settings["shape"]}, {"exponent", settings["exponent"]}}},
                      {"pivot", {{"anchor", "center"}, {"worldOffset", view["position"]}}},
                      {"look", {{"source", "world"}, {"offset", view["rotation"]}}},
                      {"lens", {{"fov", view["fov"]}}}}));
}

Json stackSequence(const Json &in)
{
    std::vector<std::string> texts;
    for (const auto &item : in["modes"].items())
        texts.push_back(stillMode(item.key(), item.value()));
    Camera camera = cameraOf(texts);
    const CameraSet &set = camera.assets();
    return mapped(in["steps"], [&](const Json &step) {
        if (!step["push"].is_null())
            apply(camera, requests::Override{step["push"].get<std::string>(), "game"});
        camera.update(step["dt"]);
        Json result = {{"order", Json::array()},
                       {"weights", Json::array()},
                       {"view", jsonOf(camera.view())},
                       {"events", Json::array()}};
        for (const ModeStack::Layer &layer : camera.rig().stack().layers()) {
            result["order"].push_back(set.modes[layer.mode].id);
            result["weights"].push_back(layer.weight);
        }
        result["info"] = Json::array({result["order"][0], result["weights"][0]});
        for (const Event &event : camera.events()) {
            if (event.type == EventType::ModeActivated || event.type == EventType::ModeDeactivated)
                result["events"].push_back((event.type == EventType::ModeActivated ? "+" : "-") +
                                           set.modes[event.index].id);
        }
        return result;
    });
}

Json overrideSequence(const Json &in)
{
    std::set<std::string> ids{in["default"].get<std::string>()};
    for (const Json &op : in["ops"]) {
        if (op[0] == "set")
            ids.insert(op[2].get<std::string>());
    }
    std::vector<std::string> texts{project(fieldsOf({{"defaultMode", in["default"]}}))};
    for (const std::string &id : ids)
        texts.push_back(mode(id));
    Camera camera = cameraOf(texts);
    return mapped(in["ops"], [&](const Json &op) {
        if (op[0] == "set")
            apply(camera, requests::Override{op[2].get<std::string>(), op[1].dump()});
        else
            apply(camera, requests::Clear{op[1].dump()});
        camera.update(0.01);
        return camera.assets().modes[camera.rig().stack().top()].id;
    });
}

Json thirdPersonPose(const Json &in)
{
    // The crouch offset has settled at the case's value.
    const Json character = {{"crouchedEyeHeight", 80 + in["crouch_offset"].get<double>()}};
    Camera camera = cameraOf(templateTexts("shooter", {{"defaultMode", in["preset"]}, {"character", character}}));
    Subject subject;
    subject.position = vecOf(in["centre"]);
    subject.halfHeight = in["half_height"];
    camera.setSubject(subject);
    camera.setControlRotation(anglesOf(in["control"]));
    setParameter(camera, "stance", 1);
    camera.update(0);
    return {{"position", jsonOf(camera.view().position)}, {"rotation", jsonOf(camera.view().rotation)}};
}

Json crouchSequence(const Json &in)
{
    const Json character = {{"eyeHeight", 0}, {"crouchedEyeHeight", in["drop"]}, {"crouchRate", in["rate"]}};
    Camera camera = cameraOf({project(fieldsOf({{"character", character}})), mode("eyes")});
    camera.update(0);
    return mapped(in["steps"], [&](const Json &step) {
        setParameter(camera, "stance", step[0].get<bool>());
        camera.update(step[1]);
        return camera.view().position.z;
    });
}

Json safePointOf(const Json &in)
{
    const SubjectBody body{{vecOf(in["centre"])}, in["radius"], in["half_height"]};
    return jsonOf(safePoint(body, in["margin"], vecOf(in["camera"]), axesOf(anglesOf(in["rotation"])).forward));
}

Json feelerSequence(const Json &in)
{
    const CollisionSettings settings{.set = in["feelers"] == "wide" ? FeelerSet::Wide : FeelerSet::Narrow,
                                     .predictive = in["predictive"],
                                     .characters = CharacterRule::Block};
    Subject subject;
    subject.position = vecOf(in["safe"]);
    subject.rotation = headingOf(vecOf(in["facing"]));
    Planes world;
    const Surroundings surroundings{&world};
    Probe probe(surroundings, subject);
    ArmCollision collision;
    Json result = {{"frames", Json::array()}};
    for (const Json &phase : in["phases"]) {
        readPlanes(phase["planes"], world);
        for (int frame = 0; frame < phase["frames"]; ++frame) {
            Explanation explanation{.feelers = BoundedList<FeelerTrace>(maxFeelers)};
            const ArmCollision::Result arm =
                collision.feel({settings, probe, subject.position, vecOf(phase["desired"]), phase["dt"], &explanation});
            result["frames"].push_back({arm.kept, explanation.feelers.size()});
            result["position"] = jsonOf(arm.position);
        }
    }
    return result;
}

} // namespace

void readPlanes(const Json &json, Planes &world)
{
    const std::map<std::string, ObjectKind> kinds{{"world", ObjectKind::World},
                                                  {"character", ObjectKind::Character},
                                                  {"ignored", ObjectKind::Ignored},
                                                  {"blocker", ObjectKind::Blocker}};
    world.planes.clear();
    for (const Json &plane : json)
        world.planes.push_back({vecOf(plane["normal"]), plane["offset"], kinds.at(plane["kind"])});
}

Camera cameraOf(const std::vector<std::string> &texts)
{
    Camera camera;
    camera.setAssets(camerasOf(texts));
    camera.setSubject({});
    return camera;
}

Formulas modeFormulas()
{
    return {
        {"wrap_angle", [](const Json &in) -> Json { return wrapAngle(in["angle"]); }},
        {"limit_angle", [](const Json &in) -> Json { return limitAngle(in["angle"], in["lo"], in["hi"]); }},
        {"rotation_axes",
         [](const Json &in) -> Json {
             const Axes axes = axesOf(anglesOf(in["rotation"]));
             return {jsonOf(axes.forward), jsonOf(axes.right), jsonOf(axes.up)};
         }},
        {"view_blend", [](const Json &in) { return jsonOf(blendViews(viewOf(in["a"]), viewOf(in["b"]), in["w"])); }},
        {"fov_convert",
         [](const Json &in) -> Json {
             const double vertical = verticalFov(in["fov"], in["reference_aspect"]);
             return {{"vertical", vertical}, {"horizontal", horizontalFov(vertical, in["aspect"])}};
         }},
        {"ease", [](const Json &in) -> Json { return ease(blendOf(in).shape, in["exponent"], in["x"]); }},
        {"ease_inverse",
         [](const Json &in) -> Json { return easeInverse(blendOf(in).shape, in["exponent"], in["weight"]); }},
        {"follow_scalar",
         [](const Json &in) -> Json {
             return follow(in["x"].get<double>(), in["previous_goal"], in["goal"], in["speed"], in["dt"]);
         }},
        {"follow_rotation",
         [](const Json &in) {
             return jsonOf(
                 follow(anglesOf(in["x"]), anglesOf(in["previous_goal"]), anglesOf(in["goal"]), in["speed"], in["dt"]));
         }},
        {"curve_eval", curveEval},
        {"curve_import", curveImport},
        {"stack_sequence", stackSequence},
        {"override_sequence", overrideSequence},
        {"third_person_pose", thirdPersonPose},
        {"crouch_sequence", crouchSequence},
        {"safe_point", safePointOf},
        {"feeler_direction",
         [](const Json &in) { return jsonOf(feelerRay(vecOf(in["ray"]), in["pitch"], in["yaw"])); }},
        {"feeler_sequence", feelerSequence},
    };
}

} // namespace jibarm::test
