#include "project/Csv.h"

#include <algorithm>

namespace jibarm {

namespace {

std::vector<CsvRow> split(std::string_view text, char separator)
{
    PlaceCounter counter(text);
    std::vector<CsvRow> rows(1);
    for (size_t at = 0; at <= text.size(); ++at) {
        CsvCell cell{.place = counter.at(at)};
        for (bool quoted = false; at < text.size(); ++at) {
            const char c = text[at];
            if (!quoted && (c == separator || c == '\n' || c == '\r'))
                break;
            if (c == '"' && quoted && text.substr(at + 1).starts_with('"'))
                cell.text += text[++at];
            else if (c == '"' && (quoted || trimmed(cell.text).empty()))
                quoted = !quoted;
            else
                cell.text += c;
        }
        cell.text = std::string(trimmed(cell.text));
        rows.back().push_back(std::move(cell));
        if (at < text.size() && text[at] != separator)
            rows.emplace_back();
    }
    for (CsvRow &row : rows) {
        while (!row.empty() && row.back().text.empty())
            row.pop_back();
    }
    std::erase_if(rows, [](const CsvRow &row) { return row.empty(); });
    return rows;
}

} // namespace

CsvTable readCsv(std::string_view text)
{
    // Commas come last, because they are also the decimal mark in files that use the others.
    CsvTable table;
    for (const char separator : {'\t', ';', '|', ','}) {
        table = {split(text, separator), separator};
        const auto divided =
            std::count_if(table.rows.begin(), table.rows.end(), [](const CsvRow &row) { return row.size() > 1; });
        if (2 * size_t(divided) > table.rows.size() || divided > 1)
            break;
    }
    const auto startsEmpty = [](const CsvRow &row) { return row.front().text.empty(); };
    while (!table.rows.empty() && std::all_of(table.rows.begin(), table.rows.end(), startsEmpty)) {
        for (CsvRow &row : table.rows)
            row.erase(row.begin());
    }
    return table;
}

std::string csvCell(const std::string &text)
{
    if (text.find_first_of(",\"\r\n") == std::string::npos)
        return text;
    std::string cell = "\"";
    for (const char c : text)
        cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

} // namespace jibarm
