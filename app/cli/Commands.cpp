#include "app/cli/Commands.h"

#include <iostream>

namespace jibarm::cli {

ExitStatus refuse(const FileError &error)
{
    std::cerr << "jibarm: " << error.text() << '\n';
    return BadCall;
}

bool fails(const Diagnostics &diagnostics, bool strict)
{
    return strict ? !diagnostics.empty() : hasErrors(diagnostics);
}

bool passes(const Diagnostics &diagnostics, bool strict)
{
    std::cerr << formatReport({diagnostics}, ReportFormat::Text);
    return !fails(diagnostics, strict);
}

std::string counted(size_t count, const std::string &noun)
{
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

} // namespace jibarm::cli
