#include "runtime/assets/Compile.h"

#include "runtime/assets/CompileCache.h"
#include "runtime/assets/FormCheck.h"
#include "runtime/assets/GraphLink.h"
#include "runtime/assets/Inheritance.h"
#include "runtime/assets/LayoutRules.h"
#include "runtime/assets/Rules.h"
#include "runtime/assets/SequenceRules.h"
#include "runtime/support/Text.h"
#include "runtime/takes/TakeFields.h"

#include <set>

namespace jibarm {

namespace {

void declareKeys(Symbols &symbols, NameKind kind, const Json *map)
{
    if (!map || !map->is_object())
        return;
    for (const auto &[key, member] : map->get_ref<const Json::object_t &>()) {
        if (!member.is_null())
            symbols.declare(kind, key);
    }
}

/// Levels share these names, so that one mode can ride the rail "main" of whichever level is in play.
void declareLayout(Symbols &symbols, const Json *level)
{
    if (!level)
        return;
    declareKeys(symbols, NameKind::Zone, memberOf(*level, "zones"));
    declareKeys(symbols, NameKind::Rail, memberOf(*level, "rails"));
    declareKeys(symbols, NameKind::PlacedCamera, memberOf(*level, "cameras"));
}

/// So that a quoted number, or a choice in capitals, exports as the plain one does.
void respellScalars(CameraSet &set)
{
    const auto plain = [&](const Ref &name, Scalar &value) {
        const Parameter *parameter = name.isSet() ? &set.symbols.parameters()[name.index] : nullptr;
        if (const std::optional<double> number = parameter ? parameter->numberOf(value) : std::nullopt)
            value = parameter->scalarOf(*number);
    };
    const auto plainAll = [&](Map<Scalar> &assignments) {
        for (Entry<Scalar> &entry : assignments)
            plain(entry.key, entry.value);
    };
    for (Entry<Parameter> &parameter : set.project.parameters) {
        if (parameter.value.initial)
            plain(parameter.key, *parameter.value.initial);
    }
    for (Entry<ActionEffect> &action : set.project.input.actions)
        plainAll(action.value.set);
    for (LevelSettings &level : set.levels) {
        for (Entry<Zone> &zone : level.zones)
            plainAll(zone.value.set);
    }
}

std::vector<std::string> socketsOf(const std::vector<Mode> &modes)
{
    std::set<std::string> names;
    for (const Mode &mode : modes) {
        names.insert(mode.pivot.sockets.begin(), mode.pivot.sockets.end());
        names.insert(mode.arm.eyeSocket);
    }
    names.erase("");
    return {names.begin(), names.end()};
}

class Compiler
{
public:
    Compiler(std::span<const Asset> assets, CompileCache *cache)
        : m_assets(assets), m_cache(cache), m_families(assets), m_reporter(m_result.diagnostics)
    {}

