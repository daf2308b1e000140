#include "project/curves/CurveSheet.h"

#include <QRegularExpression>

#include <algorithm>

namespace jibarm {

namespace {

using SheetLines = std::vector<HeadedCells>;

bool isNamed(const TableHeading &heading, std::initializer_list<std::string_view> words)
{
    return std::ranges::count(words, heading.word()) > 0;
}

bool namesTimes(const TableHeading &heading)
{
    return heading.name == "---" || isNamed(heading, {"time", "times", "t", "input", "zeit", "temps", "tiempo"});
}

/// Cells above the names of the curves. A spreadsheet takes --- for a formula, and saves its error in its place.
bool namesCorner(const TableHeading &heading)
{
    return namesTimes(heading) || isNamed(heading, {"", "name", "name?", "rowname", "curve"});
}

std::string parameterNamed(const TableHeading &heading)
{
    for (const char *parameter : {"pitch", "speed", "modeTime"}) {
        if (equalIgnoringCase(heading.word(), parameter))
            return parameter;
    }
    return {};
}

/// Which lines are parts of a vector or a rotation. One alone, such as Pitch, is more likely the input.
std::vector<bool> componentsAmong(const SheetLines &lines)
{
    static const QRegularExpression axis("(?:^|[ _.])(?i:[xyz]|forward|right|up)$|[a-z](?:[XYZ]|Forward|Right|Up)$");
    static const QRegularExpression angle("(?:pitch|yaw|roll)$", QRegularExpression::CaseInsensitiveOption);
    std::vector<bool> components(lines.size());
    for (const QRegularExpression *kind : {&axis, &angle}) {
        const auto isOfKind = [&](const HeadedCells &line) {
            return QString::fromStdString(line.heading.name).contains(*kind);
        };
        const bool hasSeveral = std::ranges::count_if(lines, isOfKind) > 1;
        for (size_t i = 0; i < lines.size(); ++i)
            components[i] =
                components[i] || isNamed(lines[i].heading, {"x", "y", "z"}) || (hasSeveral && isOfKind(lines[i]));
    }
    return components;
}

bool holdsNumber(const CsvCell &cell)
{
    return startsLikeNumber(cell.text);
}

bool isCommentRow(const CsvRow &row)
{
    return row[0].text.starts_with("# ");
}

/// Rows before the first of these are titles and headings.
bool isDataRow(const CsvRow &row)
{
    if (row.size() == 1)
        return parseNumber(row[0].text).has_value();
    return !isCommentRow(row) && std::ranges::any_of(row, holdsNumber);
}

/// Of a cell that holds nothing else, in brackets or not.
const TableUnit *unitAlone(const CsvCell &cell)
{
    const TableHeading heading = readHeading(cell.text);
    return heading.name == cell.text && heading.unit ? heading.unit : unitNamed(cell.text);
}

CsvCell cellAt(const CsvRow &row, size_t column)
{
    return column < row.size() ? row[column] : CsvCell{.place = row.back().place};
}

class SheetReader
{
public:
    SheetReader(CsvTable table, CurveCollector &found)
        : m_table(std::move(table)), m_found(found), m_numbers(m_table.separator == ',')
    {}

    void read(std::optional<CurveTableFormat> format)
    {
        const std::span<CsvRow> all(m_table.rows);
        auto first = std::ranges::find_if(all, isDataRow);
        // A title that holds a number, such as a year, cannot be taken for the times when those are marked.
        const auto marked =
            std::find_if(first, all.end(), [](const CsvRow &row) { return row.size() > 1 && row[0].text == "---"; });
        if (marked != all.end() && first->front().text != "---" &&
            std::none_of(first, marked, [&](const CsvRow &row) { return row.size() == marked->size(); }))
            first = marked;
        m_above = {all.begin(), first};
        m_rows = {first, all.end()};
        if (m_rows.empty() || hasSplitNumber())
            return;
        for (const CsvRow &row : m_rows)
            m_numbers.learnFrom(row);
        if (format ? format == CurveTableFormat::KeyCsv : looksLikeColumns())
            readColumns();
        else
            readRows();
    }

private:
    bool looksLikeColumns() const
    {
        // Under a title the table may be indented.
        size_t left = m_rows[0].size();
        const auto isFilled = [](const CsvCell &cell) { return !cell.text.empty(); };
        for (const CsvRow &row : m_rows)
            left = std::min(left, size_t(std::ranges::find_if(row, isFilled) - row.begin()));
        const CsvCell corner = cellAt(m_rows[0], left);
        if (corner.text == "---")
            return false;
        // One damaged time must not turn a list of keys into a table of curves with numbers for names.
        if (holdsNumber(corner) || (m_rows.size() > 1 && numberIn(cellAt(m_rows[1], left))))
            return true;
        const auto headsTimes = [](const CsvCell &cell) { return namesTimes(readHeading(cell.text)); };
        return !m_above.empty() && m_above.back().size() > 1 && std::ranges::any_of(m_above.back(), headsTimes);
    }

