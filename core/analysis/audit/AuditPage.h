#pragma once

#include "analysis/audit/AuditReport.h"

namespace jibarm {

/// One HTML page that needs no other file: a map of each floor, and the ranked places with their takes.
std::string auditPage(const AuditReport &report, const std::string &title);

} // namespace jibarm
