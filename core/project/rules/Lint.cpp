#include "project/rules/Lint.h"

#include "project/CheckCache.h"
#include "project/rules/Catalog.h"
#include "project/rules/NameUses.h"
#include "runtime/assets/GraphLink.h"
#include "runtime/fields/Tables.h"

namespace jibarm {

namespace {

class Linter
{
public:
    Linter(const Project &project, const Compiled &compiled, CheckCache *cache)
        : m_project(project), m_compiled(compiled), m_families(project.assets), m_scope{compiled.symbols, m_families},
          m_memos(project.assets.size())
    {
        if (const Asset *asset = project.projectAsset()) {
            const auto settings = readSettings<ProjectSettings>(*asset->json, compiled.symbols);
            m_scope.character = settings.character;
            m_wantedGraph = settings.graph.name;
            m_input = settings.input;
        }
        if (cache)
            recall(*cache);
        for (const Diagnostic &problem : compiled.diagnostics) {
            if (problem.severity == Severity::Error)
                m_errors[problem.file].push_back(problem.pointer);
        }
    }

    Diagnostics run(const MeshOpener &openMesh)
    {
        forEach(AssetKind::Mode, &Linter::lintMode);
        if (m_anyPitch.isEmpty())
            m_anyPitch = {LookSettings().pitchMin, LookSettings().pitchMax};
        m_scope.pitch = m_anyPitch;
        forEach(AssetKind::Graph, &Linter::lintGraph);
        std::unordered_map<std::string_view, const Asset *> byFile;
        for (const Asset &asset : m_project.assets) {
            lintFields(m_reporter.at(asset));
            byFile.emplace(asset.file, &asset);
        }
        if (m_isWhole)
            m_uses.checkOutputs();
        if (const Asset *project = m_project.projectAsset())
            checkActionsAreBound(m_input, m_reporter.at(*project, "/input"));
        for (const LevelEntry &level : m_compiled.levels) {
            const Asset &asset = *byFile.at(level.declaredIn);
            checkMeshes(level, m_reporter.at(asset, asset.kind == AssetKind::Project ? "/level" : ""), openMesh,
                        m_scope);
        }
        for (const Asset &asset : m_project.assets) {
            if (asset.kind == AssetKind::Project || asset.kind == AssetKind::Level)
                checkModels(m_reporter.at(asset));
        }
        return std::move(m_found);
    }

    void remember(CheckCache &cache)
    {
        cache.linted.memos.clear();
        for (const Asset &asset : m_project.assets)
            cache.linted.memos[cache.compiled.stampOf(asset)] = std::move(memoOf(asset));
    }

private:
    void recall(CheckCache &cache)
    {
        const Asset *project = m_project.projectAsset();
        const Json *given = project ? memberOf(*project->json, "character") : nullptr;
        const Json character = given ? *given : Json();
        if (std::exchange(cache.linted.character, character) != character)
            return;
        for (const Asset &asset : m_project.assets) {
            if (const auto memo = cache.linted.memos.find(cache.compiled.stampOf(asset));
                memo != cache.linted.memos.end())
                memoOf(asset) = memo->second;
        }
    }

    LintMemo &memoOf(const Asset &asset) { return m_memos[&asset - m_project.assets.data()]; }

    /// An error keeps some rules from running, so that their silence says nothing.
    bool isSoundSince(size_t reported, const Asset &asset) const
    {
        const auto errors = m_errors.find(asset.file);
        return m_reporter.isQuietSince(reported) && (errors == m_errors.end() || errors->second.empty());
    }

    void forEach(AssetKind kind, void (Linter::*lint)(const Place &))
    {
        for (const Asset &asset : m_project.assets) {
            if (asset.kind == kind)
                (this->*lint)(m_reporter.at(asset));
        }
    }

    /// Whether the mode has an error in a group of fields, or in its line of ancestors.
    bool isInDoubt(const Asset &asset, std::initializer_list<const char *> groups) const
    {
        const auto errors = m_errors.find(asset.file);
        return errors != m_errors.end() && std::ranges::any_of(errors->second, [&](const std::string &pointer) {
                   return pointer == "/extends" ||
                          std::ranges::any_of(groups, [&](const char *group) { return pointer.starts_with(group); });
               });
    }

    void lintMode(const Place &place)
    {
        const Asset &asset = *place.asset;
        const Asset *parent = m_families.extendsItself(asset) ? nullptr : m_families.parentOf(asset);
        if (parent)
            m_scope.childModes.emplace(parent, &asset);
        const std::optional<LintMemo::SoundMode> &known = memoOf(asset).mode;
        const LintMemo::SoundMode mode = known ? *known : checkModeRules(place);
        m_anyPitch.include(m_pitchOf[&asset] = mode.pitch);
        m_uses.addModeTag(mode.tag);
    }

    LintMemo::SoundMode checkModeRules(const Place &place)
    {
        const Asset &asset = *place.asset;
        const size_t reported = m_found.size();
        const auto mode = readSettings<Mode>(m_families.merged(asset), m_scope.symbols);
        m_scope.pitch = {mode.look.pitchMin, mode.look.pitchMax};
        if (!isInDoubt(asset, {"/arm", "/pivot", "/look"}))
            checkArmClearsCharacter(mode, place, m_scope);
        if (!isInDoubt(asset, {"/collision"}))
            checkFeelerFits(mode, place, m_scope);
        if (!isInDoubt(asset, {"/lens/near", "/lens/far"}))
            checkClipPlanes(mode, place, m_scope);
        checkOverruledFields(mode, place, m_scope);
        if (isSoundSince(reported, asset))
            memoOf(asset).mode = {m_scope.pitch, mode.tag};
        return {m_scope.pitch, mode.tag};
    }