    Compiled run()
    {
        for (const Asset &asset : m_assets)
            declare(asset);
        if (m_project)
            declareProjectNames(*m_project);
        for (const Entry<Parameter> &parameter : motionParameters())
            m_set.symbols.declareParameter(parameter.key.name, parameter.value);
        if (m_cache)
            m_cache->follow(m_assets, m_set.symbols, m_families);
        m_set.modes.reserve(m_set.symbols.names(NameKind::Mode).size());
        for (const Asset &asset : m_assets)
            read(asset);
        linkProject();
        linkSequences();
        respellScalars(m_set);
        m_set.sockets = socketsOf(m_set.modes);
        m_result.projectFile = m_project ? m_project->file : "";

        sortDiagnostics(m_result.diagnostics);
        m_result.symbols = m_set.symbols;
        if (!hasErrors(m_result.diagnostics))
            m_result.cameras = std::make_shared<const CameraSet>(std::move(m_set));
        return std::move(m_result);
    }

private:
    void declare(const Asset &asset)
    {
        const AssetKindInfo &info = infoOf(asset.kind);
        const Place place = m_reporter.at(asset);
        if (asset.kind == AssetKind::Project) {
            if (m_project)
                (place / "kind").error("repeated-id", "there is already a project in " + m_project->file);
            else
                m_project = &asset;
            return;
        }
        if (const std::string problem = idProblem(asset.id); !problem.empty())
            (place / "id").error(asset.id.empty() ? "missing-field" : "bad-name", problem);
        // Ids name exported files, and some file systems ignore letter case.
        const auto [first, isNew] = m_owners.try_emplace({asset.kind, lowered(asset.id)}, &asset);
        if (!isNew && !asset.id.empty())
            (place / "id")
                .error("repeated-id", std::string("the ") + info.name + " id " + inQuotes(asset.id) +
                                          " is already used in " + first->second->file);
        m_set.symbols.declare(info.ids, asset.id);
        if (asset.kind == AssetKind::Graph || asset.kind == AssetKind::Mode)
            declareKeys(m_set.symbols, asset.kind == AssetKind::Graph ? NameKind::Output : NameKind::ModeOutput,
                        memberOf(*asset.json, "outputs"));
        if (asset.kind == AssetKind::Sequence)
            declareKeys(m_set.symbols, NameKind::Role, memberOf(*asset.json, "roles"));
        if (asset.kind == AssetKind::Level)
            declareLayout(m_set.symbols, asset.json.get());
    }

    void declareProjectNames(const Asset &asset)
    {
        Symbols &symbols = m_set.symbols;
        declareLayout(symbols, memberOf(*asset.json, "level"));
        const auto project = readSettings<ProjectSettings>(*asset.json, symbols);
        for (const Entry<Parameter> &parameter : project.parameters) {
            if (!symbols.declareParameter(parameter.key.name, parameter.value))
                (m_reporter.at(asset, "/parameters") / parameter.key.name)
                    .key()
                    .error("repeated-id",
                           "the parameter " + inQuotes(parameter.key.name) + " is built in; remove it here");
        }
        for (const Entry<ActionEffect> &action : project.input.actions)
            symbols.declare(NameKind::Action, action.key.name);
        for (const Entry<InputContext> &context : project.input.contexts)
            symbols.declare(NameKind::Context, context.key.name);
    }

    template <typename T>
    T settingsOf(const Asset &asset, const Json &json) const
    {
        T settings = readSettings<T>(json, m_set.symbols);
        settings.id = asset.id;
        return settings;
    }

    /// Adds the asset's settings to the list: from the cache, or else from `check`.
    template <typename Settings, typename Check>
    void addChecked(std::vector<Settings> &list, const Asset &asset, const Check &check)
    {
        if (const Settings *known = m_cache ? m_cache->find<Settings>(asset) : nullptr)
            return list.push_back(*known);
        const size_t reported = m_result.diagnostics.size();
        list.push_back(check());
        if (m_cache && m_reporter.isQuietSince(reported))
            m_cache->keep(asset, list.back());
    }

    Mode checkedMode(const Place &place) const
    {
        checkForm(place, m_set.symbols);
        auto mode = settingsOf<Mode>(*place.asset, m_families.merged(*place.asset));
        checkMode(mode, place, m_families);
        checkShot(mode, place, m_families);
        return mode;
    }

    Graph checkedGraph(const Place &place) const
    {
        checkForm(place, m_set.symbols);
        auto graph = settingsOf<Graph>(*place.asset, *place.asset->json);
        linkGraph(graph, place, m_set.symbols);
        return graph;
    }

