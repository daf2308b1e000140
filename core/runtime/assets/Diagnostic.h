#pragma once

#include "runtime/settings/Names.h"

#include <optional>
#include <string>
#include <vector>

namespace jibarm {

enum class Severity { Warning, Error };

/// One edit that would do away with a problem.
struct Mend
{
    enum class Kind {
        Set,
        RenameKey,
        Remove,
        RemoveRepeat, ///< Of a key that is given twice with one value, one stays.
    };

    Kind kind = Kind::Set;
    std::string pointer;
    std::string text;    ///< The new value as JSON, or the new key.
    std::string label;   ///< For a button.
    bool isSafe = false; ///< The meaning is beyond doubt and nothing is lost, so it may be applied unasked.

    bool operator==(const Mend &) const = default;
};

/// A name that was looked for and not found.
struct MissingName
{
    NameKind kind = NameKind::None;
    std::string name;

    bool operator==(const MissingName &) const = default;
};

struct Diagnostic
{
    std::string file;
    int line = 1;
    int column = 1; ///< In characters, from 1.
    Severity severity = Severity::Error;
    std::string code;
    std::string message;
    std::string pointer; ///< The JSON pointer of the field within its asset.
    std::optional<Mend> mend;
    MissingName missing;

    bool operator==(const Diagnostic &) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

bool hasErrors(const Diagnostics &diagnostics);
/// Orders them by place and drops repeats.
void sortDiagnostics(Diagnostics &diagnostics);
const char *severityName(Severity severity);
/// `file:line:column: error: message [code]`, on one line whatever the names hold.
std::string toText(const Diagnostic &diagnostic);
/// With a question mark for each character that would end the line or steer a terminal.
std::string withoutControls(std::string text);

} // namespace jibarm
