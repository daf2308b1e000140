#include "analysis/FrameReport.h"
#include "analysis/Simulation.h"
#include "app/cli/Arguments.h"
#include "project/JsonFormat.h"

#include <fstream>
#include <iostream>

namespace jibarm::cli {

namespace {

struct SimulateOptions
{
    std::string project;
    std::string take;
    LevelRequest level;
    double fps = 60;
    std::string frameTimes;
    double aspect = referenceAspect;
    std::string explanation;
    bool strict = false;
};

/// Leaves the project with only the take to play, which is a file or the id of one of its own. Other takes cannot
/// change the result, so their faults do not stop it.
bool keepOnlyTake(Project &project, const std::string &take, FileError &error)
{
    const auto isTake = [](const Asset &asset) { return asset.kind == AssetKind::Take; };
    std::vector<std::string> ids;
    for (const Asset &asset : project.assets) {
        if (isTake(asset))
            ids.push_back(asset.id);
    }
    std::error_code problem;
    const bool isId =
        !std::filesystem::is_regular_file(take, problem) && std::find(ids.begin(), ids.end(), take) != ids.end();
    std::erase_if(project.assets, [&](const Asset &asset) { return isTake(asset) && !(isId && asset.id == take); });
    if (isId)
        return true;

    Project alone;
    if (!alone.add(take, error)) {
        error.message += suggestion(take, ids);
        return false;
    }
    if (alone.assets.size() == 1 && isTake(alone.assets[0])) {
        // Nothing refers to a take that is played from its file, so it may do without an id.
        alone.assets[0].id = "take";
        project.assets.push_back(alone.assets[0]);
    } else if (!hasErrors(alone.readProblems)) {
        alone.readProblems.push_back(
            {.file = take, .code = "not-an-asset", .message = R"(this is not a take: it needs "kind": "take")"});
    }
    project.readProblems.insert(project.readProblems.end(), alone.readProblems.begin(), alone.readProblems.end());
    return true;
}

ExitStatus play(Playtest playtest, const std::vector<double> &steps, const std::string &explanationFile)
{
    std::ofstream explanation;
    if (!explanationFile.empty()) {
        if (equalIgnoringCase(std::filesystem::path(explanationFile).extension().string(), ".json"))
            return refuse(
                {explanationFile,
                 "one JSON object a line is no JSON file, and could replace an asset; end the name in .jsonl"});
        explanation.open(explanationFile);
        if (!explanation)
            return refuse({explanationFile, "cannot write it"});
    }
    std::cout << traceHeader << '\n';
    simulate(playtest, steps, [&] {
        std::cout << traceRow(playtest) << '\n';
        if (explanation.is_open())
            explanation << explainFrame(playtest).dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
    });
    if (playtest.falls() > 0)
        std::cerr << "jibarm: the character fell out of the level " << counted(playtest.falls(), "time")
                  << "; check the take's start, and the level's scale and up axis\n";
    return explanation.is_open() && !explanation.flush() ? refuse({explanationFile, "cannot write all of it"})
                                                         : Success;
}

ExitStatus runSimulate(const SimulateOptions &options)
{
    FileError error;
    std::optional<Project> project = openProject(options.project, error);
    if (!project || !keepOnlyTake(*project, options.take, error))
        return refuse(error);
    Compiled compiled = compileProject(*project);
    // The mesh is either not wanted, or is about to be reported by its loader.
    std::erase_if(compiled.diagnostics, [](const Diagnostic &diagnostic) { return diagnostic.code == "missing-file"; });

    std::vector<double> steps{1 / options.fps};
    if (!options.frameTimes.empty()) {
        const std::optional<std::string> text = readTextFile(options.frameTimes, error);
        if (!text)
            return refuse(error);
        steps = readFrameTimes(*text, options.frameTimes, compiled.diagnostics);
    }
    if (!passes(compiled.diagnostics, options.strict))
        return Failed;

    const Take &take = compiled.takes.front();
    LevelError levelError;
    const std::optional<Scenery> scenery = loadScenery(compiled, options.level, take, levelError);
    if (!scenery)
        return reportLevelError(levelError, ReportFormat::Text);
    if (!scenery->level && !options.level.none)
        std::cerr << "jibarm: " << options.project
                  << " names no level, so the camera meets nothing; --level gives it one\n";
    return play(Playtest(compiled.cameras, *scenery, take, options.aspect), steps, options.explanation);
}

} // namespace

void addPlayCommands(CLI::App &app, Action &action)
{
    auto [command, options] =
        addCommand(app, action, "simulate", "Play a take, and print the camera's path as CSV", runSimulate);
    addProject(command, options.project);
    addPath(command, "--take", options.take, "A take's file, or the id of one in the project")->required();
    addLevelChoice(command, options.level);
    CLI::Option *fps = addNumber(command, "--fps", options.fps, 0.001, std::round(1 / shortestStep),
                                 "Frames a second; the default is 60");
    addPath(command, "--frame-times", options.frameTimes, "A file with one step in seconds a line, used in a cycle")
        ->excludes(fps);
    addNumber(command, "--aspect", options.aspect, 0.01, 100,
              "The screen's width over its height, as 2.39 or 21:9; the default is 16:9");
    addPath(command, "--explain", options.explanation,
            "Also write why the view is where it is, as one line of JSON a frame");
    addStrict(command, options.strict);
}

} // namespace jibarm::cli
