#include "runtime/assets/Diagnostic.h"

#include <algorithm>
#include <tuple>

namespace jibarm {

bool hasErrors(const Diagnostics &diagnostics)
{
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic &diagnostic) { return diagnostic.severity == Severity::Error; });
}

void sortDiagnostics(Diagnostics &diagnostics)
{
    const auto order = [](const Diagnostic &d) { return std::tie(d.file, d.line, d.column, d.code, d.message); };
    std::sort(diagnostics.begin(), diagnostics.end(),
              [&](const Diagnostic &a, const Diagnostic &b) { return order(a) < order(b); });
    diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end()), diagnostics.end());
}

const char *severityName(Severity severity)
{
    return severity == Severity::Error ? "error" : "warning";
}

std::string toText(const Diagnostic &diagnostic)
{
    return withoutControls(diagnostic.file + ":" + std::to_string(diagnostic.line) + ":" +
                           std::to_string(diagnostic.column) + ": " + severityName(diagnostic.severity) + ": " +
                           diagnostic.message + " [" + diagnostic.code + "]");
}

std::string withoutControls(std::string text)
{
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return text;
}

} // namespace jibarm
