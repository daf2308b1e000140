#include "runtime/assets/Asset.h"
#include "runtime/settings/CameraSet.h"
#include "runtime/takes/TakeFields.h"

// The one list of the kinds of asset. Reading, the schema, exports and the audit's fingerprint go through it.

namespace jibarm {

namespace {

template <typename T>
Json assetJson(AssetKind kind, const std::string &id, const T &settings)
{
    Json json = assetHeader(kind, id);
    json.update(writeSettings(settings));
    return json;
}

template <AssetKind kind, auto list>
void writeEach(const CameraSet &cameras, Json &assets)
{
    for (const auto &settings : cameras.*list)
        assets.push_back(assetJson(kind, settings.id, settings));
}

/// What a game needs of a level: no mesh, and none of the preview's props.
Json levelJson(const LevelSettings &level)
{
    const Json all = writeSettings(level);
    Json json = Json::object();
    for (const char *key : {"zones", "rails", "cameras"})
        json[key] = all.value(key, Json::object());
    if (level.colorScale != Vec3(1))
        json["colorScale"] = all["colorScale"];
    if (!level.marks.empty())
        json["marks"] = all["marks"];
    return json;
}

void writeProject(const CameraSet &cameras, Json &assets)
{
    ProjectSettings project = cameras.project;
    project.level.inlined.reset();
    project.graph = {cameras.graph.id};
    project.character.car.model = project.character.flier.model = {};
    const Json &usual = Table<ProjectSettings>::shape().defaults().at("character");
    Json &json = assets.emplace_back(assetJson(AssetKind::Project, {}, project));
    for (const char *key : {"rules", "export", "budgets", "audit"})
        json.erase(key);
    Json &character = json["character"];
    character.erase("model");
    for (const char *key : {"body", "car", "flier"}) {
        if (character[key] == usual.at(key))
            character.erase(key);
        else if (character[key].is_object())
            character[key].erase("model");
    }
    for (const LevelSettings &level : cameras.levels) {
        if (level.id.empty() && levelJson(level) != levelJson({}))
            json["level"] = levelJson(level);
    }
}

void writeModes(const CameraSet &cameras, Json &assets)
{
    for (Mode mode : cameras.modes) {
        mode.extends = {};
        if (mode.collision.set != FeelerSet::Custom)
            mode.collision.customFeelers.clear();
        assets.push_back(assetJson(AssetKind::Mode, mode.id, mode));
    }
}

void writeGraph(const CameraSet &cameras, Json &assets)
{
    if (!cameras.graph.id.empty())
        assets.push_back(assetJson(AssetKind::Graph, cameras.graph.id, cameras.graph));
}

void writeLevels(const CameraSet &cameras, Json &assets)
{
    for (const LevelSettings &level : cameras.levels) {
        if (!level.id.empty())
            assets.emplace_back(assetHeader(AssetKind::Level, level.id)).update(levelJson(level));
    }
}

constexpr std::array<AssetKindInfo, 8> kinds{{
    {AssetKind::Project, "project", NameKind::None, &Table<ProjectSettings>::shape, writeProject},
    {AssetKind::Mode, "mode", NameKind::Mode, &Table<Mode>::shape, writeModes},
    {AssetKind::Graph, "graph", NameKind::Graph, &Table<Graph>::shape, writeGraph},
    {AssetKind::Shake, "shake", NameKind::Shake, &Table<Shake>::shape, writeEach<AssetKind::Shake, &CameraSet::shakes>},
    {AssetKind::Modifier, "modifier", NameKind::Modifier, &Table<ModifierSettings>::shape,
     writeEach<AssetKind::Modifier, &CameraSet::modifiers>},
    {AssetKind::Sequence, "sequence", NameKind::Sequence, &Table<Sequence>::shape,
     writeEach<AssetKind::Sequence, &CameraSet::sequences>},
    {AssetKind::Level, "level", NameKind::Level, &Table<LevelSettings>::shape, writeLevels},
    {AssetKind::Take, "take", NameKind::Take, &Table<Take>::shape, nullptr},
}};

} // namespace

std::span<const AssetKindInfo> assetKinds()
{
    return kinds;
}

const AssetKindInfo &infoOf(AssetKind kind)
{
    return kinds[size_t(kind)];
}

Json assetsOf(const CameraSet &cameras)
{
    // The modes come after what they play in. Studios keep exports under version control, so the order stays.
    auto ordered = kinds;
    std::stable_partition(ordered.begin(), ordered.end(), [](const AssetKindInfo &info) {
        return info.kind == AssetKind::Project || info.kind == AssetKind::Graph || info.kind == AssetKind::Level;
    });
    Json assets = Json::array();
    for (const AssetKindInfo &info : ordered) {
        if (info.write)
            info.write(cameras, assets);
    }
    return assets;
}

} // namespace jibarm
