#include "app/cli/Commands.h"

#include "playtest/Playtest.h"

#include <iostream>

namespace jibarm::cli {

ExitStatus refuse(const FileError &error)
{
    if (error.place) {
        passes({error.diagnostic()}, false);
        return Failed;
    }
    std::cerr << "jibarm: " << withoutControls(error.text()) << '\n';
    return BadCall;
}

ExitStatus failureOf(const Diagnostics &diagnostics)
{
    return std::ranges::count(diagnostics, cannotOpenCode, &Diagnostic::code) > 0 ? BadCall : Failed;
}

ExitStatus reportLevelError(const LevelError &error, ReportFormat format)
{
    if (error.cannotOpen)
        return refuse({error.file, error.message});
    const Validation failure{{{.file = error.file, .code = "bad-level", .message = error.message}}};
    if (format == ReportFormat::Json)
        std::cout << formatReport(failure, format);
    std::cerr << formatReport(failure, ReportFormat::Text);
    return Failed;
}

Compiled compileToPlay(const Project &project)
{
    Compiled compiled = compileProject(project);
    std::erase_if(compiled.diagnostics, [](const Diagnostic &diagnostic) {
        return diagnostic.code == "missing-file" && diagnostic.severity == Severity::Warning;
    });
    return compiled;
}

Diagnostics doubtsAboutLevel(const Scenery &scenery)
{
    if (!scenery.level)
        return {};
    Diagnostics warnings;
    for (const LevelError &warning : scenery.level->mesh().warnings)
        warnings.push_back({.file = warning.file,
                            .severity = Severity::Warning,
                            .code = "doubtful-level",
                            .message = warning.message});
    return warnings;
}

bool fails(const Diagnostics &diagnostics, bool strict)
{
    return strict ? !diagnostics.empty() : hasErrors(diagnostics);
}

bool passes(const Diagnostics &diagnostics, bool strict)
{
    std::cerr << textReport(diagnostics, showsColor(stderr));
    return !fails(diagnostics, strict);
}

std::string counted(size_t count, const std::string &noun)
{
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

} // namespace jibarm::cli
