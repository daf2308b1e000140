#include "project/Export.h"

#include "project/JsonFormat.h"
#include "project/Likeness.h"
#include "project/LoneGraph.h"
#include "project/Project.h"
#include "runtime/fields/Tables.h"

namespace jibarm {

namespace fs = std::filesystem;

namespace {

template <typename T>
Json assetJson(AssetKind kind, const std::string &id, const T &settings)
{
    Json json = assetHeader(kind, id);
    json.update(writeSettings(settings));
    return json;
}

Json modeJson(Mode mode)
{
    mode.extends = {};
    if (mode.collision.set != FeelerSet::Custom)
        mode.collision.customFeelers.clear();
    return assetJson(AssetKind::Mode, mode.id, mode);
}

/// Outputs that only another graph declares read as 0, and still must in the export, which leaves that graph out.
Graph exportedGraph(const CameraSet &cameras)
{
    Graph graph = cameras.graph;
    for (const std::string &name : cameras.symbols.names(NameKind::Output)) {
        if (std::none_of(graph.outputs.begin(), graph.outputs.end(),
                         [&](const Entry<Value> &output) { return output.key.name == name; }))
            graph.outputs.push_back({{name}});
    }
    // With several graphs and no project to choose, none runs.
    if (graph.id.empty() && !graph.outputs.empty())
        graph.id = cameras.symbols.name(NameKind::Graph, 0);
    return graph;
}

/// What a game needs of a level: no mesh, and none of the preview's props.
Json layoutJson(const LevelSettings &level)
{
    const Json all = writeSettings(level);
    Json json = Json::object();
    for (const char *key : {"zones", "rails", "cameras"})
        json[key] = all.value(key, Json::object());
    return json;
}

Json contextJson(ProjectSettings project, const Graph &graph, const std::vector<LevelSettings> &levels)
{
    project.level.inlined.reset();
    project.graph = {graph.id};
    Json assets = Json::array({assetJson(AssetKind::Project, {}, project)});
    for (const char *key : {"rules", "export", "budgets", "audit"})
        assets[0].erase(key);
    if (!graph.id.empty())
        assets.push_back(assetJson(AssetKind::Graph, graph.id, graph));
    for (const LevelSettings &level : levels) {
        if (!level.id.empty()) {
            assets.push_back(assetHeader(AssetKind::Level, level.id));
            assets.back().update(layoutJson(level));
        } else if (!level.zones.empty() || !level.rails.empty() || !level.cameras.empty()) {
            assets[0]["level"] = layoutJson(level);
        }
    }
    return assets;
}

Json bundleJson(const CameraSet &cameras)
{
    Json assets = contextJson(cameras.project, exportedGraph(cameras), cameras.levels);
    for (const Mode &mode : cameras.modes)
        assets.push_back(modeJson(mode));
    for (const Shake &shake : cameras.shakes)
        assets.push_back(assetJson(AssetKind::Shake, shake.id, shake));
    for (const ModifierSettings &modifier : cameras.modifiers)
        assets.push_back(assetJson(AssetKind::Modifier, modifier.id, modifier));
    return {{"kind", "bundle"}, {"version", formatVersion}, {"assets", std::move(assets)}};
}

/// What one mode needs to play alone: the project and its part of the graph, with no word of other modes, shakes or
/// modifiers.
Json loneContextJson(const CameraSet &cameras, const PivotSettings &pivot, const Graph &graph)
{
    std::vector<LevelSettings> levels;
    for (const LevelSettings &level : cameras.levels) {
        LevelSettings &kept = levels.emplace_back(LevelSettings{.id = level.id});
        if (const Rail *rail = valueNamed(level.rails, pivot.rail))
            kept.rails.push_back({pivot.rail, *rail});
        if (const PlacedCamera *camera = valueNamed(level.cameras, pivot.camera))
            kept.cameras.push_back({pivot.camera, *camera});
    }
    ProjectSettings project = cameras.project;
    project.defaultMode = project.targeting.mode = {};
    project.blends.clear();
    for (Entry<ActionEffect> &action : project.input.actions)
        action.value.mode = action.value.shake = action.value.modifier = {};
    return contextJson(project, graph, levels);
}

fs::path modeFile(const fs::path &folder, const std::string &id)
{
    return (folder / "modes" / (id + ".json")).lexically_normal();
}

/// One that no longer parses, as after a merge, counts too.
bool isExport(const fs::path &file)
{
    if (likenessOf(file).owner != Likeness::Owner::Export)
        return false;
    Project contents;
    FileError tooLarge;
    return !contents.add(file, tooLarge) || contents.exported || !contents.unread.empty();
}

std::optional<FileError> whyNotReplace(const fs::path &file)
{
    std::error_code problem;
    if (!fs::is_regular_file(file, problem) || fs::is_empty(file, problem) || isExport(file))
        return std::nullopt;
    if (likenessOf(file).owner == Likeness::Owner::Source)
        return FileError{file.string(), "the export would overwrite this source asset; choose another folder"};
    return FileError{file.string(), "the export would overwrite this file, which is no export; choose another folder, "
                                    "or remove the file"};
}

/// The files of the modes that the bundle in this folder has, and these cameras lack.
std::vector<fs::path> exportsOfGoneModes(const CameraSet &cameras, const fs::path &folder)
{
    Project earlier;
    FileError missing;
    earlier.add(folder / bundleFileName, missing);
    std::map<std::string, fs::path> kept;
    for (const Mode &mode : cameras.modes)
        kept[lowered(mode.id)] = modeFile(folder, mode.id);
    std::vector<fs::path> gone;
    for (const Asset &asset : earlier.assets) {
        if (asset.kind != AssetKind::Mode || !idProblem(asset.id).empty())
            continue;
        const fs::path file = modeFile(folder, asset.id);
        // Where letter case does not count, a mode that has changed only that still has its file.
        const auto twin = kept.find(lowered(asset.id));
        std::error_code problem;
        const bool stays = twin != kept.end() && fs::equivalent(file, twin->second, problem);
        if (!stays && isExport(file))
            gone.push_back(file);
    }
    return gone;
}

} // namespace

std::optional<FileError> exportCameras(const CameraSet &cameras, const fs::path &folder)
{
    std::vector<FileContents> files;
    const LoneGraphs graphs(exportedGraph(cameras));
    for (const Mode &mode : cameras.modes) {
        // The mark comes early, where it tells an export from a source even if the rest is damaged.
        Json json = assetHeader(AssetKind::Mode, mode.id);
        json["exported"] = true;
        json.update(modeJson(mode));
        json["assets"] = loneContextJson(cameras, mode.pivot, {});
        if (const Graph graph = graphs.readBy(json); !graph.outputs.empty())
            json["assets"] = loneContextJson(cameras, mode.pivot, graph);
        files.push_back({modeFile(folder, mode.id), formatJson(json)});
    }
    // Last, so that a game that reloads when the bundle changes finds everything else in place.
    files.push_back({folder / bundleFileName, formatJson(bundleJson(cameras))});

    for (const FileContents &file : files) {
        if (std::optional<FileError> error = whyNotReplace(file.path))
            return error;
    }
    return writeFiles(files, exportsOfGoneModes(cameras, folder));
}

} // namespace jibarm
