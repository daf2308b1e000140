#include "project/CurveTables.h"

#include "project/Csv.h"
#include "runtime/assets/JsonText.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <span>

namespace jibarm {

namespace {

constexpr size_t mostProblems = 100;

/// What spreadsheets and their users call a row of sums.
bool namesTotal(std::string_view name)
{
    constexpr std::string_view words[] = {"total",  "totals", "grand total", "subtotal",       "sum",  "summe",
                                          "gesamt", "somme",  "ergebnis",    "gesamtergebnis", "suma", "totale",
                                          "totaal", "合计",   "总计",        "合計",           "Итого"};
    if (name.ends_with(':'))
        name.remove_suffix(1);
    return std::ranges::any_of(words, [&](std::string_view word) { return equalIgnoringCase(name, word); });
}

class TableReader
{
public:
    TableReader(const std::string &file, const CurveImportOptions &options, Diagnostics &diagnostics)
        : m_file(file), m_options(options), m_diagnostics(diagnostics), m_problemsBefore(diagnostics.size())
    {}

    Map<Curve> read(const std::string &text)
    {
        const bool looksLikeJson = trimmed(text).find_first_of("[{") == 0 || trimmed(text).starts_with("//");
        if (text.size() > maxTableMegabytes << 20)
            refuseSize({}, std::to_string(maxTableMegabytes) + " MB");
        else if (m_options.format ? m_options.format == CurveTableFormat::TableJson : looksLikeJson)
            readJson(text);
        else
            readCsvText(text);
        if (m_curves.empty() && !hasErrors({m_diagnostics.begin() + m_problemsBefore, m_diagnostics.end()}))
            report({}, "there is no curve in this file");
        return std::move(m_curves);
    }

private:
    bool report(const TextPlace &place, const std::string &message)
    {
        m_diagnostics.push_back({m_file, place.line, place.column, Severity::Error, "bad-curve-table", message});
        return false;
    }

    bool refuseSize(const TextPlace &place, const std::string &most)
    {
        m_diagnostics.push_back({m_file, place.line, place.column, Severity::Error, "too-large",
                                 "a curve table may have " + most + " at most"});
        return false;
    }

    /// A file that is no curve table at all would give a problem for every row.
    bool givesUpAt(const TextPlace &place)
    {
        if (m_diagnostics.size() - m_problemsBefore < mostProblems)
            return false;
        report(place, "there are too many problems, so the rest of the file is not read");
        return true;
    }

    std::optional<double> numberIn(std::string text) const
    {
        if (const std::string minus = "−"; text.starts_with(minus))
            text.replace(0, minus.size(), "-");
        if (m_decimalCommas)
            std::replace(text.begin(), text.end(), ',', '.');
        return parseNumber(text);
    }

    /// Reports the first cell that is no number.
    std::optional<std::vector<double>> numbersIn(std::span<const CsvCell> cells)
    {
        std::vector<double> numbers;
        for (const CsvCell &cell : cells) {
            const std::optional<double> number = numberIn(cell.text);
            if (!number) {
                report(cell.place, cell.text.empty() ? "this cell is empty; each needs a number"
                                                     : inQuotes(cell.text.substr(0, 60)) + " is not a plain number");
                return std::nullopt;
            }
            if (std::abs(*number) > m_largest) {
                report(cell.place, "this number is too large; the limit is " + numberText(m_largest) + " either way");
                return std::nullopt;
            }
            numbers.push_back(*number);
        }
        return numbers;
    }

    bool areDistinct(const std::vector<double> &times, std::span<const CsvCell> cells)
    {
        if (times.size() > maxTableKeys)
            return refuseSize(cells[maxTableKeys].place, std::to_string(maxTableKeys) + " keys in a curve");
        std::set<double> seen;
        for (size_t i = 0; i < times.size(); ++i) {
            if (!seen.insert(times[i]).second)
                return report(cells[i].place, "the time " + numberText(times[i]) + " is given twice");
        }
        return true;
    }

