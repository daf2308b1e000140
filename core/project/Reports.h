#pragma once

#include "project/Validate.h"

namespace jibarm {

enum class ReportFormat { Text, Json, Sarif, JUnit };

/// With `strict`, warnings count as failures where a format tells the two apart.
std::string formatReport(const Validation &validation, ReportFormat format, bool strict = false);

} // namespace jibarm
