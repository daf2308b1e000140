#include "project/curves/CurveCollector.h"

#include "runtime/fields/Shape.h"

namespace jibarm {

bool CurveCollector::refuse(const TextPlace &place, const std::string &message)
{
    problems.push_back({m_file, place.line, place.column, Severity::Error, "bad-curve-table", message});
    return false;
}

bool CurveCollector::refuseSize(const TextPlace &place, const std::string &most)
{
    problems.push_back({m_file, place.line, place.column, Severity::Error, "too-large",
                        "a curve table may have " + most + " at most"});
    return false;
}

void CurveCollector::warn(const TextPlace &place, const char *code, const std::string &message)
{
    problems.push_back({m_file, place.line, place.column, Severity::Warning, code, message});
}

bool CurveCollector::givesUpAt(const TextPlace &place)
{
    if (problems.size() < maxTableProblems)
        return false;
    refuse(place, "there are too many problems, so the rest of the file is not read");
    return true;
}

bool CurveCollector::fits(double number, const TextPlace &place)
{
    static const double largest = Field().max;
    return std::abs(number) <= largest ||
           refuse(place, "this number is too large; the limit is " + numberText(largest) + " either way");
}

bool CurveCollector::claimsName(const std::string &name, const TextPlace &place)
{
    if (name.empty())
        return refuse(place, "this curve has no name; give it one, such as Fov or X");
    return m_names.insert(name).second ||
           refuse(place, "there is already a curve named " + inQuotes(name) + "; rename one of them");
}

std::optional<TableSeries> CurveCollector::read(const HeadedCells &written, const TableNumbers &numbers)
{
    if (!written.heading.unknownUnit.empty()) {
        refuse(written.place, unknownUnitProblem(written.heading.unknownUnit) + ", or take it out of its brackets");
        return std::nullopt;
    }
    TableSeries series = numbers.read(written.cells, written.heading.unit);
    if (!series.problem.empty()) {
        refuse(series.problemPlace, series.problem);
        return std::nullopt;
    }
    for (size_t i = 0; i < series.numbers.size(); ++i) {
        if (!fits(series.numbers[i], written.cells[i].place))
            return std::nullopt;
    }
    return series;
}

std::optional<TableSeries> CurveCollector::readTimes(const HeadedCells &times, const TableNumbers &numbers)
{
    if (times.cells.size() > maxTableKeys) {
        refuseSize(times.cells[maxTableKeys].place, std::to_string(maxTableKeys) + " keys in a curve");
        return std::nullopt;
    }
    std::optional<TableSeries> series = read(times, numbers);
    std::set<double> seen;
    for (size_t i = 0; series && i < series->numbers.size(); ++i) {
        if (const double time = series->numbers[i]; !seen.insert(time).second) {
            refuse(times.cells[i].place, "the time " + numberText(time) + " is given twice; remove or move one key");
            return std::nullopt;
        }
    }
    return series;
}

bool CurveCollector::add(const HeadedCells &values, const TableSeries &times, const TableNumbers &numbers)
{
    const std::string &name = values.heading.name;
    const size_t count = times.numbers.size();
    if (!claimsName(name, values.place))
        return false;
    if (count == 0)
        return refuse(values.place, inQuotes(name) + " has no keys");
    if (values.cells.size() != count)
        return refuse(values.place, inQuotes(name) + " needs one value for each time, " + std::to_string(count) +
                                        " in all, and has " + std::to_string(values.cells.size()));
    const std::optional<TableSeries> series = read(values, numbers);
    if (!series)
        return false;
    ImportedCurve &curve = curves.emplace_back();
    curve.key.name = name;
    curve.timeUnit = times.unit;
    curve.valueUnit = series->unit;
    for (size_t i = 0; i < count; ++i)
        curve.value.keys.push_back({times.numbers[i], series->numbers[i], Interpolation::Linear});
    curve.value.refresh();
    return true;
}

} // namespace jibarm
