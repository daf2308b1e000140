#pragma once

#include "runtime/camera/Camera.h"
#include "support/Assets.h"

#include <map>

// Each formula of the reference vectors turns a case's input into its result, through the product's own code.

namespace jibarm::test {

using Formulas = std::map<std::string, Json (*)(const Json &in)>;

/// Sections 1 to 6: mathematics, curves, the stack and feelers.
Formulas modeFormulas();
/// Sections 7 to 11: the graph, the orbit, the director, input and start-up.
Formulas directorFormulas();

inline Vec3 vecOf(const Json &json)
{
    return {json[0].get<double>(), json[1].get<double>(), json.size() > 2 ? json[2].get<double>() : 0};
}

inline Rotation anglesOf(const Json &json)
{
    return toRotation(vecOf(json));
}

inline View viewOf(const Json &json)
{
    return {vecOf(json["position"]), anglesOf(json["rotation"]), json["fov"]};
}

inline Json jsonOf(const Vec3 &v)
{
    return {v.x, v.y, v.z};
}

inline Json jsonOf(const Rotation &rotation)
{
    return {rotation.pitch, rotation.yaw, rotation.roll};
}

inline Json jsonOf(const View &view)
{
    return {{"position", jsonOf(view.position)}, {"rotation", jsonOf(view.rotation)}, {"fov", view.fov}};
}

/// The members of a JSON object as text for assetText().
inline std::string fieldsOf(const Json &object)
{
    const std::string text = object.dump();
    return text.substr(1, text.size() - 2);
}

/// One result for each item.
template <typename Function>
Json mapped(const Json &items, Function function)
{
    Json results = Json::array();
    for (const Json &item : items)
        results.push_back(function(item));
    return results;
}

class Planes;
void readPlanes(const Json &json, Planes &world);
/// A camera with these assets and a subject at the origin, not yet updated.
Camera cameraOf(const std::vector<std::string> &texts);

} // namespace jibarm::test
