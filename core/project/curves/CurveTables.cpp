#include "project/curves/CurveTables.h"

#include "project/curves/CurveAssets.h"
#include "project/curves/CurveSheet.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace jibarm {

namespace {

/// One object of a JSON table.
struct JsonTableRow
{
    HeadedCells times;
    HeadedCells values;
};

/// A number of JSON's own is in no doubt, so it is written in a way that leaves none.
std::string cellText(const Json &value)
{
    if (value.is_string())
        return std::string(trimmed(value.get_ref<const std::string &>()));
    const std::string text = value.dump();
    return value.is_number_float() && text.find('e') == std::string::npos ? text + "e0" : text;
}

JsonTableRow jsonTableRow(const Json &item, const SourceNode &source, TableNumbers &numbers)
{
    JsonTableRow row{{.place = source.place}, {.place = source.place}};
    size_t index = 0;
    for (auto member = item.begin(); item.is_object() && member != item.end(); ++member, ++index) {
        const SourceNode &at = index < source.children.size() ? source.children[index] : source;
        if (equalIgnoringCase(member.key(), "Name")) {
            row.values.heading = readHeading(member->is_null()     ? ""
                                             : member->is_string() ? cellText(*member)
                                                                   : member->dump());
            continue;
        }
        row.times.cells.push_back({member.key(), at.keyPlace});
        row.values.cells.push_back({cellText(*member), at.place});
        if (member->is_string())
            numbers.learnFrom({&row.values.cells.back(), 1});
    }
    numbers.learnFrom(row.times.cells);
    return row;
}

/// Unreal's export labels every curve with the times of the longest, whatever its own were.
void warnOfBorrowedTimes(const std::vector<TextPlace> &places, CurveCollector &found)
{
    const auto keyCount = [](const ImportedCurve &curve) { return curve.value.keys.size(); };
    const auto longest = std::ranges::max_element(found.curves, {}, keyCount);
    for (size_t i = 0; i < found.curves.size() && found.problems.size() < maxTableProblems; ++i) {
        const std::vector<CurveKey> &keys = found.curves[i].value.keys;
        if (keys.size() > 1 && keys.size() < keyCount(*longest) &&
            std::ranges::equal(keys, std::span(longest->value.keys).first(keys.size()), {}, &CurveKey::t, &CurveKey::t))
            found.warn(places[i], "curve-detail-lost",
                       inQuotes(found.curves[i].key.name) + " has the first times of " + inQuotes(longest->key.name) +
                           ", which Unreal's export puts in place of a shorter curve's own; check them");
    }
}

void readJsonTable(const Json &json, const SourceMap &places, CurveCollector &found)
{
    const SourceNode &root = *places.find("");
    if (!json.is_array()) {
        found.refuse(root.place, R"(this is neither a curve table, which is a list such as [{"Name": "Fov", "0": 80}],)"
                                 R"( nor a curve asset, which has "FloatCurve" or "FloatCurves")");
        return;
    }
    TableNumbers numbers(true);
    std::vector<JsonTableRow> rows;
    for (size_t i = 0; i < std::min(json.size(), root.children.size()); ++i) {
        // A repeated member has been reported.
        if (!json[i].is_object() || json[i].size() == root.children[i].children.size())
            rows.push_back(jsonTableRow(json[i], root.children[i], numbers));
    }
    std::vector<TextPlace> curvePlaces;
    for (const JsonTableRow &row : rows) {
        if (found.givesUpAt(row.values.place))
            break;
        const auto stray = std::ranges::find_if_not(row.times.cells, startsLikeNumber, &CsvCell::text);
        if (stray != row.times.cells.end())
            found.refuse(stray->place,
                         inQuotes(stray->text.substr(0, 60)) + " is neither \"Name\" nor a time; remove it");
        else if (const auto times = found.readTimes(row.times, numbers);
                 times && found.add(row.values, *times, numbers))
            curvePlaces.push_back(row.values.place);
    }
    warnOfBorrowedTimes(curvePlaces, found);
}

void readCurveJson(const std::string &text, const std::string &file, CurveCollector &found)
{
    const ParsedJson parsed = parseJson(text, file, found.problems);
    found.problems.resize(std::min(found.problems.size(), maxTableProblems));
    if (!parsed.json)
        return;
    const SourceMap places(text);
    if (!readCurveAssets(*parsed.json, places, found))
        readJsonTable(*parsed.json, places, found);
}

} // namespace

void ImportedCurve::reshape(Interpolation interpolation)
{
    for (CurveKey &point : value.keys)
        point = {point.t, point.v, interpolation};
    value.refresh();
}

ImportedCurves readCurveTable(const std::string &text, const std::string &file, const CurveImportOptions &options,
                              Diagnostics &diagnostics)
{
    CurveCollector found(file);
    const bool looksLikeJson = trimmed(text).find_first_of("[{") == 0 || trimmed(text).starts_with("//");
    if (text.size() > maxTableMegabytes << 20)
        found.refuseSize({}, std::to_string(maxTableMegabytes) + " MB");
    else if (trimmed(text).starts_with("```"))
        found.refuse({}, "this starts with a Markdown code fence; remove the lines with ```");
    else if (options.format ? options.format == CurveTableFormat::TableJson : looksLikeJson)
        readCurveJson(text, file, found);
    else
        readCurveSheet(text, options.format, found);
    if (found.curves.empty() && !hasErrors(found.problems))
        found.refuse({}, "there is no curve in this file");
    diagnostics.insert(diagnostics.end(), found.problems.begin(), found.problems.end());
    if (options.interpolation) {
        for (ImportedCurve &curve : found.curves)
            curve.reshape(*options.interpolation);
    }
    return std::move(found.curves);
}

} // namespace jibarm
