#pragma once

#include "project/curves/CurveCollector.h"

namespace jibarm {

/// Reads a spreadsheet whose curves are its rows or its columns. With no `format`, it tells which from the text.
void readCurveSheet(const std::string &text, std::optional<CurveTableFormat> format, CurveCollector &found);

} // namespace jibarm
