#pragma once

#include "runtime/support/Text.h"

#include <span>

namespace jibarm {

inline constexpr size_t maxCsvCells = 1'000'000;

struct CsvCell
{
    std::string text; ///< Without its quotes and outer spaces.
    TextPlace place;
};

using CsvRow = std::vector<CsvCell>;

struct CsvTable
{
    std::vector<CsvRow> rows; ///< Without empty rows and columns.
    char separator = ',';
    bool isTooLarge = false; ///< It has more than maxCsvCells, and no rows are given.
};

/// Reads comma-, semicolon- or tab-separated text, as spreadsheets save it.
CsvTable readCsv(std::string_view text);
/// The cells of one line, without the empty ones at its end.
CsvRow readCsvRow(std::string_view line, char separator);
/// What spreadsheets and their users call a row of sums.
bool namesTotal(std::string_view name);
/// Removes the columns that are empty in all of these rows.
void dropEmptyColumns(std::span<CsvRow> rows);

/// A name as one cell, quoted if it needs to be. One that a spreadsheet would run as a formula gets an apostrophe in
/// front, which readCsv() takes off again. It is not for numbers, whose minus sign would get one too.
std::string csvCell(const std::string &text);

} // namespace jibarm