    void addCurve(const CsvCell &name, const std::vector<double> &times, std::span<const CsvCell> cells)
    {
        std::optional<std::vector<double>> values;
        if (name.text.empty())
            report(name.place, "this curve has no name");
        else if (!m_names.insert(name.text).second)
            report(name.place, "there is already a curve named " + inQuotes(name.text));
        else if (times.empty())
            report(name.place, inQuotes(name.text) + " has no keys");
        else if (cells.size() != times.size())
            report(name.place, inQuotes(name.text) + " needs one value for each time, " + std::to_string(times.size()) +
                                   " in all, and has " + std::to_string(cells.size()));
        else
            values = numbersIn(cells);
        if (!values)
            return;
        Curve curve;
        for (size_t i = 0; i < times.size(); ++i)
            curve.keys.push_back({times[i], (*values)[i], m_options.interpolation.value_or(Interpolation::Linear)});
        curve.refresh();
        m_curves.push_back({{name.text}, std::move(curve)});
    }

    void addCurve(const CsvCell &name, const CsvRow &timeCells, const CsvRow &valueCells)
    {
        if (const auto times = numbersIn(timeCells); times && areDistinct(*times, timeCells))
            addCurve(name, *times, valueCells);
    }

    /// Commas are decimal marks when they cannot be anything else, and no number in the file has a point.
    void chooseDecimalMark(const CsvTable &table)
    {
        bool hasPoint = false;
        bool isUnambiguous = table.separator == ';';
        for (const CsvRow &row : table.rows) {
            for (const CsvCell &cell : row) {
                const bool isNumeric = cell.text.find_first_not_of("0123456789+-.,") == std::string::npos;
                const size_t comma = cell.text.find(',');
                hasPoint = hasPoint || (isNumeric && cell.text.find('.') != std::string::npos);
                isUnambiguous =
                    isUnambiguous || (isNumeric && comma != std::string::npos && cell.text.size() - comma != 4);
            }
        }
        m_decimalCommas = isUnambiguous && !hasPoint;
    }

    /// The name alone does not tell, since a curve may have it, and nor do the sums, which X = 0 and Y = Z also give.
    bool isTotalOf(const CsvRow &last, std::span<const CsvRow> others) const
    {
        if (!namesTotal(last[0].text) || others.empty())
            return false;
        std::vector<double> sums(last.size());
        for (const CsvRow &row : others) {
            for (size_t i = 1; i < std::min(row.size(), last.size()); ++i)
                sums[i] += numberIn(row[i].text).value_or(0);
        }
        // A spreadsheet saves its numbers as they are shown, which may be rounded.
        const double tolerance = 0.005 * double(others.size() + 1);
        for (size_t i = 1; i < last.size(); ++i) {
            if (!last[i].text.empty() && !(std::abs(numberIn(last[i].text).value_or(NAN) - sums[i]) <= tolerance))
                return false;
        }
        return true;
    }

    /// A spreadsheet takes a first row of times for numbers like any others, so they may be in the sums or not.
    std::span<const CsvRow> withoutTotal(std::span<const CsvRow> rows)
    {
        const std::span<const CsvRow> above = rows.first(rows.size() - 1);
        if (above.empty() || (!isTotalOf(rows.back(), above) && !isTotalOf(rows.back(), above.subspan(1))))
            return rows;
        const CsvCell &name = rows.back()[0];
        m_diagnostics.push_back(
            {m_file, name.place.line, name.place.column, Severity::Warning, "curve-table-total",
             inQuotes(name.text) + " is left out, as the sum of the rows above it; rename it if it is a curve"});
        return above;
    }