    void read(const Asset &asset)
    {
        const Place place = m_reporter.at(asset);
        const Json &json = *asset.json;
        if (asset.kind != AssetKind::Mode && asset.kind != AssetKind::Graph && asset.kind != AssetKind::Take)
            checkForm(place, m_set.symbols);
        switch (asset.kind) {
        case AssetKind::Project:
            if (&asset == m_project)
                m_set.project = readSettings<ProjectSettings>(json, m_set.symbols);
            break;
        case AssetKind::Mode:
            addChecked(m_set.modes, asset, [&] { return checkedMode(place); });
            break;
        case AssetKind::Graph:
            addChecked(m_graphs, asset, [&] { return checkedGraph(place); });
            break;
        case AssetKind::Shake:
            m_set.shakes.push_back(settingsOf<Shake>(asset, json));
            break;
        case AssetKind::Modifier:
            m_set.modifiers.push_back(settingsOf<ModifierSettings>(asset, json));
            m_modifierPlaces.push_back(place);
            break;
        case AssetKind::Sequence:
            m_set.sequences.push_back(settingsOf<Sequence>(asset, json));
            m_sequencePlaces.push_back(place);
            break;
        case AssetKind::Level:
            addLevel(settingsOf<LevelSettings>(asset, json), place);
            break;
        case AssetKind::Take:
            addChecked(m_result.takes, asset, [&] { return compileTake(asset, m_set.symbols, m_result.diagnostics); });
            break;
        }
    }

    void addLevel(const LevelSettings &level, const Place &place)
    {
        // An export holds a level's layout alone.
        if (level.file.empty() && level.files.empty() && !valueAt(*place.asset->json, (place / "zones").pointer))
            place.error("missing-field", place.path() + R"( needs a mesh "file")");
        m_result.levels.push_back({level, place.asset->file});
        LevelSettings &layout = m_set.levels.emplace_back(
            LevelSettings{.id = level.id, .colorScale = level.colorScale, .marks = level.marks});
        std::swap<LevelLayout>(layout, m_result.levels.back().settings);
        for (const Entry<MoverSettings> &mover : layout.movers)
            m_result.levels.back().settings.moving.push_back({mover.key.name, mover.value.together});
        for (const Entry<Zone> &zone : layout.zones)
            layout.hasBlockers = layout.hasBlockers || zone.value.blocks;
        for (Entry<Rail> &rail : layout.rails)
            rail.value.path = RailPath(rail.value.points, rail.value.smooth, rail.value.closed);
        m_levelPlaces.push_back(place);
    }

    void linkSequences()
    {
        for (size_t i = 0; i < m_set.sequences.size(); ++i) {
            checkSequence(m_set.sequences[i], m_set, m_sequencePlaces[i]);
            for (SequenceShot &shot : m_set.sequences[i].shots)
                std::stable_sort(shot.cues.begin(), shot.cues.end(),
                                 [](const SequenceCue &a, const SequenceCue &b) { return a.t < b.t; });
        }
    }

    void linkProject()
    {
        ProjectSettings &project = m_set.project;
        if (m_project) {
            const Place place = m_reporter.at(*m_project);
            checkProject(m_set, place);
            checkTargeting(m_set, place);
            if (project.level.inlined)
                addLevel(*project.level.inlined, place / "level");
            if (project.graph.name.empty() && m_graphs.size() > 1)
                place.error("missing-field", R"(the project has several graphs; name the one to run in "graph")");
        }
        checkModifierPriorities(m_set, m_modifierPlaces);
        for (size_t i = 0; i < m_set.levels.size(); ++i)
            checkLayout(m_set.levels[i], m_set, m_levelPlaces[i]);
        m_result.projectLevel = project.level.id.name;

        if (!project.defaultMode.isSet() && !m_set.modes.empty())
            project.defaultMode = {m_set.modes.front().id, 0};
        if (project.graph.isSet() || m_graphs.size() == 1)
            m_set.graph = std::move(m_graphs[std::max(0, project.graph.index)]);
        m_set.statePaths = numberStates(m_set.graph);

        // A project that shrinks only the standing body still gets a crouch that makes sense.
        CharacterSettings &body = project.character;
        body.crouchedHalfHeight = std::min(std::max(body.crouchedHalfHeight, body.radius), body.halfHeight);
        body.crouchedEyeHeight = std::min(body.crouchedEyeHeight, body.eyeHeight);
    }

