#include "bench/editor/LargeProject.h"

#include "bench/editor/OpenEditor.h"
#include "project/JsonFormat.h"
#include "runtime/fields/Codec.h"

namespace jibarm::bench {

namespace {

/// The template's three and the dense one make 500.
constexpr int numberedModes = 496;
constexpr int stateCount = 300;
constexpr int denseKeys = 2000;
constexpr int blendRules = 200;

std::string numbered(const char *stem, int number)
{
    return std::string(stem).append("_").append(std::to_string(number));
}

Json numberedMode(int number, const Json &shoulder)
{
    Json mode = assetHeader(AssetKind::Mode, numbered("mode", number));
    if (number % 4 == 0) {
        for (const char *group : {"arm", "lag", "collision"})
            mode[group] = shoulder[group];
    } else {
        mode["extends"] = numbered("mode", number / 4 * 4);
        mode["pivot"] = {{"offset", {0, {{"output", "side"}}, {{"output", "rise"}}}}};
    }
    mode["lens"] = {{"fov", 60 + number % 40}};
    mode["blend"] = {{"time", 0.25 * (1 + number % 3)}};
    return mode;
}

Json denseMode()
{
    Json keys = Json::array();
    for (int i = 0; i < denseKeys; ++i) {
        const double pitch = -90 + 180.0 * i / (denseKeys - 1);
        const double arm = -300 + 60 * std::sin(pitch / 9) + 4 * std::sin(pitch * 2);
        keys.push_back({{"t", std::round(pitch * 1000) / 1000}, {"v", std::round(arm * 100) / 100}});
    }
    Json mode = assetHeader(AssetKind::Mode, "dense");
    mode["arm"] = {{"offset", {{{"over", "pitch"}, {"keys", keys}}, 60, 0}}};
    return mode;
}

Json largeGraph()
{
    constexpr int columns = 20;
    Json states = Json::array();
    Json transitions = Json::array();
    for (int i = 0; i < stateCount; ++i) {
        states.push_back({{"id", numbered("state", i)},
                          {"mode", numbered("mode", i)},
                          {"outputs", {{"side", i % 50}, {"rise", i % 20}}},
                          {"position", {300 * (i % columns), 140 * (i / columns)}}});
        for (const int to : {(i + 1) % stateCount, (i + columns) % stateCount})
            transitions.push_back({{"from", numbered("state", i)},
                                   {"to", numbered("state", to)},
                                   {"when", std::string("scene == ").append(std::to_string(to))},
                                   {"duration", 0.3}});
    }
    Json graph = assetHeader(AssetKind::Graph, "scenes");
    graph["outputs"] = {{"side", 0}, {"rise", 0}};
    graph["layers"] = Json::array({{{"id", "scenes"}, {"states", states}, {"transitions", transitions}}});
    return graph;
}

} // namespace

void makeLargeProject(const std::filesystem::path &folder)
{
    makeShooter(folder);
    Json project = Json::parse(test::contentsOf(folder / projectFileName));
    project["parameters"]["scene"] = {{"type", "integer"}};
    for (int i = int(project["blends"].size()); i < blendRules; ++i)
        project["blends"].push_back({{"from", numbered("mode", i)}, {"to", numbered("mode", i + 1)}, {"time", 0.4}});
    std::vector<FileContents> files{{folder / projectFileName, formatJson(project)},
                                    {folder / "graphs/scenes.json", formatJson(largeGraph())},
                                    {folder / "modes/dense.json", formatJson(denseMode())}};
    const Json shoulder = Json::parse(test::contentsOf(folder / "modes/shoulder.json"));
    for (int i = 0; i < numberedModes; ++i)
        files.push_back({folder / "modes" / (numbered("mode", i) + ".json"), formatJson(numberedMode(i, shoulder))});
    if (const std::optional<FileError> error = writeFiles(files))
        qFatal("%s", error->text().c_str());
}

} // namespace jibarm::bench