    void readCsvText(const std::string &text)
    {
        CsvTable table = readCsv(text);
        if (table.isTooLarge)
            refuseSize({}, std::to_string(maxCsvCells) + " cells");
        chooseDecimalMark(table);
        const auto isNumber = [&](const CsvCell &cell) { return numberIn(cell.text).has_value(); };
        // Titles and column headings hold no number after their first cell.
        auto first = std::ranges::find_if(
            table.rows, [&](const CsvRow &row) { return std::any_of(row.begin() + 1, row.end(), isNumber); });
        // One that does, such as a year, cannot be taken for the times when those are marked.
        const auto marked = std::find_if(first, table.rows.end(),
                                         [](const CsvRow &row) { return row.size() > 1 && row[0].text == "---"; });
        if (marked != table.rows.end() && marked > first && first->front().text != "---" &&
            std::none_of(first, marked, [&](const CsvRow &row) { return row.size() == marked->size(); }))
            first = marked;
        const std::span<CsvRow> rows(first, table.rows.end());
        dropEmptyColumns(rows);
        if (rows.empty())
            return;
        // One damaged time must not turn a list of keys into a table of curves with numbers for names.
        const auto startsWithTime = [&](const CsvRow &row) { return isNumber(row[0]); };
        const bool looksLikeKeys =
            rows[0][0].text != "---" &&
            std::any_of(rows.begin(), rows.begin() + std::min<size_t>(2, rows.size()), startsWithTime);
        if (m_options.format ? m_options.format == CurveTableFormat::KeyCsv : looksLikeKeys)
            return readKeyRows(withoutTotal(rows));

        const std::span<const CsvCell> header = std::span(rows[0]).subspan(1);
        if (const auto times = numbersIn(header); times && areDistinct(*times, header)) {
            for (const CsvRow &row : withoutTotal(rows).subspan(1)) {
                if (givesUpAt(row[0].place))
                    break;
                addCurve(row[0], *times, std::span(row).subspan(1));
            }
        }
    }

    void readKeyRows(std::span<const CsvRow> rows)
    {
        const size_t width = rows[0].size();
        std::vector<CsvRow> columns(width);
        for (const CsvRow &row : rows) {
            if (row.size() != width || (width != 2 && width != 4)) {
                report(row[0].place, "this row has " + std::to_string(row.size()) +
                                         " cells; every row needs a time and one value, or a time and three");
                return;
            }
            for (size_t i = 0; i < width; ++i)
                columns[i].push_back(row[i]);
        }
        if (const auto times = numbersIn(columns[0]); times && areDistinct(*times, columns[0])) {
            for (size_t i = 1; i < width; ++i)
                addCurve({std::string(1, "xyz"[i - 1])}, *times, columns[i]);
        }
    }

    void readJson(const std::string &text)
    {
        Diagnostics syntax;
        const ParsedJson parsed = parseJson(text, m_file, syntax);
        m_diagnostics.insert(m_diagnostics.end(), syntax.begin(),
                             syntax.begin() + std::min(syntax.size(), mostProblems));
        if (!parsed.json)
            return;
        const SourceMap places(text);
        const auto placeOf = [&](const std::string &pointer, SourceMap::Part part = SourceMap::Part::Value) {
            return places.placeOf(pointer, part);
        };
        if (!parsed.json->is_array()) {
            report(placeOf(""), R"(a curve table is a list such as [{"Name": "Fov", "0": 80}])");
            return;
        }
        for (size_t i = 0; i < parsed.json->size(); ++i) {
            const Json &item = (*parsed.json)[i];
            const std::string pointer = childPointer("", i);
            if (givesUpAt(placeOf(pointer)))
                break;
            if (std::any_of(syntax.begin(), syntax.end(),
                            [&](const Diagnostic &repeat) { return repeat.pointer.starts_with(pointer + "/"); }))
                continue;
            CsvCell name{.place = placeOf(pointer)};
            CsvRow times;
            CsvRow values;
            for (auto member = item.begin(); item.is_object() && member != item.end(); ++member) {
                const std::string at = childPointer(pointer, member.key());
                const std::string value =
                    member->is_string() ? std::string(trimmed(member->get<std::string>())) : member->dump();
                if (equalIgnoringCase(member.key(), "Name")) {
                    name.text = member->is_null() ? "" : value;
                } else {
                    times.push_back({member.key(), placeOf(at, SourceMap::Part::Key)});
                    values.push_back({value, placeOf(at)});
                }
            }
            addCurve(name, times, values);
        }
    }

    const std::string &m_file;
    const CurveImportOptions &m_options;
    Diagnostics &m_diagnostics;
    size_t m_problemsBefore;
    double m_largest = Field().max;
    bool m_decimalCommas = false;
    std::set<std::string> m_names;
    Map<Curve> m_curves;
};

} // namespace

Map<Curve> readCurveTable(const std::string &text, const std::string &file, const CurveImportOptions &options,
                          Diagnostics &diagnostics)
{
    return TableReader(file, options, diagnostics).read(text);
}

} // namespace jibarm
