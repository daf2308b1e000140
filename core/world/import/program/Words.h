#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>

// Lists of words and numbers, as OBJ and DAE write them.

namespace jibarm {

/// Takes the first word off the text. It is empty when there is none.
inline std::string_view takeWord(std::string_view &text)
{
    const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    const auto start = std::find_if_not(text.begin(), text.end(), isSpace);
    const auto end = std::find_if(start, text.end(), isSpace);
    text = {end, text.end()};
    return {start, end};
}

template <typename Number>
std::optional<Number> numberOf(std::string_view word)
{
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    Number number{};
    const char *last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end == last)
        return error == std::errc() ? std::optional(number) : std::nullopt;
    if (*end != ',' || end + 1 == last)
        return std::nullopt;
    // Some exporters follow the system's locale. Spaces part the numbers, so a comma can only be the decimal mark.
    std::string pointed(word);
    pointed[end - word.data()] = '.';
    return numberOf<Number>(pointed);
}

} // namespace jibarm
