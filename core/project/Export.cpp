#include "project/Export.h"

#include "project/JsonFormat.h"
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

void forgetModes(GraphState &state)
{
    state.mode = {};
    for (GraphState &child : state.states)
        forgetModes(child);
}

/// What one mode needs to play alone: the project and the graph, with no word of other modes, shakes or modifiers.
Json loneContextJson(const CameraSet &cameras, const PivotSettings &pivot)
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
    Graph graph = exportedGraph(cameras);
    for (GraphLayer &layer : graph.layers)
        forgetModes(layer);
    return contextJson(project, graph, levels);
}

enum class Origin { Other, Source, Export };

Origin originOf(const fs::path &file)
{
    Project contents;
    FileError unreadable;
    contents.add(file, unreadable);
    return contents.exported ? Origin::Export : contents.assets.empty() ? Origin::Other : Origin::Source;
}

} // namespace

std::optional<FileError> exportCameras(const CameraSet &cameras, const fs::path &folder)
{
    std::vector<FileContents> files;
    const Json context = loneContextJson(cameras, {});
    for (const Mode &mode : cameras.modes) {
        Json json = modeJson(mode);
        json["exported"] = true;
        const bool needsLevel = mode.pivot.rail.isSet() || mode.pivot.camera.isSet();
        json["assets"] = needsLevel ? loneContextJson(cameras, mode.pivot) : context;
        files.push_back({(folder / "modes" / (mode.id + ".json")).lexically_normal(), formatJson(json)});
    }
    // Last, so that a game that reloads when the bundle changes finds everything else in place.
    files.push_back({folder / bundleFileName, formatJson(bundleJson(cameras))});

    std::set<fs::path> written;
    for (const FileContents &file : files) {
        if (originOf(file.path) == Origin::Source)
            return FileError{file.path.string(), "the export would overwrite this source asset; choose another folder"};
        written.insert(file.path);
    }
    if (std::optional<FileError> error = writeFiles(files))
        return error;

    const fs::path modes = (folder / "modes").lexically_normal();
    for (const fs::path &file : scanFolder(modes).jsonFiles) {
        std::error_code problem;
        if (file.parent_path() == modes && !written.contains(file) && originOf(file) == Origin::Export &&
            !fs::remove(file, problem))
            return FileError{file.string(), "cannot remove this export of a mode that is gone: " + problem.message()};
    }
    return std::nullopt;
}

} // namespace jibarm
