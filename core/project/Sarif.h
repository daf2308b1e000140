#pragma once

#include "project/Validate.h"

namespace jibarm {

/// GitHub's code scanning rejects a run with more.
inline constexpr size_t maxSarifResults = 25'000;

/// SARIF 2.1.0. Paths are relative to the git repository, or to the working folder outside one.
std::string sarifReport(const Validation &validation);

} // namespace jibarm