    std::optional<double> numberIn(const CsvCell &cell) const
    {
        const TableSeries series = m_numbers.read({&cell, 1}, nullptr);
        return series.numbers.empty() ? std::nullopt : std::optional(series.numbers[0]);
    }

    /// Between commas, 1,000 with no quotes is two cells, which would shift the rest of its row.
    bool hasSplitNumber()
    {
        for (const CsvRow &row : m_rows) {
            for (size_t i = 1; m_table.separator == ',' && i < row.size(); ++i) {
                const std::string &text = row[i].text;
                if (text.starts_with('0') && std::min(text.find_first_not_of("0123456789"), text.size()) == 3 &&
                    holdsNumber(row[i - 1]))
                    return !m_found.refuse(row[i - 1].place, inQuotes(row[i - 1].text + ',' + text) +
                                                                 " looks like one number, but its comma divides "
                                                                 "cells; write it with no thousands separator");
            }
        }
        return false;
    }

    /// The name alone does not tell, since a curve may have it, and nor do the sums, which X = 0 and Y = Z also give.
    bool isTotalOf(const CsvRow &last, std::span<const CsvRow> others) const
    {
        if (!namesTotal(last[0].text) || others.empty())
            return false;
        std::vector<double> sums(last.size());
        for (const CsvRow &row : others) {
            for (size_t i = 1; i < std::min(row.size(), last.size()); ++i)
                sums[i] += numberIn(row[i]).value_or(0);
        }
        // A spreadsheet saves its numbers as they are shown, which may be rounded.
        const double tolerance = 0.005 * double(others.size() + 1);
        for (size_t i = 1; i < last.size(); ++i) {
            if (!last[i].text.empty() && !(std::abs(numberIn(last[i]).value_or(NAN) - sums[i]) <= tolerance))
                return false;
        }
        return true;
    }

    /// A spreadsheet takes a first row of times for numbers like any others, so they may be in the sums or not.
    void dropTotal()
    {
        const std::span<CsvRow> above = m_rows.first(m_rows.size() - 1);
        if (above.empty() || (!isTotalOf(m_rows.back(), above) && !isTotalOf(m_rows.back(), above.subspan(1))))
            return;
        const CsvCell &name = m_rows.back()[0];
        m_found.warn(name.place, "curve-table-total",
                     inQuotes(name.text) + " is left out, as the sum of the rows above it; rename it if it is a curve");
        m_rows = above;
    }

    /// A unit that heads no single curve could be meant for any of them.
    bool refuseStrayUnit(const CsvCell &cell)
    {
        return m_found.refuse(cell.place, "it is not clear which numbers " + inQuotes(cell.text.substr(0, 60)) +
                                              " is meant for; put the unit in each heading, as in \"X (m)\"");
    }

    bool titlesHaveNoUnit()
    {
        for (const CsvRow &row : m_above) {
            for (const CsvCell &cell : row) {
                if (const TableUnit *unit = readHeading(cell.text).unit; unit && unit->factor != 1)
                    return refuseStrayUnit(cell);
            }
        }
        return true;
    }

