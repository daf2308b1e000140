#pragma once

#include "runtime/assets/Diagnostic.h"
#include "runtime/fields/Shape.h"
#include "runtime/support/Text.h"

#include <memory>
#include <unordered_map>

namespace jibarm {

struct ParsedJson
{
    std::shared_ptr<Json> json; ///< Null when the text does not parse.
    bool hasComments = false;
};

/// Reads UTF-8 JSON, allowing a byte order mark, comments and trailing commas. Reports repeated keys.
ParsedJson parseJson(std::string_view text, const std::string &file, Diagnostics &diagnostics);

/// Where each value stands in a text. It reads the text again, so it is made only when there is something to report.
class SourceMap
{
public:
    enum class Part { Value, Key };

    explicit SourceMap(std::string_view text);

    /// Keys match in any letter case. A pointer that leads nowhere gives its nearest ancestor.
    TextPlace placeOf(const std::string &pointer, Part part) const;

    struct Places
    {
        TextPlace key;
        TextPlace value;
    };
    using PlacesByPointer = std::unordered_map<std::string, Places>;

private:
    PlacesByPointer m_places;
};

/// The JSON pointer of a member or an item.
std::string childPointer(const std::string &pointer, std::string_view key);
std::string childPointer(const std::string &pointer, size_t index);
/// Null when the pointer leads nowhere.
const Json *valueAt(const Json &json, std::string_view pointer);

} // namespace jibarm
