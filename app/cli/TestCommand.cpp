#include "analysis/audit/ClipCheck.h"
#include "analysis/checks/TakeCheck.h"
#include "analysis/metrics/MoveWords.h"
#include "app/cli/PlayCommands.h"
#include "runtime/assets/Reporter.h"

#include <iostream>

namespace jibarm::cli {

namespace {

namespace fs = std::filesystem;

struct TestOptions : PlayRequest
{
    ReportFormat format = ReportFormat::Text;
    bool accept = false;
    bool verbose = false;
};

/// The take's event that came just before this time, or else its last key by then.
std::string pointerAt(const Json &take, double t)
{
    constexpr double recent = 0.5;
    for (const char *list : {"/events", "/keys"}) {
        const Json *items = valueAt(take, list);
        double latest = list == std::string_view("/events") ? t - recent : 0;
        std::string pointer;
        for (size_t i = 0; items && items->is_array() && i < items->size(); ++i) {
            const Json *time = valueAt((*items)[i], "/t");
            const double when = time && time->is_number() ? time->get<double>() : 0;
            if (when >= latest && hasElapsed(t, when)) {
                latest = when;
                pointer = childPointer(list, i);
            }
        }
        if (!pointer.empty())
            return pointer;
    }
    return {};
}

std::string figuresOf(const std::vector<BudgetVerdict> &verdicts)
{
    std::string text;
    const auto padded = [](std::string cell, size_t width) {
        const auto shown = size_t(std::count_if(cell.begin(), cell.end(), [](char c) { return (c & 0xC0) != 0x80; }));
        return cell.append(std::max(width, shown + 1) - shown, ' ');
    };
    for (const BudgetVerdict &verdict : verdicts) {
        if (verdict.budget.empty())
            continue;
        const std::string amount = roundedText(verdict.measured) + " of " + numberText(verdict.allowed) + verdict.unit;
        text += "  " + padded(verdict.budget, 15) +
                (verdict.what.empty() ? amount : padded(amount, 23) + verdict.moment()) + '\n';
    }
    return text;
}

class TestRun
{
public:
    TestRun(const TestOptions &options, const OpenedTakes &opened)
        : m_options(options), m_opened(opened), m_report{opened.compiled.diagnostics}
    {}

    ExitStatus run()
    {
        const Compiled &compiled = m_opened.compiled;
        if (!hasErrors(compiled.diagnostics))
            reportMissingTakes();
        if (!m_report.diagnostics.empty())
            addCase("assets", 0);
        if (hasErrors(compiled.diagnostics)) {
            printReport();
            std::cerr << "Nothing was tested, as the assets have errors.\n";
            return failureOf(compiled.diagnostics);
        }
        const auto failed = size_t(
            std::count_if(compiled.takes.begin(), compiled.takes.end(), [&](const Take &take) { return !test(take); }));
        printReport();
        if (const std::optional<FileError> error = writeFiles(m_traces))
            return refuse(*error);

        std::cerr << "Tested " << counted(compiled.takes.size(), "take");
        const bool fail = fails(m_report.diagnostics, m_options.strict);
        if (failed > 0 || !fail)
            std::cerr << ": " << (failed == 0 ? "no failures" : std::to_string(failed) + " failed");
        if (m_options.accept)
            std::cerr << ". Accepted " << counted(m_traces.size(), "trace");
        else if (m_untraced > 0)
            std::cerr << ". " << m_untraced << " had no accepted trace to compare with; --accept writes one";
        std::cerr << ".\n";
        return m_cannotOpen ? BadCall : fail ? Failed : Success;
    }

private:
    struct Stage
    {
        std::optional<Scenery> scenery;
        LevelError error;
        std::optional<ClipCheck> clips;
    };

    static bool isAbsent(const fs::path &file)
    {
        std::error_code problem;
        return fs::symlink_status(file, problem).type() == fs::file_type::not_found;
    }

    void reportMissingTakes()
    {
        const Project &project = m_opened.project;
        if (m_opened.compiled.takes.empty())
            m_report.diagnostics.push_back(
                {.file = project.projectAsset() ? project.projectAsset()->file : m_options.project,
                 .code = "no-takes",
                 .message = "there is no take to test; record one in the editor, or name a file with --take"});
        if (project.exported)
            return;
        std::vector<fs::path> owners;
        std::optional<fs::path> untraced;
        for (const Asset &asset : project.assets) {
            if (asset.kind != AssetKind::Take)
                continue;
            owners.emplace_back(asset.file);
            if (!untraced && isAbsent(acceptedTraceFile(asset.file)))
                untraced = asset.file;
        }
        for (const auto &[file, unread] : project.unread)
            owners.emplace_back(file);
        // The takes that were not asked for are not at hand, and a stray trace matters only to one that lacks its own.
        if (!m_options.takes.empty()) {
            if (!untraced)
                return;
            const std::vector<fs::path> others = scanFolder(project.root.empty() ? "." : project.root).jsonFiles;
            owners.insert(owners.end(), others.begin(), others.end());
        }
        const std::string example =
            untraced ? ", such as " + inQuotes(acceptedTraceFile(*untraced).generic_string()) : "";
        for (const fs::path &orphan : orphanedTraces(project.root, owners))
            m_report.diagnostics.push_back(
                {.file = orphan.generic_string(),
                 .severity = untraced ? Severity::Error : Severity::Warning,
                 .code = "orphaned-trace",
                 .message = "this accepted trace has no take, so nothing is compared with it; delete it, or give it "
                            "its take's new name" +
                            example});
    }

