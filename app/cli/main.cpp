#include "analysis/Simulation.h"
#include "app/cli/Commands.h"
#include "project/templates/Templates.h"

#include <CLI/CLI.hpp>

using namespace jibarm;
using namespace jibarm::cli;

namespace {

constexpr const char *projectHelp = "A project's folder, its jibarm.json, or an exported bundle";

/// Each word stands for the enum's value at its place.
template <typename Enum, typename Target>
CLI::Option *addChoice(CLI::App &command, const std::string &name, Target &target,
                       const std::vector<std::string> &words, const std::string &help)
{
    const auto choose = [&target, words](const std::string &word) {
        target = Enum(std::find(words.begin(), words.end(), word) - words.begin());
    };
    return command.add_option_function<std::string>(name, choose, help)
        ->transform(CLI::IsMember(words, CLI::ignore_case))
        ->type_name("");
}

/// CLI11's own ranges let "nan" through, and its numbers obey the locale.
template <typename Target>
CLI::Option *addNumber(CLI::App &command, const std::string &name, Target &target, double low, double high,
                       const std::string &help)
{
    const auto read = [=, &target](const std::string &text) {
        const size_t colon = text.find(':');
        const double divisor = colon == std::string::npos ? 1 : parseNumber(text.substr(colon + 1)).value_or(NAN);
        const double number = parseNumber(text.substr(0, colon)).value_or(NAN) / divisor;
        if (!(number >= low && number <= high))
            throw CLI::ValidationError(name, inQuotes(text) + " is not a number or a ratio such as 16:9, from " +
                                                 numberText(low) + " to " + numberText(high));
        target = number;
    };
    return command.add_option_function<std::string>(name, read, help)->type_name("N");
}

CLI::Option *addPath(CLI::App &command, const std::string &name, std::string &target, const std::string &help)
{
    const auto check = [](const std::string &text) { return std::string(text.empty() ? "the path is empty" : ""); };
    return command.add_option(name, target, help)->check(check)->type_name(name.starts_with('-') ? "PATH" : "");
}

std::array<CLI::Option *, 2> addUnits(CLI::App &command, LevelRequest &level)
{
    return {addNumber(command, "--scale", level.scale, 1e-6, 1e7,
                      "Centimeters per scene unit; the default is the format's own"),
            addChoice<UpAxis>(command, "--up", level.up, {"y", "z"},
                              "The scene's up axis; the default is the format's own")};
}

void addStrict(CLI::App &command, bool &strict)
{
    command.add_flag("--strict", strict, "Warnings give exit status 1 too");
}

class CommandLine
{
public:
    CommandLine()
    {
        m_app.set_version_flag("--version", "jibarm " JIBARM_VERSION);
        m_app.require_subcommand(0, 1);
        m_app.footer("Exit status: 0 success; 1 the assets or the check failed; 2 the call was wrong or a file could "
                     "not be opened.");
        addNew();
        addValidate();
        addExport();
        addLevel();
        addSimulate();
        addCurves();
    }

    int run(int argc, char **argv)
    {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::ParseError &error) {
            return m_app.exit(error) == 0 ? Success : BadCall;
        }
        if (!m_run) {
            std::cerr << m_app.help();
            return BadCall;
        }
        const ExitStatus status = m_run();
        return std::cout.flush() ? status : refuse({"standard output", "cannot write to it"});
    }

private:
    template <typename Options>
    CLI::App &addCommand(CLI::App &parent, const char *name, const char *help, ExitStatus (*run)(const Options &),
                         const Options &options)
    {
        return *parent.add_subcommand(name, help)->callback([this, run, &options] {
            m_run = [run, &options] { return run(options); };
        });
    }

