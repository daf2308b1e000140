#include "project/JsonFormat.h"

#include "runtime/support/Text.h"

#include <nlohmann/json.hpp>

namespace jibarm {

namespace {

constexpr size_t lineWidth = 120;

std::string keyOf(const Json &parent, const Json::const_iterator &item)
{
    return parent.is_object() ? inQuotes(item.key()) + ": " : "";
}

/// False as soon as the text grows past `limit`.
bool appendInline(std::string &text, const Json &json, size_t limit)
{
    if (!json.is_structured() || json.empty()) {
        text += json.dump(-1, ' ', false, Json::error_handler_t::replace);
        return text.size() <= limit;
    }
    text += json.is_object() ? "{ " : "[";
    for (auto item = json.begin(); item != json.end(); ++item) {
        text += (item == json.begin() ? "" : ", ") + keyOf(json, item);
        if (!appendInline(text, *item, limit))
            return false;
    }
    text += json.is_object() ? " }" : "]";
    return text.size() <= limit;
}

void append(std::string &text, const Json &json, const std::string &indent)
{
    const size_t start = text.size();
    const size_t lineStart = text.rfind('\n') + 1;
    const bool fits = appendInline(text, json, lineStart + lineWidth - 1);
    if ((fits && !indent.empty()) || !json.is_structured() || json.empty())
        return;
    text.resize(start);
    const std::string inner = indent + "  ";
    text += json.is_object() ? '{' : '[';
    for (auto item = json.begin(); item != json.end(); ++item) {
        text += item == json.begin() ? "\n" : ",\n";
        text += inner + keyOf(json, item);
        append(text, *item, inner);
    }
    text += "\n" + indent + (json.is_object() ? '}' : ']');
}

} // namespace

std::string formatJson(const Json &json)
{
    std::string text;
    append(text, json, {});
    return text + "\n";
}

} // namespace jibarm
