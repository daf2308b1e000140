#include "analysis/audit/AuditFiles.h"
#include "analysis/audit/AuditJson.h"
#include "analysis/audit/AuditPage.h"
#include "analysis/audit/AuditWords.h"
#include "analysis/audit/Cures.h"
#include "app/cli/Arguments.h"
#include "app/cli/PlacePictures.h"
#include "project/JsonFormat.h"
#include "project/Reports.h"

#include <nlohmann/json.hpp>

#include <future>
#include <iostream>

namespace jibarm::cli {

namespace {

enum class AuditFormat { Text, Json, Html };

struct AuditOptions
{
    std::string project;
    LevelRequest level;
    std::string sequence;
    std::optional<AuditFormat> format;
    std::string html;
    std::string takes;
    std::string baseline;
    std::optional<double> spacing;
    double aspect = referenceAspect;
    int jobs = 0;
    std::optional<AuditShard> shard;
    std::vector<std::string> merged;
    bool suggests = false;
    bool strict = false;

    AuditFormat chosenFormat() const { return format.value_or(shard ? AuditFormat::Json : AuditFormat::Text); }
    AuditFiles files() const { return {html, takes}; }
};

AuditShard shardNamed(const std::string &text)
{
    const size_t slash = text.find('/');
    const double number = parseNumber(trimmed(text.substr(0, slash))).value_or(0);
    const double count = slash == std::string::npos ? 0 : parseNumber(trimmed(text.substr(slash + 1))).value_or(0);
    if (!(number >= 1 && number <= count && count <= AuditShard::most) || number != std::floor(number) ||
        count != std::floor(count))
        throw CLI::ValidationError("--shard", inQuotes(text) + " is not a shard such as 2/4; they count from 1");
    return {int(number), int(count)};
}

/// Runs the work, and tells how far it is: in one line on a terminal, and every ten seconds in a log.
template <typename Work>
auto watched(const AuditProgress &progress, const Work &work, const char *noun = "spot")
{
    using namespace std::chrono_literals;
    const bool isLive = isTerminal(stderr);
    const char *wipe = isLive ? "\r\x1b[K" : "";
    auto result = std::async(std::launch::async, work);
    while (result.wait_for(isLive ? 200ms : 10s) != std::future_status::ready) {
        const size_t spots = progress.spots;
        const size_t tried = progress.tried;
        std::cerr << wipe << "jibarm: ";
        if (spots == 0)
            std::cerr << "walked " << std::lround(progress.area) << " m²";
        else
            std::cerr << "tried " << tried << " of " << counted(spots, noun) << " (" << 100 * tried / spots << "%)";
        std::cerr << (isLive ? "; Ctrl+C cancels" : "\n") << std::flush;
    }
    std::cerr << wipe;
    return result.get();
}

std::string titleOf(const AuditOptions &options, const std::string &levelId = {})
{
    std::error_code problem;
    std::filesystem::path project =
        std::filesystem::weakly_canonical(std::filesystem::absolute(options.project), problem);
    if (!project.has_filename() || project.filename() == projectFileName)
        project = project.parent_path();
    const std::string level =
        levelId.empty() ? std::filesystem::path(options.level.level).filename().string() : levelId;
    return project.filename().string() + (options.sequence.empty() ? "" : ", " + options.sequence) +
           (level.empty() ? "" : " in " + level);
}

/// Gives the errors in every form that was asked for, for a reader who sees only that one.
ExitStatus fail(const Diagnostics &diagnostics, const AuditOptions &options)
{
    const std::string page = failedAuditPage(diagnostics, titleOf(options));
    if (options.chosenFormat() == AuditFormat::Json)
        std::cout << formatReport({diagnostics}, ReportFormat::Json);
    else if (options.chosenFormat() == AuditFormat::Html)
        std::cout << page;
    std::cerr << formatReport({diagnostics}, ReportFormat::Text);
    const std::optional<FileError> error = options.files().write(page, nullptr);
    return error ? refuse(*error) : failureOf(diagnostics);
}

/// Reads an earlier report, and hands it to `use`, which says what is wrong with it.
ExitStatus readReport(const std::string &file, const char *code, const AuditOptions &options,
                      const std::function<std::string(const Json &)> &use)
{
    FileError error;
    const std::optional<std::string> text = readTextFile(file, error);
    if (!text)
        return refuse(error);
    Diagnostics problems;
    if (const ParsedJson parsed = parseJson(*text, file, problems); parsed.json) {
        if (const std::string problem = use(*parsed.json); !problem.empty())
            problems.push_back({.file = file, .code = code, .message = problem});
    }
    return hasErrors(problems) ? fail(problems, options) : Success;
}

ExitStatus loadScene(const AuditOptions &options, AuditScene &scene)
{
    FileError error;
    std::optional<Project> project = openProject(options.project, error);
    if (!project)
        return refuse(error);
    // Takes cannot change the result, so their faults do not stop it.
    project->drop(project->takeFiles());
    const Compiled compiled = compileToPlay(*project);
    if (fails(compiled.diagnostics, options.strict))
        return fail(compiled.diagnostics, options);
    passes(compiled.diagnostics, options.strict);
    const Symbols &symbols = compiled.cameras->symbols;
    const int sequence = symbols.find(NameKind::Sequence, options.sequence);
    if (sequence < 0 && !options.sequence.empty()) {
        std::string known;
        for (const std::string &id : symbols.names(NameKind::Sequence))
            known += (known.empty() ? "; the project has " : ", ") + inQuotes(id);
        return refuse({"--sequence", "there is no sequence " + inQuotes(options.sequence) + known});
    }

    LevelError levelError;
    const std::optional<Scenery> scenery = loadScenery(compiled, options.level, {}, levelError);
    if (!scenery && levelError.cannotOpen)
        return refuse({levelError.file, levelError.message});
    if (!scenery)
        return fail({{.file = levelError.file, .code = "bad-level", .message = levelError.message}}, options);
    Diagnostics doubts = doubtsAboutLevel(*scenery);
    if (const std::optional<Shortfall> missing = shortfallOf(*scenery); missing && !options.level.none)
        doubts.push_back({.file = options.project, .code = missing->code, .message = "it " + missing->message});
    if (fails(doubts, options.strict))
        return fail(doubts, options);
    passes(doubts, options.strict);
    scene = {compiled.cameras, *scenery, compiled.cameras->project.audit, options.aspect};
    scene.sequence = sequence;
    scene.settings.spacing = options.spacing.value_or(scene.settings.spacing);
    return Success;
}

ExitStatus mergeShards(const AuditOptions &options, const AuditScene &scene, const WalkableArea &area,
                       FaultTally &tally)
{
    ShardMerge merge(scene, area);
    for (const std::string &file : options.merged) {
        const auto add = [&](const Json &json) { return merge.add(json); };
        if (const ExitStatus status = readReport(file, "bad-shard", options, add); status != Success)
            return status;
    }
    if (const std::string problem = merge.missing(); !problem.empty())
        return fail({{.file = options.merged.front(), .code = "bad-shard", .message = problem}}, options);
    tally = merge.tally();
    return Success;
}

ExitStatus publishShard(const AuditReport &report, const AuditShard &shard, const AuditOptions &options)
{
    std::cout << formatJson(shardReport(report, shard, options.project));
    const std::vector<Shortfall> shortfalls = shortfallsOfWalk(report.scene, report.area);
    for (const Shortfall &shortfall : shortfalls)
        std::cerr << "jibarm: " << describeShortfall(shortfall) << '\n';
    std::cerr << "jibarm: A shard is not judged; give them all to --merge.\n";
    return shortfalls.empty() ? Success : Failed;
}

void suggestCures(AuditReport &report, int jobs)
{
    AuditMemory memory;
    AuditProgress progress;
    progress.spots = std::ranges::count_if(report.findings, &Finding::counts);
    for (Finding &finding : report.findings) {
        if (!finding.counts())
            continue;
        finding.cures = watched(
            progress, [&] { return findCures(report, finding, memory, {}, jobs); }, "place");
        ++progress.tried;
    }
}

ExitStatus publish(AuditReport &report, const AuditOptions &options)
{
    const AuditFormat format = options.chosenFormat();
    const bool needsPage = format == AuditFormat::Html || !options.html.empty();
    if (options.suggests)
        suggestCures(report, options.jobs);
    if (needsPage)
        drawPlaces(report, {.project = options.project, .level = options.level, .aspect = options.aspect});
    const std::string page = needsPage ? auditPage(report, titleOf(options, report.scene.scenery.levelId)) : "";
    std::cout << (format == AuditFormat::Json   ? formatJson(auditJson(report, options.project))
                  : format == AuditFormat::Text ? auditText(report)
                                                : page);
    if (const std::optional<FileError> error = options.files().write(page, &report))
        return refuse(*error);
    if (format != AuditFormat::Text) {
        for (const std::string &gap : describeGaps(report))
            std::cerr << "jibarm: " << gap << '\n';
        std::cerr << "jibarm: " << describeVerdict(report) << '\n';
    }
    return report.passes() ? Success : Failed;
}

ExitStatus runAudit(const AuditOptions &options)
{
    if (options.shard && options.chosenFormat() != AuditFormat::Json)
        return refuse({"--shard", "a shard's report is JSON; choose the format when you merge"});
    if (const std::optional<FileError> misnamed = misnamedOutput(options.html, {".html", ".htm"}))
        return refuse(*misnamed);
    if (const std::optional<FileError> obstacle = options.files().obstacle())
        return refuse(*obstacle);
    AuditScene scene;
    if (const ExitStatus status = loadScene(options, scene); status != Success)
        return status;

    // A wrong baseline is refused before the long part.
    Json baseline;
    if (!options.baseline.empty()) {
        AuditReport empty{scene};
        const auto keep = [&](const Json &json) { return applyBaseline(empty, baseline = json); };
        if (const ExitStatus status = readReport(options.baseline, "bad-baseline", options, keep); status != Success)
            return status;
    }

    AuditProgress progress;
    WalkableArea area = watched(progress, [&] {
        return findWalkableArea(scene.scenery.level, scene.cameras->project.character, scene.settings, progress);
    });
    if (area.spots.empty())
        return fail({{.file = options.project, .code = "no-floor", .message = noFloorMessage}}, options);

    FaultTally tally;
    if (options.merged.empty()) {
        tally = watched(progress, [&] {
            return trySpots(scene, area, progress, options.jobs, options.shard.value_or(AuditShard()));
        });
    } else if (const ExitStatus status = mergeShards(options, scene, area, tally); status != Success) {
        return status;
    }
    AuditReport report = makeAuditReport(std::move(scene), std::move(area), std::move(tally));
    if (!options.baseline.empty())
        applyBaseline(report, baseline);
    return options.shard ? publishShard(report, *options.shard, options) : publish(report, options);
}

} // namespace

void addAuditCommands(CLI::App &app, Action &action)
{
    const auto added = addCommand(app, action, "audit",
                                  "Try every mode wherever the character can walk, and rank the bad places", runAudit);
    CLI::App &command = added.app;
    AuditOptions &options = added.options;
    addProject(command, options.project);
    addLevelChoice(command, options.level);
    addChoice<AuditFormat>(command, "--format", options.format, {"text", "json", "html"}, "The default is text");
    CLI::Option *html = addPath(command, "--html", options.html,
                                "Also write a page with a map of each floor, and pictures where there is a display");
    CLI::Option *takes = addPath(command, "--takes", options.takes,
                                 "Also write each place's take into this folder, in place of the last audit's");
    CLI::Option *baseline = addPath(command, "--baseline", options.baseline,
                                    "An earlier JSON report; only places that are new or clearly worse can fail");
    addNumber(command, "--spacing", options.spacing, 20, 10'000,
              "Centimeters between the spots that are tried; the default is the project's");
    addNumber(command, "--aspect", options.aspect, 0.01, 100,
              "The screen's width over its height, as 2.39 or 21:9; the default is 16:9");
    command.add_option("-j,--jobs", options.jobs, "Threads to use; the default is one for each core")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    CLI::Option *shard = command.add_option_function<std::string>(
        "--shard", [&options](const std::string &text) { options.shard = shardNamed(text); },
        "Try only this part of the spots, such as 2/4, and print JSON for --merge");
    CLI::Option *suggest = command.add_flag("--suggest", options.suggests,
                                            "Also replay the likely cures at each place, and list those that help");
    shard->type_name("I/N")->excludes(html, takes, baseline, suggest);
    CLI::Option *merge =
        command
            .add_option("--merge", options.merged, "Put the reports of all shards together, in place of trying spots")
            ->type_name("PATH")
            ->excludes(shard);
    command.add_option("--sequence", options.sequence, "Stage this sequence everywhere, in place of trying the modes")
        ->type_name("ID")
        ->check([](const std::string &id) { return id.empty() ? "it needs the id of a sequence" : ""; })
        ->excludes(shard, merge, suggest);
    addStrict(command, options.strict);
}

} // namespace jibarm::cli
