#pragma once

#include "runtime/support/Text.h"

namespace jibarm {

struct CsvCell
{
    std::string text; ///< Without its quotes and outer spaces.
    TextPlace place;
};

using CsvRow = std::vector<CsvCell>;

struct CsvTable
{
    std::vector<CsvRow>
        rows; ///< Without empty rows, and without the empty columns that spreadsheets leave at the sides.
    char separator = ',';
};

/// Reads comma-, semicolon- or tab-separated text, as spreadsheets save it.
CsvTable readCsv(std::string_view text);

/// The text as one cell, quoted if it needs to be.
std::string csvCell(const std::string &text);

} // namespace jibarm