    void lintGraph(const Place &place)
    {
        const std::shared_ptr<const Graph> &known = memoOf(*place.asset).graph;
        const Graph &graph = *m_graphs.emplace_back(known ? known : checkGraphRules(place));
        const bool runs = m_wantedGraph.empty() ? m_scope.symbols.names(NameKind::Graph).size() == 1
                                                : m_wantedGraph == place.asset->id;
        m_uses.addGraph(graph, place, runs, m_scope);
    }

    std::shared_ptr<const Graph> checkGraphRules(const Place &place)
    {
        const Asset &asset = *place.asset;
        const size_t reported = m_found.size();
        const auto graph = std::make_shared<Graph>(readSettings<Graph>(*asset.json, m_scope.symbols));
        Diagnostics reportedBefore;
        Reporter quiet(reportedBefore);
        const Asset textless{.kind = asset.kind, .json = asset.json};
        linkGraph(*graph, quiet.at(textless), m_scope.symbols);
        checkMachines(*graph, place, m_scope.symbols, m_errors[asset.file]);
        if (isSoundSince(reported, asset))
            memoOf(asset).graph = graph;
        return graph;
    }

    void lintFields(const Place &place)
    {
        const Asset &asset = *place.asset;
        LintMemo &memo = memoOf(asset);
        m_scope.pitch = asset.kind == AssetKind::Mode ? m_pitchOf.at(&asset) : m_anyPitch;
        if (memo.fieldsSoundFor != m_scope.pitch)
            checkFieldRules(place, memo);
        else if (memo.usesNames && m_isWhole)
            walkFields(place, *asset.json, [&](const FieldVisit &visit) { m_uses.checkUse(visit, m_scope); });
    }

    void checkFieldRules(const Place &place, LintMemo &memo)
    {
        const Asset &asset = *place.asset;
        const size_t reported = m_found.size();
        bool leansOnHeirs = false;
        walkFields(place, *asset.json, [&](const FieldVisit &visit) {
            checkNullNumber(visit);
            leansOnHeirs = checkFieldHasEffect(visit, m_scope) || leansOnHeirs;
            lintCurve(visit);
            memo.usesNames = memo.usesNames || NameUses::isUse(visit);
            if (m_isWhole)
                m_uses.checkUse(visit, m_scope);
        });

        // Wider pitch limits reach parts of the inherited curves that the parent never plays.
        const Asset *parent = asset.kind == AssetKind::Mode ? m_families.parentOf(asset) : nullptr;
        if (parent && (m_scope.pitch.low < m_pitchOf.at(parent).low || m_scope.pitch.high > m_pitchOf.at(parent).high))
            walkFields(place, m_families.merged(asset), [&](const FieldVisit &visit) { lintCurve(visit); });
        if (!leansOnHeirs && m_reporter.isQuietSince(reported))
            memo.fieldsSoundFor = m_scope.pitch;
    }

    void lintCurve(const FieldVisit &visit) const
    {
        if (visit.shape.form != Form::Value || !memberOf(visit.json, "keys"))
            return;
        Value value;
        readLeaf(visit.json, value, visit.field, m_scope.symbols);
        checkOvershoot(value, visit, m_scope);
        checkKinks(value, visit, m_scope);
    }

    const Project &m_project;
    const Compiled &m_compiled;
    bool m_isWhole = m_project.isWhole();
    ModeFamilies m_families;
    LintScope m_scope;
    std::vector<LintMemo> m_memos; ///< One for each asset.
    Diagnostics m_found;
    Reporter m_reporter{m_found};
    std::unordered_map<std::string, std::vector<std::string>> m_errors; ///< Their pointers, by file.
    std::unordered_map<const Asset *, NumberSpan> m_pitchOf;
    NumberSpan m_anyPitch;
    std::string m_wantedGraph;
    InputSettings m_input;
    std::vector<std::shared_ptr<const Graph>> m_graphs;
    NameUses m_uses;
};

} // namespace

Diagnostics lintProject(const Project &project, const Compiled &compiled, const MeshOpener &openMesh, CheckCache *cache)
{
    Linter linter(project, compiled, cache);
    Diagnostics found = linter.run(openMesh);
    if (cache)
        linter.remember(*cache);
    return found;
}

void applyRuleLevels(const Project &project, Diagnostics &diagnostics)
{
    const Asset *asset = project.projectAsset();
    const Json *rules = asset ? memberOf(*asset->json, "rules") : nullptr;
    if (!rules || !rules->is_object())
        return;
    Reporter reporter(diagnostics);
    std::map<std::string, std::string> levels;
    for (const auto &[code, level] : rules->get_ref<const Json::object_t &>()) {
        const Place place = reporter.at(*asset, "/rules") / code;
        const RuleInfo *rule = ruleWithCode(lowered(code));
        const bool isLower = level == "off" || level == "warning";
        if (!rule)
            place.key().warning("bad-rule", "there is no rule " + inQuotes(code),
                                place.key().didYouMean(code, ruleCodes(), Vocabulary::Fixed));
        else if (rule->weight == RuleWeight::Blocker && isLower)
            place.warning("bad-rule", inQuotes(code) + " stays an error, because such assets cannot be played",
                          place.removal());
        else if (isLower || level == "error")
            levels[rule->code] = level.get<std::string>();
    }
    for (Diagnostic &problem : diagnostics) {
        if (const auto level = levels.find(problem.code); level != levels.end())
            problem.severity = level->second == "error" ? Severity::Error : Severity::Warning;
    }
    std::erase_if(diagnostics, [&](const Diagnostic &problem) {
        const auto level = levels.find(problem.code);
        return level != levels.end() && level->second == "off";
    });
}

} // namespace jibarm
