#include "project/rules/Lint.h"

#include "project/rules/Catalog.h"
#include "project/rules/NameUses.h"
#include "runtime/assets/GraphLink.h"
#include "runtime/fields/Tables.h"

#include <deque>

namespace jibarm {

namespace {

class Linter
{
public:
    Linter(const Project &project, const Compiled &compiled)
        : m_project(project), m_compiled(compiled), m_families(project.assets), m_scope{compiled.symbols, m_families}
    {
        if (const Asset *asset = project.projectAsset())
            m_scope.project = readSettings<ProjectSettings>(*asset->json, compiled.symbols);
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
        for (const LevelEntry &level : m_compiled.levels) {
            const Asset &asset = *byFile.at(level.declaredIn);
            checkMeshes(level, m_reporter.at(asset, asset.kind == AssetKind::Project ? "/level" : ""), openMesh);
        }
        return std::move(m_found);
    }

private:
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
        const auto mode = readSettings<Mode>(m_families.merged(asset), m_scope.symbols);
        m_scope.pitch = m_pitchOf[&asset] = {mode.look.pitchMin, mode.look.pitchMax};
        m_anyPitch.include(m_scope.pitch);
        m_uses.addMode(mode);
        if (!isInDoubt(asset, {"/arm", "/pivot", "/look"}))
            checkArmClearsCharacter(mode, place, m_scope);
        if (!isInDoubt(asset, {"/collision"}))
            checkFeelerFits(mode, place, m_scope);
        if (!isInDoubt(asset, {"/lens/near", "/lens/far"}))
            checkClipPlanes(mode, place, m_scope);
    }

    void lintGraph(const Place &place)
    {
        const Asset &asset = *place.asset;
        Graph &graph = m_graphs.emplace_back(readSettings<Graph>(*asset.json, m_scope.symbols));
        Diagnostics reportedBefore;
        Reporter quiet(reportedBefore);
        const Asset textless{.kind = asset.kind, .json = asset.json};
        linkGraph(graph, quiet.at(textless), m_scope.symbols);
        checkMachines(graph, place, m_scope.symbols, m_errors[asset.file]);
        const std::string &wanted = m_scope.project.graph.name;
        const bool runs = wanted.empty() ? m_scope.symbols.names(NameKind::Graph).size() == 1 : wanted == asset.id;
        m_uses.addGraph(graph, place, runs, m_scope);
    }

    void lintFields(const Place &place)
    {
        const Asset &asset = *place.asset;
        const bool isMode = asset.kind == AssetKind::Mode;
        m_scope.pitch = isMode ? m_pitchOf.at(&asset) : m_anyPitch;
        walkFields(place, *asset.json, [&](const FieldVisit &visit) {
            checkNullNumber(visit);
            checkFieldHasEffect(visit, m_scope);
            lintCurve(visit);
            if (m_isWhole)
                m_uses.checkUse(visit, m_scope);
        });

        // Wider pitch limits reach parts of the inherited curves that the parent never plays.
        const Asset *parent = isMode ? m_families.parentOf(asset) : nullptr;
        if (parent && (m_scope.pitch.low < m_pitchOf.at(parent).low || m_scope.pitch.high > m_pitchOf.at(parent).high))
            walkFields(place, m_families.merged(asset), [&](const FieldVisit &visit) { lintCurve(visit); });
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
    Diagnostics m_found;
    Reporter m_reporter{m_found};
    std::unordered_map<std::string, std::vector<std::string>> m_errors; ///< Their pointers, by file.
    std::unordered_map<const Asset *, NumberSpan> m_pitchOf;
    NumberSpan m_anyPitch;
    std::deque<Graph> m_graphs;
    NameUses m_uses;
};

} // namespace

Diagnostics lintProject(const Project &project, const Compiled &compiled, const MeshOpener &openMesh)
{
    return Linter(project, compiled).run(openMesh);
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
