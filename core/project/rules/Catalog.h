#pragma once

#include "runtime/assets/Diagnostic.h"

#include <span>
#include <string_view>

namespace jibarm {

enum class RuleWeight {
    Warning,
    Error,
    Blocker, ///< An error that leaves nothing to play, so that a project cannot lower it.
};

/// One code that validation reports. SARIF's rules, the schema and docs/reference/validation.md are made from these.
struct RuleInfo
{
    const char *code;
    RuleWeight weight;
    const char *summary;
    const char *exampleKind; ///< Empty when the example is a whole file.
    const char *example;     ///< An asset that breaks this rule alone, without its kind, version and id.

    Severity severity() const { return weight == RuleWeight::Warning ? Severity::Warning : Severity::Error; }
};

std::span<const RuleInfo> ruleCatalog();
/// Null for a code of another command.
const RuleInfo *ruleWithCode(std::string_view code);
std::vector<std::string> ruleCodes();

} // namespace jibarm