    /// Empties the columns of remarks, which have a heading and words but no number.
    bool clearRemarks(std::span<CsvRow> rows)
    {
        std::vector<bool> hasWords(rows[0].size());
        std::vector<bool> hasNumber(rows[0].size());
        for (const CsvRow &row : rows.subspan(1)) {
            for (size_t i = 0; i < std::min(row.size(), rows[0].size()); ++i) {
                // A spreadsheet's error, such as #REF!, stands for a number.
                hasNumber[i] = hasNumber[i] ||
                               (row[i].text.starts_with('#') && row[i].text.find(' ') == std::string::npos) ||
                               std::ranges::any_of(row[i].text, [](char c) { return c >= '0' && c <= '9'; });
                hasWords[i] = hasWords[i] || !row[i].text.empty();
            }
        }
        std::vector<bool> isRemark(rows[0].size());
        for (size_t i = 0; i < isRemark.size(); ++i) {
            const CsvCell &cell = rows[0][i];
            const TableHeading heading = readHeading(cell.text);
            const bool holdsNames = i == 0 && rows.data() == m_rows.data();
            isRemark[i] = hasWords[i] && !hasNumber[i] && !holdsNames && !holdsNumber(cell) && !namesCorner(heading) &&
                          !isNamed(heading, {"x", "y", "z", "pitch", "yaw", "roll"});
            if (isRemark[i] && m_found.givesUpAt(cell.place))
                return false;
            if (isRemark[i])
                m_found.warn(cell.place, "curve-detail-lost",
                             "the column " + inQuotes(cell.text.substr(0, 60)) + " is left out, as it holds no number");
        }
        for (CsvRow &row : rows) {
            for (size_t i = 0; i < std::min(row.size(), isRemark.size()); ++i) {
                if (!isRemark[i])
                    continue;
                if (const TableUnit *unit = unitAlone(row[i]); unit && unit->factor != 1)
                    return refuseStrayUnit(row[i]);
                row[i].text.clear();
            }
        }
        dropEmptyColumns(rows);
        // Rows are never empty, and an empty cell is reported where it is read.
        for (CsvRow &row : rows)
            row.resize(std::max<size_t>(1, row.size()));
        return true;
    }

    void readRows()
    {
        dropEmptyColumns(m_rows);
        dropTotal();
        if (!titlesHaveNoUnit() || !clearRemarks(m_rows))
            return;
        SheetLines lines;
        for (const CsvRow &row : m_rows)
            lines.push_back({readHeading(row[0].text), row[0].place, {row.begin() + 1, row.end()}});
        if (namesCorner(lines[0].heading))
            return addCurves(lines, 0);
        if (!m_above.empty() && m_above.back().size() > 1) {
            const CsvCell &cell = m_above.back().back();
            m_found.refuse(cell.place, inQuotes(cell.text.substr(0, 60)) +
                                           " is not a number, so this row gives no times; write them as numbers, "
                                           "or if they are in the next row, start that with ---");
        } else if (const std::optional<size_t> times = findTimes(lines, "row")) {
            addCurves(lines, *times);
        }
    }

    /// Takes the last row above the numbers for headings, or the last two if the second holds units.
    std::span<CsvRow> takeHeadings()
    {
        const auto isHeading = [&](size_t fromEnd) {
            if (m_above.size() < fromEnd)
                return false;
            const CsvRow &row = m_above[m_above.size() - fromEnd];
            return row.size() > 1 && (!isCommentRow(row) || row.size() == m_rows[0].size());
        };
        const bool hasUnits = isHeading(2) && std::ranges::any_of(m_above.back(), unitAlone);
        const std::span<CsvRow> headings = m_above.last(hasUnits ? 2 : isHeading(1) ? 1 : 0);
        m_above = m_above.first(m_above.size() - headings.size());
        return headings;
    }

    bool applyUnits(const CsvRow &units, SheetLines &lines)
    {
        for (size_t i = 0; i < std::min(units.size(), lines.size()); ++i) {
            const TableUnit *unit = unitAlone(units[i]);
            TableHeading &heading = lines[i].heading;
            if (units[i].text.empty() || (unit && unit->ours.empty()))
                continue;
            if (!unit)
                return m_found.refuse(units[i].place, unknownUnitProblem(units[i].text));
            if (heading.unit && (heading.unit->ours != unit->ours || heading.unit->factor != unit->factor))
                return m_found.refuse(units[i].place,
                                      inQuotes(units[i].text) + " is not the unit in the heading; remove one of them");
            heading.unit = unit;
        }
        return true;
    }

