#pragma once

#include "analysis/audit/AuditReport.h"

namespace jibarm {

/// For each floor, an SVG element that shows it from above, with X up: its ground, its faults, and a numbered link to
/// `#place-N` for each finding. All have the same frame. They hold no names, and leave colors to the page's styles.
std::vector<std::string> floorMaps(const AuditReport &report);

} // namespace jibarm
