#include "editor/play/GameRequests.h"

#include "runtime/fields/Tables.h"

#include <QObject>

namespace jibarm {

namespace {

std::vector<GameRequest> listRequests()
{
    std::vector<GameRequest> all;
    const auto add = [&](const char *title, std::vector<std::string> keys, const char *preset, const char *start,
                         const char *end = "", const char *ending = "{}") {
        all.push_back({QObject::tr(title), std::move(keys), Json::parse(preset), QObject::tr(start), QObject::tr(end),
                       Json::parse(ending)});
    };
    add("Override", {"override", "owner"}, R"({"owner": "gameplay"})", "Ask", "Withdraw", R"({"clear": "$owner"})");
    add("Shake", {"shake", "scale", "at", "atOnce"}, "{}", "Play", "Stop",
        R"({"stopShake": "$shake", "atOnce": "$atOnce"})");
    add("Modifier", {"enable", "atOnce"}, "{}", "Start", "Stop", R"({"disable": "$enable", "atOnce": "$atOnce"})");
    add("Tag", {"addTag"}, "{}", "Add", "Remove", R"({"removeTag": "$addTag"})");
    add("View target", {"target", "blend"}, R"({"blend": {"time": 1}})", "Look Through", "Back to Player",
        R"({"target": "player", "blend": "$blend"})");
    add("Lose a target", {"loseTarget"}, "{}", "Destroy");
    add("Interface", {"interface"}, "{}", "Claim the View", "Give It Back", R"({"interface": "player"})");
    add("Fade", {"fade"}, R"({"fade": {"time": 1}})", "Fade", "Stop", R"({"stopFade": true})");
    add("Color scale", {"colorScale"}, R"({"colorScale": {"to": [1.3, 0.8, 0.7], "time": 0.5}})", "Tint", "Remove",
        R"({"colorScale": {"to": [1, 1, 1]}})");
    add("View offset", {"offset"}, R"({"offset": {"fov": 10}})", "Apply", "Remove", R"({"offset": {"fov": 0}})");
    add("FOV offset", {"fovOffset"}, R"({"fovOffset": 10})", "Apply and Pause");
    add("FOV lock", {"lockFov"}, R"({"lockFov": 60})", "Lock", "Let Go", R"({"lockFov": 0})");
    add("Reduced motion", {}, R"({"reducedMotion": true})", "On", "Off", R"({"reducedMotion": false})");
    add("Mode stack", {}, R"({"stack": false})", "Off", "On", R"({"stack": true})");
    add("Action", {"press"}, "{}", "Press", "Release", R"({"release": "$press"})");
    add("Control", {"keyDown"}, R"({"keyDown": "W"})", "Press", "Release", R"({"keyUp": "$keyDown"})");
    add("Input context", {"addContext"}, "{}", "Activate", "Deactivate", R"({"removeContext": "$addContext"})");
    add("Rebind", {"rebind"}, "{}", "Rebind");
    add("Teleport", {"teleport"}, R"({"teleport": {"to": [0, 0, 0]}})", "Teleport");
    add("Ride", {"ride"}, "{}", "Step On", "Step Off", R"({"ride": "player"})");
    add("Protect", {"protect"}, "{}", "Keep in Sight", "Stop", R"({"protect": "player"})");
    add("Ignore objects", {"ignore"}, R"({"ignore": ["*"]})", "Ignore", "Stop", R"({"ignore": []})");
    std::vector<std::string> every = Table<TakeEvent>::shape().keys();
    std::erase(every, "t");
    add("Any event", every, "{}", "Send");
    return all;
}

} // namespace

Json GameRequest::endingFor(const Json &filledIn) const
{
    Json event = Json::object();
    for (const auto &field : ending.items()) {
        const std::string text = field.value().is_string() ? field.value().get<std::string>() : "";
        if (const Json *value = text.starts_with('$') ? memberOf(filledIn, text.substr(1)) : &field.value())
            event[field.key()] = *value;
    }
    return event;
}

const std::vector<GameRequest> &gameRequests()
{
    static const std::vector<GameRequest> all = listRequests();
    return all;
}

} // namespace jibarm
