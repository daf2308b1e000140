#include "project/TableNumbers.h"

#include <algorithm>

namespace jibarm {

namespace {

constexpr std::string_view decimalDigits = "0123456789";

/// A cell, taken apart.
struct WrittenNumber
{
    std::string sign;
    std::string digits; ///< With their marks.
    std::string exponent;
    std::string unit;
    char decimalMark = 0;
    char groupMark = 0;
    bool isAmbiguous = false; ///< As in 1.000, the decimal mark could be a group mark.

    /// None unless the groups are of three digits.
    std::optional<double> value() const
    {
        const size_t point = decimalMark ? digits.rfind(decimalMark) : digits.size();
        std::string whole = digits.substr(0, point);
        for (size_t i = 0; groupMark && i < whole.size(); ++i) {
            if ((whole[i] == groupMark) != ((whole.size() - i) % 4 == 0) || whole[0] == '0' || whole[0] == groupMark)
                return std::nullopt;
        }
        std::erase(whole, groupMark);
        const std::string fraction = point + 1 < digits.size() ? '.' + digits.substr(point + 1) : "";
        return parseNumber(sign + whole + fraction + exponent);
    }
};

std::string withPlainMarks(std::string_view cell)
{
    constexpr std::pair<std::string_view, std::string_view> twins[] = {
        {"−", "-"}, {"–", "-"}, {"’", "'"}, {"\u00A0", " "}, {"\u202F", " "}, {"\u2009", " "}};
    std::string text;
    while (!cell.empty()) {
        const auto *twin = std::ranges::find_if(twins, [&](const auto &pair) { return cell.starts_with(pair.first); });
        text += twin == std::end(twins) ? cell.substr(0, 1) : twin->second;
        cell.remove_prefix(twin == std::end(twins) ? 1 : twin->first.size());
    }
    return std::string(trimmed(text));
}

std::optional<WrittenNumber> takeApart(std::string_view cell)
{
    const std::string text = withPlainMarks(cell);
    const auto isAt = [&](size_t at, std::string_view any) {
        return at < text.size() && any.find(text[at]) != std::string_view::npos;
    };
    const size_t start = isAt(0, "+-") ? 1 : 0;
    if (!isAt(start + isAt(start, ".,"), decimalDigits))
        return std::nullopt;
    size_t end = start;
    while (isAt(end, "0123456789.,") || (isAt(end, " '") && isAt(end + 1, decimalDigits)))
        ++end;
    size_t unit = end;
    if (const size_t power = end + 1 + isAt(end + 1, "+-"); isAt(end, "eE") && isAt(power, decimalDigits))
        unit = std::min(text.find_first_not_of(decimalDigits, power), text.size());
    WrittenNumber number{text.substr(0, start), text.substr(start, end - start), text.substr(end, unit - end),
                         std::string(trimmed(text.substr(unit)))};

    const std::string &digits = number.digits;
    const size_t first = digits.find_first_not_of(decimalDigits);
    const size_t last = digits.find_last_of(".,");
    if (first != last)
        number.groupMark = digits[first];
    if (last != std::string::npos && digits[last] != number.groupMark)
        number.decimalMark = digits[last];
    number.isAmbiguous = first == last && last >= 1 && last <= 3 && digits.size() == last + 4 && digits[0] != '0' &&
                         number.exponent.empty() && number.value();
    return number;
}

std::string ambiguityOf(const WrittenNumber &number)
{
    std::string whole = number.digits;
    std::erase(whole, number.decimalMark);
    return " could be " + numberText(*number.value()) + " or " + number.sign + whole + "; write " + number.sign +
           whole + ", or " + number.sign + number.digits + "0 if those are decimals";
}

} // namespace

bool startsLikeNumber(std::string_view text)
{
    return takeApart(text).has_value();
}

void TableNumbers::learnFrom(std::span<const CsvCell> cells)
{
    for (const CsvCell &cell : cells) {
        const std::optional<WrittenNumber> number = takeApart(cell.text);
        if (number && !number->isAmbiguous && number->value() && (number->unit.empty() || unitNamed(number->unit))) {
            m_decimalMarks.insert(number->decimalMark);
            m_groupMarks.insert(number->groupMark);
        }
    }
}

std::optional<bool> TableNumbers::isDecimal(char mark, bool looksGrouped) const
{
    const char other = mark == '.' ? ',' : '.';
    // 2,5 does not make 1.125 a thousand and more: people type both marks. Only 1.234,5 or 1.000.000 does.
    if (m_groupMarks.contains(mark))
        return m_decimalMarks.contains(mark) ? std::nullopt : std::optional(false);
    if (m_decimalMarks.contains(other))
        return std::nullopt;
    if (m_decimalMarks.contains(mark) || m_groupMarks.contains(other) ||
        (mark == '.' && m_expectsPoint && !looksGrouped))
        return true;
    return std::nullopt;
}

TableSeries TableNumbers::read(std::span<const CsvCell> cells, const TableUnit *unit) const
{
    const auto fail = [](const CsvCell &cell, const std::string &problem) {
        return TableSeries{.problem = inQuotes(cell.text.substr(0, 60)) + problem, .problemPlace = cell.place};
    };
    // A program that writes 500 would not write 1.000 for one.
    const bool hasWholeNumber = std::ranges::any_of(cells, [](const CsvCell &cell) {
        const std::optional<WrittenNumber> number = takeApart(cell.text);
        return number && !number->decimalMark;
    });
    unit = unit && !unit->ours.empty() ? unit : nullptr;
    TableSeries series{.unit = unit ? unit->ours : ""};
    const CsvCell *bare = nullptr;
    const CsvCell *converted = nullptr;
    for (const CsvCell &cell : cells) {
        if (cell.text.empty())
            return {.problem = "this cell is empty; each needs a number", .problemPlace = cell.place};
        std::optional<WrittenNumber> number = takeApart(cell.text);
        if (number && number->isAmbiguous) {
            const auto decimal = isDecimal(number->decimalMark, hasWholeNumber && number->digits.ends_with('0'));
            if (!decimal)
                return fail(cell, ambiguityOf(*number));
            if (!*decimal)
                std::swap(number->decimalMark, number->groupMark);
        }
        const std::optional<double> value = number ? number->value() : std::nullopt;
        if (!value || number->unit == "-")
            return fail(cell, " is not a plain number; write one such as -1234.5");

        const TableUnit *own = number->unit.empty() ? unit : unitNamed(number->unit);
        if (!own && !number->unit.empty())
            return fail(cell, " cannot be read: " + unknownUnitProblem(number->unit));
        if (own && !series.unit.empty() && own->ours != series.unit)
            return fail(cell, " stands among " + quantityOf(series.unit) + "; correct its unit or the others'");
        series.unit = own ? own->ours : series.unit;
        bare = !bare && !own && *value != 0 ? &cell : bare;
        converted = own && own->factor != 1 ? &cell : converted;
        series.numbers.push_back(own ? own->toOurs(*value) : *value);
    }
    if (bare && converted)
        return fail(*bare, " has no unit, though " + inQuotes(converted->text.substr(0, 60)) +
                               " has; give it one, or put the unit in the heading");
    return series;
}

} // namespace jibarm