    const Stage &stageFor(const Take &take)
    {
        const auto [found, isNew] = m_stages.try_emplace(m_options.level.level.empty() ? take.level.name : "");
        Stage &stage = found->second;
        if (isNew) {
            stage.scenery = loadScenery(m_opened.compiled, m_options.level, take, stage.error);
            if (stage.scenery) {
                stage.clips.emplace(stage.scenery->level);
                const Diagnostics doubts = doubtsAboutLevel(*stage.scenery);
                m_report.diagnostics.insert(m_report.diagnostics.end(), doubts.begin(), doubts.end());
            }
        }
        return stage;
    }

    std::optional<AcceptedTrace> acceptedTrace(const fs::path &file)
    {
        if (isAbsent(file)) {
            ++m_untraced;
            return std::nullopt;
        }
        FileError error;
        if (const std::optional<std::string> text = readTextFile(file, error))
            return readAcceptedTrace(*text, file.generic_string(), m_report.diagnostics);
        m_cannotOpen = m_cannotOpen || !error.place;
        m_report.diagnostics.emplace_back(error.diagnostic()).code = "bad-trace";
        return std::nullopt;
    }

    /// Empty when it could not be played.
    std::vector<BudgetVerdict> judge(const Take &take, const Asset &asset)
    {
        Reporter reporter(m_report.diagnostics);
        if (take.duration > longestCheckedTake) {
            reporter.at(asset, "/duration").error("too-long", "a take that is tested may last an hour; split it");
            return {};
        }
        const Stage &stage = stageFor(take);
        if (!stage.scenery) {
            m_cannotOpen = m_cannotOpen || stage.error.cannotOpen;
            m_report.diagnostics.push_back(
                {.file = stage.error.file, .code = "bad-level", .message = stage.error.message});
            return {};
        }
        if (const std::optional<Shortfall> missing = shortfallOf(*stage.scenery); missing && !m_options.level.none) {
            reporter.at(asset).error(missing->code, "the take or its project " + missing->message);
            return {};
        }
        const Playtest start(m_opened.compiled.cameras, *stage.scenery, take, m_options.chosenAspect());
        const fs::path traceFile = acceptedTraceFile(asset.file);
        const std::optional<AcceptedTrace> accepted = m_options.accept ? std::nullopt : acceptedTrace(traceFile);

        TakeVerdict result = checkTake(start, *stage.clips, accepted ? &*accepted : nullptr);
        for (const BudgetVerdict &verdict : result.budgets) {
            if (verdict.fails())
                reporter.at(asset, pointerAt(*asset.json, verdict.t)).error(verdict.code.c_str(), verdict.message());
        }
        if (result.falls > result.allowedFalls)
            reporter.at(asset).error("fell", fallAdvice(result.falls) + "; budgets.falls allows " +
                                                 std::to_string(result.allowedFalls));
        else if (result.shortfall)
            reporter.at(asset).error(result.shortfall->code, result.shortfall->message);
        if (m_options.accept && result.playedAsMeant())
            m_traces.push_back({traceFile, traceText(start)});
        return std::move(result.budgets);
    }

    bool test(const Take &take)
    {
        const Asset &asset = m_opened.assetOf(take);
        const size_t first = m_report.diagnostics.size();
        const std::string figures = figuresOf(judge(take, asset));
        JUnitCase &result = addCase(asset.file, first);
        result.text += figures;
        if (figures.empty())
            result.result = JUnitCase::Result::Error;
        const bool passed = result.result == JUnitCase::Result::Passed;
        std::cerr << (passed ? "passed  " : "FAILED  ") << asset.file << '\n' << (m_options.verbose ? figures : "");
        return passed;
    }

    /// For the diagnostics from this one on.
    JUnitCase &addCase(const std::string &name, size_t first)
    {
        JUnitCase &result = m_cases.emplace_back(JUnitCase{name, JUnitCase::Result::Passed});
        for (const Diagnostic &diagnostic : std::span(m_report.diagnostics).subspan(first)) {
            if (result.result == JUnitCase::Result::Passed && fails({diagnostic}, m_options.strict))
                result = {name, JUnitCase::Result::Failed, diagnostic.code, diagnostic.message, result.text};
            result.text += toText(diagnostic) + '\n';
        }
        return result;
    }

    void printReport()
    {
        sortDiagnostics(m_report.diagnostics);
        std::cout << (m_options.format == ReportFormat::JUnit  ? junitReport("jibarm test", m_cases)
                      : m_options.format == ReportFormat::Text ? textReport(m_report.diagnostics, showsColor(stdout))
                                                               : formatReport(m_report, m_options.format))
                  << std::flush;
    }

    const TestOptions &m_options;
    const OpenedTakes &m_opened;
    Validation m_report;
    std::vector<JUnitCase> m_cases;
    std::map<std::string, Stage> m_stages;
    std::vector<FileContents> m_traces;
    size_t m_untraced = 0;
    bool m_cannotOpen = false;
};

ExitStatus runTest(const TestOptions &options)
{
    FileError error;
    const std::optional<OpenedTakes> opened = openTakes(options, error);
    return opened ? TestRun(options, *opened).run() : refuse(error);
}

} // namespace

void addTestCommand(CLI::App &app, Action &action)
{
    auto [command, options] =
        addCommand(app, action, "test", "Play every take, and check the camera against the budgets", runTest);
    addProject(command, options.project);
    command.add_option("--take", options.takes, "Only this take: a file, or an id in the project; may be repeated")
        ->allow_extra_args(false)
        ->type_name("PATH");
    addLevelChoice(command, options.level);
    addAspect(command, options);
    addChoice<ReportFormat>(command, "--format", options.format, {"text", "json", "sarif", "junit"},
                            "The default is text");
    command.add_flag("--accept", options.accept, "Keep each take's present path as its accepted trace");
    command.add_flag("-v,--verbose", options.verbose, "Also list each take's worst figure for every budget");
    addStrict(command, options.strict);
}

} // namespace jibarm::cli
