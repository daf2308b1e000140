#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jibarm {

struct TextPlace
{
    int line = 1;
    int column = 1; ///< In characters.
};

/// Turns byte offsets into a UTF-8 text, asked for in rising order, into lines and columns.
class PlaceCounter
{
public:
    explicit PlaceCounter(std::string_view text) : m_text(text) {}

    TextPlace at(size_t offset);

private:
    std::string_view m_text;
    size_t m_offset = 0;
    TextPlace m_place;
};

std::string lowered(std::string_view text);
std::string_view trimmed(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);
std::string inQuotes(std::string_view text);
/// "a, b or c"
std::string listed(const std::vector<std::string> &words);

/// The shortest text that reads back as the same number, in any locale.
std::string numberText(double number);
/// The whole text as one finite number with a decimal point, in any locale.
std::optional<double> parseNumber(std::string_view text);

/// Names that differ only from a number on, such as door1 and door2, do not. It allocates nothing.
bool looksMisspelled(std::string_view word, std::string_view meant);
/// The candidate that `word` is most likely a slip for, or null.
const std::string *closestWord(std::string_view word, const std::vector<std::string> &candidates);
/// `; did you mean "x"?`, or nothing.
std::string suggestion(std::string_view word, const std::vector<std::string> &candidates);

/// In the pattern, * is any text and ? any one character.
bool matchesPattern(std::string_view pattern, std::string_view name);

/// Tags are dotted names: "Camera.Aim" is within "Camera", and within itself.
bool isWithinTag(std::string_view tag, std::string_view ancestor);
bool isValidTag(std::string_view tag);

} // namespace jibarm
