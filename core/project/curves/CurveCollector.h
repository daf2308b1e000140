#pragma once

#include "project/TableNumbers.h"
#include "project/curves/CurveTables.h"

namespace jibarm {

inline constexpr size_t maxTableProblems = 100;

/// The times of a table, or one curve's values, as they were written.
struct HeadedCells
{
    TableHeading heading;
    TextPlace place;
    CsvRow cells;
};

/// Gathers the curves and the problems of one file, with the checks that hold for every format.
class CurveCollector
{
public:
    explicit CurveCollector(std::string file) : m_file(std::move(file)) {}

    /// Both return false.
    bool refuse(const TextPlace &place, const std::string &message);
    bool refuseSize(const TextPlace &place, const std::string &most);
    void warn(const TextPlace &place, const char *code, const std::string &message);
    /// A file that is no curve table at all would give a problem for every row.
    bool givesUpAt(const TextPlace &place);

    /// Each of these reports why not.
    bool fits(double number, const TextPlace &place);
    bool claimsName(const std::string &name, const TextPlace &place);
    std::optional<TableSeries> readTimes(const HeadedCells &times, const TableNumbers &numbers);

    /// Adds a linear curve, and returns whether it could.
    bool add(const HeadedCells &values, const TableSeries &times, const TableNumbers &numbers);

    ImportedCurves curves;
    Diagnostics problems;

private:
    std::optional<TableSeries> read(const HeadedCells &written, const TableNumbers &numbers);

    std::string m_file;
    std::set<std::string> m_names;
};

} // namespace jibarm
