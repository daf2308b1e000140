#pragma once

#include <string>
#include <vector>

namespace jibarm {

enum class Severity { Warning, Error };

struct Diagnostic
{
    std::string file;
    int line = 1;
    int column = 1; ///< In characters, from 1.
    Severity severity = Severity::Error;
    std::string code;
    std::string message;
    std::string pointer; ///< The JSON pointer of the field within its asset.

    bool operator==(const Diagnostic &) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

bool hasErrors(const Diagnostics &diagnostics);
/// Orders them by place and drops repeats.
void sortDiagnostics(Diagnostics &diagnostics);
const char *severityName(Severity severity);
/// `file:line:column: error: message [code]`
std::string toText(const Diagnostic &diagnostic);

} // namespace jibarm