    void addNew()
    {
        CLI::App &command =
            addCommand(m_app, "new", "Make a project from a template, with the sample level", runNew, m_new);
        std::vector<std::string> names;
        std::string summaries = "Templates:";
        for (const TemplateInfo &info : projectTemplates()) {
            names.push_back(info.name);
            summaries += "\n  " + info.name + std::string(12 - info.name.size(), ' ') + info.summary;
        }
        m_new.templateName = names.front();
        addPath(command, "DIR", m_new.folder, "The folder to make it in")->required();
        command.add_option("--template", m_new.templateName, "What to start from")
            ->transform(CLI::IsMember(names, CLI::ignore_case))
            ->type_name("")
            ->capture_default_str();
        command.footer(summaries);
    }

    void addValidate()
    {
        CLI::App &command = addCommand(m_app, "validate", "Check assets, and report every problem with its place",
                                       runValidate, m_validate);
        command.add_option("PATH", m_validate.paths, "Projects, exports, folders or single assets")
            ->required()
            ->type_name("");
        addChoice<ReportFormat>(command, "--format", m_validate.format, {"text", "json", "sarif", "junit"},
                                "The default is text");
        addStrict(command, m_validate.strict);
    }

    void addExport()
    {
        CLI::App &command = addCommand(m_app, "export", "Write what a game loads: cameras.json, and one file a mode",
                                       runExport, m_export);
        addPath(command, "PROJECT", m_export.project, projectHelp)->required();
        addPath(command, "-o,--output", m_export.folder, "The folder to write to")->required();
        addStrict(command, m_export.strict);
    }

    void addLevel()
    {
        CLI::App &command =
            addCommand(m_app, "level", "Import a level, and print its size and spawn point", runLevel, m_level);
        addPath(command, "FILE", m_level.request.level, "An OBJ, glTF, GLB, FBX or DAE file")->required();
        addUnits(command, m_level.request);
        addChoice<ReportFormat>(command, "--format", m_level.format, {"text", "json"}, "The default is text");
    }

    void addSimulate()
    {
        SimulateOptions &options = m_simulate;
        CLI::App &command =
            addCommand(m_app, "simulate", "Play a take, and print the camera's path as CSV", runSimulate, options);
        addPath(command, "PROJECT", options.project, projectHelp)->required();
        addPath(command, "--take", options.take, "A take's file, or the id of one in the project")->required();
        CLI::Option *level = addPath(command, "--level", options.level.level,
                                     "A mesh file or a level's id; the default is the project's level");
        const std::array<CLI::Option *, 2> units = addUnits(command, options.level);
        command.add_flag("--no-level", options.level.none, "Play on a plane that the camera passes through")
            ->excludes(level, units[0], units[1]);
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

    void addCurves()
    {
        CLI::App &curves = *m_app.add_subcommand("curves", "Exchange curves with other tools")->require_subcommand(1);
        CLI::App &command =
            addCommand(curves, "import", "Print the curves of an Unreal curve table as values for a mode",
                       runCurvesImport, m_curves);
        addPath(command, "FILE", m_curves.file, "A CSV or JSON table")->required();
        addChoice<CurveTableFormat>(command, "--format", m_curves.table.format, {"table_csv", "table_json", "key_csv"},
                                    "The default tells it from the text");
        addChoice<Interpolation>(command, "--interp", m_curves.table.interpolation, {"constant", "linear", "cubic"},
                                 "The default is linear");
        command.add_option("--over", m_curves.over, "The parameter that the curves read")
            ->type_name("NAME")
            ->capture_default_str();
    }

    CLI::App m_app{"Validates, exports and simulates gameplay cameras. jibarm-editor is where you design them.",
                   "jibarm"};
    std::function<ExitStatus()> m_run;
    NewOptions m_new;
    ValidateOptions m_validate;
    ExportOptions m_export;
    LevelOptions m_level;
    SimulateOptions m_simulate;
    CurvesImportOptions m_curves;
};

} // namespace

int main(int argc, char **argv)
{
    try {
        std::ios::sync_with_stdio(false);
        return CommandLine().run(argc, argv);
    } catch (const std::bad_alloc &) {
        std::cerr << "jibarm: there is not enough memory for this input\n";
    } catch (const std::exception &error) {
        std::cerr << "jibarm: " << error.what() << '\n';
    }
    return BadCall;
}