    void readColumns()
    {
        const std::span<CsvRow> headings = takeHeadings();
        const std::span<CsvRow> table(m_rows.data() - headings.size(), headings.size() + m_rows.size());
        dropEmptyColumns(table);
        dropTotal();
        if (!titlesHaveNoUnit() || (!headings.empty() && !clearRemarks(table.first(headings.size() + m_rows.size()))))
            return;

        const size_t width = table[0].size();
        SheetLines lines(width);
        for (const CsvRow &row : m_rows) {
            if (row.size() != width || width < 2 || (headings.empty() && width != 2 && width != 4)) {
                m_found.refuse(row[0].place,
                               "this row has " + std::to_string(row.size()) + " cells; every row needs " +
                                   (headings.empty() ? "a time and one value or three, unless the columns have headings"
                                                     : "a time and a value under each heading"));
                return;
            }
            for (size_t i = 0; i < width; ++i)
                lines[i].cells.push_back(row[i]);
        }
        for (size_t i = 0; i < width; ++i) {
            const CsvCell &cell = table[0][i];
            TableHeading &heading = lines[i].heading;
            lines[i].place = cell.place;
            heading = readHeading(headings.empty() ? std::string(1, "txyz"[i]) : cell.text);
            if (isNamed(heading, {"x", "y", "z"}))
                heading.name = heading.word();
            else if (width == 2 && isNamed(heading, {"value", "v"}))
                heading.name = "x";
        }
        if (headings.size() == 2 && !applyUnits(headings[1], lines))
            return;
        if (const std::optional<size_t> times = findTimes(lines, "column")) {
            addCurves(lines, *times);
            std::ranges::sort(m_found.curves, {}, [](const ImportedCurve &curve) { return curve.key.name; });
        }
    }

    std::optional<size_t> findTimes(const SheetLines &lines, std::string_view kind)
    {
        const std::vector<bool> isComponent = componentsAmong(lines);
        std::vector<size_t> parameters;
        for (size_t i = 0; i < lines.size(); ++i) {
            if (!isComponent[i] && !parameterNamed(lines[i].heading).empty())
                parameters.push_back(i);
        }
        const bool startsWithParameter = !parameters.empty() && parameters[0] == 0;
        const auto named = std::ranges::find_if(lines, namesTimes, &HeadedCells::heading);
        if (named != lines.end()) {
            // Either of Pitch and Time could be the other's input.
            if (!startsWithParameter)
                return named - lines.begin();
        } else if (!isComponent[0] && (kind == "row" || parameters.empty() || startsWithParameter)) {
            return 0;
        } else if (parameters.size() == 1 && std::ranges::count(isComponent, false) == 1) {
            return parameters[0];
        }
        m_found.refuse(lines[0].place, inQuotes(lines[0].heading.name.substr(0, 60)) +
                                           " could be a curve or the times; put the " + std::string(kind) +
                                           " of times first, headed Time");
        return std::nullopt;
    }

    void addCurves(const SheetLines &lines, size_t timeLine)
    {
        const std::optional<TableSeries> times = m_found.readTimes(lines[timeLine], m_numbers);
        // These are not pitch, whether or not the project has such a parameter.
        const TableHeading &corner = lines[timeLine].heading;
        const std::string input = isNamed(corner, {"velocity"})                          ? "speed"
                                  : isNamed(corner, {"yaw", "roll", "distance", "zoom"}) ? corner.word()
                                                                                         : parameterNamed(corner);
        for (size_t i = 0; times && i < lines.size() && !m_found.givesUpAt(lines[i].place); ++i) {
            if (i != timeLine && m_found.add(lines[i], *times, m_numbers))
                m_found.curves.back().input = input;
        }
    }

    CsvTable m_table;
    CurveCollector &m_found;
    TableNumbers m_numbers;
    std::span<CsvRow> m_above; ///< Titles and headings.
    std::span<CsvRow> m_rows;
};

} // namespace

void readCurveSheet(const std::string &text, std::optional<CurveTableFormat> format, CurveCollector &found)
{
    CsvTable table = readCsv(text);
    if (table.isTooLarge)
        found.refuseSize({}, std::to_string(maxCsvCells) + " cells");
    SheetReader(std::move(table), found).read(format);
}

} // namespace jibarm
