#include "project/Csv.h"

#include <algorithm>

namespace jibarm {

namespace {

/// Apostrophes of the name's own are skipped, so that reading can tell them from the one that writing adds.
bool looksLikeFormula(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of("' \t\r\n"), text.size()));
    constexpr std::string_view signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    return std::ranges::any_of(signs, [&](std::string_view sign) { return text.starts_with(sign); });
}

/// Leaves `at` on the separator or line end after the cell.
std::string readCell(std::string_view text, size_t &at, char separator)
{
    std::string cell;
    bool isBlank = true;
    for (bool quoted = false; at < text.size(); ++at) {
        const char c = text[at];
        if (!quoted && (c == separator || c == '\n' || c == '\r'))
            break;
        if (c == '"' && quoted && text.substr(at + 1).starts_with('"')) {
            ++at;
        } else if (c == '"' && (quoted || isBlank)) {
            quoted = !quoted;
            continue;
        }
        cell += c;
        isBlank = isBlank && (c == ' ' || c == '\t');
    }
    const std::string_view content = trimmed(cell);
    return std::string(content.substr(content.starts_with('\'') && looksLikeFormula(content) ? 1 : 0));
}

CsvTable split(std::string_view text, char separator)
{
    PlaceCounter counter(text);
    CsvTable table{.separator = separator};
    CsvRow row;
    size_t cells = 0;
    for (size_t at = 0; at <= text.size(); ++at) {
        const TextPlace place = counter.at(at);
        row.push_back({readCell(text, at, separator), place});
        if (cells + row.size() > maxCsvCells)
            return {.isTooLarge = true};
        if (at < text.size() && text[at] == separator)
            continue;
        while (!row.empty() && row.back().text.empty())
            row.pop_back();
        cells += row.size();
        if (!row.empty())
            table.rows.emplace_back(std::make_move_iterator(row.begin()), std::make_move_iterator(row.end()));
        row.clear();
    }
    return table;
}

} // namespace

CsvTable readCsv(std::string_view text)
{
    // Commas come last, because they are also the decimal mark in files that use the others.
    CsvTable table;
    for (const char separator : {'\t', ';', '|', ','}) {
        table = split(text, separator);
        const auto divided = std::ranges::count_if(table.rows, [](const CsvRow &row) { return row.size() > 1; });
        if (table.isTooLarge || 2 * size_t(divided) > table.rows.size() || divided > 1)
            break;
    }
    dropEmptyColumns(table.rows);
    return table;
}

CsvRow readCsvRow(std::string_view line, char separator)
{
    CsvTable table = split(line, separator);
    return table.rows.empty() ? CsvRow() : std::move(table.rows.front());
}

bool namesTotal(std::string_view name)
{
    constexpr std::string_view words[] = {"total",  "totals", "grand total", "subtotal",       "sum",  "summe",
                                          "gesamt", "somme",  "ergebnis",    "gesamtergebnis", "suma", "totale",
                                          "totaal", "合计",   "总计",        "合計",           "Итого"};
    if (name.ends_with(':'))
        name.remove_suffix(1);
    return std::ranges::any_of(words, [&](std::string_view word) { return equalIgnoringCase(name, word); });
}

void dropEmptyColumns(std::span<CsvRow> rows)
{
    std::vector<bool> isUsed;
    for (const CsvRow &row : rows) {
        isUsed.resize(std::max(isUsed.size(), row.size()));
        for (size_t i = 0; i < row.size(); ++i)
            isUsed[i] = isUsed[i] || !row[i].text.empty();
    }
    for (CsvRow &row : rows) {
        CsvRow kept;
        for (size_t i = 0; i < row.size(); ++i) {
            if (isUsed[i])
                kept.push_back(std::move(row[i]));
        }
        while (kept.size() > 1 && kept.back().text.empty())
            kept.pop_back();
        row = std::move(kept);
    }
}

std::string csvCell(const std::string &text)
{
    std::string guarded = looksLikeFormula(text) ? '\'' + text : text;
    if (guarded.find_first_of(",;|\t\"\r\n") == std::string::npos)
        return guarded;
    std::string cell = "\"";
    for (const char c : guarded)
        cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

} // namespace jibarm