    std::span<const Asset> m_assets;
    CompileCache *m_cache;
    ModeFamilies m_families;
    Compiled m_result;
    Reporter m_reporter;
    CameraSet m_set;
    const Asset *m_project = nullptr;
    std::map<std::pair<AssetKind, std::string>, const Asset *> m_owners;
    std::vector<Graph> m_graphs;
    std::vector<Place> m_modifierPlaces;
    std::vector<Place> m_sequencePlaces;
    std::vector<Place> m_levelPlaces;
};

} // namespace

const LevelEntry *Compiled::level(const std::string &id) const
{
    const std::string &wanted = id.empty() ? projectLevel : id;
    const auto found = std::find_if(levels.begin(), levels.end(),
                                    [&](const LevelEntry &entry) { return entry.settings.id == wanted; });
    return found == levels.end() ? nullptr : &*found;
}

Compiled compile(std::span<const Asset> assets)
{
    return Compiler(assets, nullptr).run();
}

Compiled compile(std::span<const Asset> assets, CompileCache &cache)
{
    return Compiler(assets, &cache).run();
}

Compiled loadExport(std::string text, const std::string &file)
{
    Diagnostics diagnostics;
    const AssetFile contents = readAssets(std::move(text), file, diagnostics);
    Compiled compiled = compile(contents.assets);
    if (!hasErrors(diagnostics) && compiled.symbols.names(NameKind::Mode).empty())
        diagnostics.push_back({.file = file, .code = "no-modes", .message = "this is not an exported bundle or mode"});
    if (hasErrors(diagnostics))
        compiled.cameras.reset();
    compiled.diagnostics.insert(compiled.diagnostics.begin(), diagnostics.begin(), diagnostics.end());
    return compiled;
}

Symbols symbolsForTake(const Json &take, Symbols symbols)
{
    symbols.declare(NameKind::Target, playerTargetName);
    declareKeys(symbols, NameKind::Target, memberOf(take, "targets"));
    const auto openGameNames = [&] {
        symbols.open(NameKind::Target);
        symbols.open(NameKind::Modifier);
    };
    if (const Json *frames = memberOf(take, "frames"); frames && !frames->empty())
        openGameNames();
    const Json *events = memberOf(take, "events");
    for (size_t i = 0; events && events->is_array() && i < events->size(); ++i) {
        if (memberOf((*events)[i], "state"))
            openGameNames();
        for (const auto &[key, kind] : {std::pair("placeTarget", NameKind::Target),
                                        {"focus", NameKind::Target},
                                        {"addModifier", NameKind::Modifier}}) {
            if (const Json *made = memberOf((*events)[i], key))
                symbols.declare(kind, textMember(*made, "name"));
        }
    }
    return symbols;
}

Take compileTake(const Asset &asset, const Symbols &symbols, Diagnostics &diagnostics)
{
    const Symbols withTargets = symbolsForTake(*asset.json, symbols);
    Reporter reporter(diagnostics);
    checkForm(reporter.at(asset), withTargets);
    auto take = readSettings<Take>(*asset.json, withTargets);
    take.id = asset.id;
    checkTake(take, reporter.at(asset), symbols);
    if (!take.frames.empty())
        take.keys.clear();
    std::stable_sort(take.events.begin(), take.events.end(),
                     [](const TakeEvent &a, const TakeEvent &b) { return a.t < b.t; });
    return take;
}

std::string idProblem(const std::string &id)
{
    constexpr size_t longest = 120;
    if (id.empty())
        return R"(the asset needs an "id", as text)";
    if (id.size() > longest)
        return "an id may be " + std::to_string(longest) + " bytes long at most";
    const bool hasControl = std::any_of(id.begin(), id.end(), [](unsigned char c) { return c < ' '; });
    if (hasControl || id.find_first_of("/\\:*?\"<>|") != std::string::npos || id.starts_with('.') || trimmed(id) != id)
        return "the id " + inQuotes(id) +
               R"( cannot name a file; leave out / \ : * ? " < > |, outer spaces and a leading dot)";
    return {};
}

} // namespace jibarm
