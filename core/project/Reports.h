#pragma once

#include "project/Validate.h"

#include <cstdio>

namespace jibarm {

enum class ReportFormat { Text, Json, Sarif, JUnit };

/// With `strict`, warnings count as failures where a format tells the two apart.
std::string formatReport(const Validation &validation, ReportFormat format, bool strict = false);

std::string textReport(const Diagnostics &diagnostics, bool colored);
bool isTerminal(std::FILE *stream);
/// True for a terminal, unless TERM is dumb, and with FORCE_COLOR, as in a CI log. NO_COLOR outranks both.
bool showsColor(std::FILE *stream);

struct JUnitCase
{
    enum class Result { Passed, Failed, Error, Skipped };

    std::string name;
    Result result = Result::Passed;
    std::string type; ///< With the message, why it did not pass.
    std::string message;
    std::string text;
};

/// Whatever the names hold, they stay text.
std::string junitReport(const std::string &suite, const std::vector<JUnitCase> &cases);

} // namespace jibarm
