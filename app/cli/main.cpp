#include "app/cli/Arguments.h"
#include "app/windows/Console.h"

using namespace jibarm;
using namespace jibarm::cli;

namespace {

ExitStatus run(int argc, char **argv)
{
    CLI::App app{"Validates, exports and simulates gameplay cameras. jibarm-editor is where you design them.",
                 "jibarm"};
    app.set_version_flag("--version", "jibarm " JIBARM_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0 success; 1 the assets or the check failed; 2 the call was wrong or a file could "
               "not be opened.");
    Action action;
    addAssetCommands(app, action);
    addLevelCommands(app, action);
    addPlayCommands(app, action);
    addAuditCommands(app, action);
    addCurveCommands(app, action);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError &error) {
        return app.exit(error) == 0 ? Success : BadCall;
    }
    if (!action) {
        std::cerr << app.help();
        return BadCall;
    }
    const ExitStatus status = action();
    return std::cout.flush() ? status : refuse({"standard output", "cannot write to it"});
}

} // namespace

int main(int argc, char **argv)
{
    prepareConsole();
    try {
        std::ios::sync_with_stdio(false);
        return run(argc, argv);
    } catch (const std::bad_alloc &) {
        std::cerr << "jibarm: there is not enough memory for this input\n";
    } catch (const std::exception &error) {
        std::cerr << "jibarm: " << error.what() << '\n';
    }
    return BadCall;
}
