#include "runtime/support/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace jibarm {

namespace {

char lowerAscii(char c)
{
    return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
}

constexpr size_t longestWord = 200;

/// Insertions, deletions, replacements and swaps of neighbors, in any case.
size_t editDistance(std::string_view a, std::string_view b)
{
    if (std::max(a.size(), b.size()) > longestWord)
        return longestWord;
    const auto isSame = [&](size_t i, size_t j) { return lowerAscii(a[i - 1]) == lowerAscii(b[j - 1]); };
    std::array<std::array<std::uint8_t, longestWord + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].end(), 0);
    for (size_t i = 1; i <= a.size(); ++i) {
        auto &row = rows[i % 3];
        const auto &previous = rows[(i - 1) % 3];
        row[0] = std::uint8_t(i);
        for (size_t j = 1; j <= b.size(); ++j) {
            int best = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + !isSame(i, j)});
            if (i > 1 && j > 1 && isSame(i, j - 1) && isSame(i - 1, j))
                best = std::min(best, rows[(i - 2) % 3][j - 2] + 1);
            row[j] = std::uint8_t(best);
        }
    }
    return rows[a.size() % 3][b.size()];
}

bool isSlip(size_t distance, std::string_view word, std::string_view meant)
{
    return distance <= std::clamp<size_t>(word.size() / 3, 1, 3) && distance < std::max(word.size(), meant.size());
}

} // namespace

TextPlace PlaceCounter::at(size_t offset)
{
    for (; m_offset < std::min(offset, m_text.size()); ++m_offset) {
        const char c = m_text[m_offset];
        if (c == '\n' || (c == '\r' && !m_text.substr(m_offset + 1).starts_with('\n')))
            m_place = {m_place.line + 1, 1};
        else if ((c & 0xC0) != 0x80)
            ++m_place.column;
    }
    return m_place;
}

std::string lowered(std::string_view text)
{
    std::string result(text);
    std::transform(result.begin(), result.end(), result.begin(), lowerAscii);
    return result;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view space = " \t\r\n";
    const size_t first = text.find_first_not_of(space);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(space) - first + 1);
}

bool equalIgnoringCase(std::string_view a, std::string_view b)
{
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return lowerAscii(x) == lowerAscii(y); });
}

std::string inQuotes(std::string_view text)
{
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string listed(const std::vector<std::string> &words)
{
    std::string text;
    for (size_t i = 0; i < words.size(); ++i)
        text += (i == 0 ? "" : i + 1 == words.size() ? " or " : ", ") + words[i];
    return text;
}

std::string numberText(double number)
{
    const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
    return whole ? std::to_string(static_cast<long long>(number)) : nlohmann::json(number).dump();
}

std::optional<double> parseNumber(std::string_view text)
{
    // WebAssembly toolchains have no from_chars for doubles and strtod obeys the locale, so JSON reads the digits.
    text = trimmed(text);
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    if (text.find_first_of("0123456789.") != 0 || text == ".")
        return std::nullopt;
    while (text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9')
        text.remove_prefix(1);
    const std::string digits =
        (text.starts_with('.') ? "0" : "") + std::string(text) + (text.ends_with('.') ? "0" : "");
    const nlohmann::json number = nlohmann::json::parse(digits, nullptr, false);
    if (!number.is_number())
        return std::nullopt;
    return negative ? -number.get<double>() : number.get<double>();
}

bool looksMisspelled(std::string_view word, std::string_view meant)
{
    const auto stem = [](std::string_view name) { return name.substr(0, name.find_first_of("0123456789")); };
    return stem(word) != stem(meant) && isSlip(editDistance(word, meant), word, meant);
}

const std::string *closestWord(std::string_view word, const std::vector<std::string> &candidates)
{
    const std::string *best = nullptr;
    size_t bound = longestWord;
    for (const std::string &candidate : candidates) {
        if (const size_t distance = editDistance(word, candidate);
            distance < bound && isSlip(distance, word, candidate)) {
            best = &candidate;
            bound = distance;
        }
    }
    return best;
}

std::string suggestion(std::string_view word, const std::vector<std::string> &candidates)
{
    const std::string *best = closestWord(word, candidates);
    return best ? "; did you mean " + inQuotes(*best) + "?" : "";
}

static size_t afterCharacter(std::string_view utf8, size_t at)
{
    ++at;
    while (at < utf8.size() && (utf8[at] & 0xc0) == 0x80)
        ++at;
    return at;
}

bool matchesPattern(std::string_view pattern, std::string_view name)
{
    size_t inPattern = 0;
    size_t inName = 0;
    size_t afterStar = 0;
    size_t starEnd = 0;
    while (inName < name.size()) {
        const char wanted = inPattern < pattern.size() ? pattern[inPattern] : '\0';
        if (wanted == '*') {
            afterStar = ++inPattern;
            starEnd = inName;
        } else if (wanted != '\0' && (wanted == '?' || wanted == name[inName])) {
            inName = wanted == '?' ? afterCharacter(name, inName) : inName + 1;
            ++inPattern;
        } else if (afterStar > 0) {
            inName = starEnd = afterCharacter(name, starEnd);
            inPattern = afterStar;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', inPattern) == std::string_view::npos;
}

bool isWithinTag(std::string_view tag, std::string_view ancestor)
{
    return !ancestor.empty() && tag.starts_with(ancestor) &&
           (tag.size() == ancestor.size() || tag[ancestor.size()] == '.');
}

bool isValidTag(std::string_view tag)
{
    return !tag.empty() && !tag.starts_with('.') && !tag.ends_with('.') && tag.find("..") == std::string_view::npos &&
           tag.find_first_of(" \t\r\n,") == std::string_view::npos;
}

} // namespace jibarm
