#pragma once

#include "project/Csv.h"
#include "project/Units.h"

#include <set>

namespace jibarm {

/// It is meant as a number, whether or not it can be read.
bool startsLikeNumber(std::string_view text);

/// One column or row, in our units.
struct TableSeries
{
    std::vector<double> numbers; ///< Empty if there is a problem.
    std::string_view unit;       ///< As TableUnit::ours; empty when neither the heading nor a cell gives one.
    std::string problem;         ///< With the first cell that has one, and how to mend it.
    TextPlace problemPlace;
};

/// Reads numbers as people and spreadsheets write them: with either decimal mark, thousands separators and units.
class TableNumbers
{
public:
    /// `expectsPoint` is for formats whose decimal mark is a point unless the file shows otherwise.
    explicit TableNumbers(bool expectsPoint) : m_expectsPoint(expectsPoint) {}

    /// Whether 1.000 is one or a thousand follows from the file's other numbers, so give them all before reading.
    void learnFrom(std::span<const CsvCell> cells);
    /// `unit` is the heading's, or null.
    TableSeries read(std::span<const CsvCell> cells, const TableUnit *unit) const;

private:
    /// What the mark before three last digits is, where the file tells.
    std::optional<bool> isDecimal(char mark, bool looksGrouped) const;

    bool m_expectsPoint;
    std::set<char> m_decimalMarks;
    std::set<char> m_groupMarks;
};

} // namespace jibarm
