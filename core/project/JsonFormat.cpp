#include "project/JsonFormat.h"

#include "runtime/support/Text.h"

#include <nlohmann/json.hpp>

namespace jibarm {

namespace {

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

void append(std::string &text, const Json &json, const JsonLayout &layout, size_t column)
{
    const size_t start = text.size();
    const bool fits = appendInline(text, json, start + jsonLineWidth - std::min(column + 1, jsonLineWidth));
    if (fits || !json.is_structured() || json.empty())
        return;
    text.resize(start);
    const JsonLayout inner{layout.indent + layout.step, layout.step, layout.newline};
    text += json.is_object() ? '{' : '[';
    for (auto item = json.begin(); item != json.end(); ++item) {
        const std::string lead = inner.indent + keyOf(json, item);
        text.append(item == json.begin() ? "" : ",").append(layout.newline).append(lead);
        append(text, *item, inner, lead.size());
    }
    text += layout.newline + layout.indent + (json.is_object() ? '}' : ']');
}

} // namespace

std::string formatJson(const Json &json)
{
    // With no room on the line, each of a file's fields gets its own.
    return formatJsonValue(json, {}, jsonLineWidth) + "\n";
}

std::string formatJsonValue(const Json &json, const JsonLayout &layout, size_t column)
{
    std::string text;
    append(text, json, layout, column);
    return text;
}

} // namespace jibarm
