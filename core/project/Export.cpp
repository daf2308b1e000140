#include "project/Export.h"

#include "project/JsonFormat.h"
#include "project/Likeness.h"
#include "project/LoneGraph.h"
#include "project/Project.h"
#include "runtime/fields/Tables.h"

namespace jibarm {

namespace fs = std::filesystem;

namespace {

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

/// What one mode needs to play alone, but for its part of the graph: the project, with no word of other assets.
CameraSet loneContext(const CameraSet &cameras, const PivotSettings &pivot)
{
    CameraSet lone{.project = cameras.project};
    for (const LevelSettings &level : cameras.levels) {
        LevelSettings &kept = lone.levels.emplace_back(LevelSettings{.id = level.id});
        if (const Rail *rail = valueNamed(level.rails, pivot.rail))
            kept.rails.push_back({pivot.rail, *rail});
        if (const PlacedCamera *camera = valueNamed(level.cameras, pivot.camera))
            kept.cameras.push_back({pivot.camera, *camera});
    }
    lone.project.defaultMode = lone.project.targeting.mode = {};
    lone.project.blends.clear();
    for (Entry<ActionEffect> &action : lone.project.input.actions)
        action.value.mode = action.value.shake = action.value.modifier = action.value.sequence = {};
    return lone;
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
        return FileError{file.generic_string(), "the export would overwrite this source asset; choose another folder"};
    return FileError{file.generic_string(),
                     "the export would overwrite this file, which is no export; choose another folder, "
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

Json bundleJson(CameraSet cameras)
{
    cameras.graph = exportedGraph(cameras);
    return {{"kind", "bundle"}, {"version", formatVersion}, {"assets", assetsOf(cameras)}};
}

std::optional<FileError> exportCameras(const CameraSet &cameras, const fs::path &folder)
{
    std::vector<FileContents> files;
    const LoneGraphs graphs(exportedGraph(cameras));
    Json modes = Json::array();
    infoOf(AssetKind::Mode).write(cameras, modes);
    for (size_t i = 0; i < cameras.modes.size(); ++i) {
        const Mode &mode = cameras.modes[i];
        // The mark comes early, where it tells an export from a source even if the rest is damaged.
        Json json = assetHeader(AssetKind::Mode, mode.id);
        json["exported"] = true;
        json.update(modes[i]);
        CameraSet context = loneContext(cameras, mode.pivot);
        // Only a sequence can name roles.
        Sequence alone{.id = mode.id, .shots = {{.mode = {mode.id}, .hold = true}}};
        for (const Ref *role : {&mode.stage.role, &mode.stage.other, &mode.lens.focusOn, &mode.lens.pullTo}) {
            if (role->isSet() && !valueNamed(alone.roles, *role))
                alone.roles.push_back({*role, {.player = role == &mode.stage.other}});
        }
        if (!alone.roles.empty())
            context.sequences.push_back(alone);
        json["assets"] = assetsOf(context);
        if (context.graph = graphs.readBy(json); !context.graph.outputs.empty())
            json["assets"] = assetsOf(context);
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
