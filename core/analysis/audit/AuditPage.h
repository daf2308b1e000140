#pragma once

#include "analysis/audit/AuditReport.h"
#include "runtime/assets/Diagnostic.h"

namespace jibarm {

/// One HTML page that needs no other file: a map of each floor, and the ranked places with their takes.
std::string auditPage(const AuditReport &report, const std::string &title);
/// For an audit that these errors stopped, so that no earlier page stands in for it.
std::string failedAuditPage(const Diagnostics &diagnostics, const std::string &title);
/// By a file's first kilobyte.
bool isAuditPage(std::string_view start);

} // namespace jibarm
