#include "runtime/assets/JsonText.h"

#include "runtime/fields/Codec.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

constexpr size_t maxDepth = 100;
constexpr size_t maxMembers = 20'000;

size_t endOfString(std::string_view text, size_t quote)
{
    size_t at = quote + 1;
    while (at < text.size() && text[at] != '"' && text[at] != '\n')
        at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
}

/// The text as strict JSON, with every byte where it was.
struct StrictText
{
    explicit StrictText(std::string_view original) : text(original)
    {
        size_t comma = std::string::npos;
        char previous = '[';
        for (size_t at = 0; at < text.size();) {
            const char c = text[at];
            if (const size_t end = endOfComment(at); end > at) {
                hasComments = true;
                std::replace_if(
                    text.begin() + at, text.begin() + end, [](char b) { return b != '\n'; }, ' ');
                at = end;
                continue;
            }
            if (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
                if ((c == ']' || c == '}') && comma != std::string::npos)
                    text[comma] = ' ';
                comma = c == ',' && previous != '[' && previous != '{' ? at : std::string::npos;
                previous = c;
            }
            // The parser takes a zero byte for the end of the text, and would accept what came before it.
            if (c == '\0')
                text[at] = '\x01';
            at = c == '"' ? endOfString(text, at) : at + 1;
        }
    }

    size_t endOfComment(size_t at) const
    {
        if (text[at] != '/')
            return at;
        if (text[at + 1] == '/')
            return std::min(text.find_first_of("\r\n", at), text.size());
        const size_t close = text[at + 1] == '*' ? text.find("*/", at + 2) : std::string::npos;
        return close == std::string::npos ? at : close + 2;
    }

    std::string text;
    bool hasComments = false;
};

/// Builds the document from the parser's events. The parser tells no positions, so this steps over each token itself.
class Builder : public nlohmann::json_sax<Json>
{
public:
    Builder(std::string_view original, const std::string &file, Diagnostics &diagnostics,
            SourceMap::PlacesByPointer *places)
        : m_original(original.substr(original.starts_with("\xEF\xBB\xBF") ? 3 : 0)), m_strict(m_original),
          m_counter(m_original), m_file(file), m_diagnostics(diagnostics), m_places(places)
    {}

    ParsedJson build()
    {
        const bool parsed = Json::sax_parse(m_strict.text, this);
        return {parsed ? std::make_shared<Json>(std::move(m_root)) : nullptr, m_strict.hasComments};
    }

    bool null() override { return add(nullptr); }
    bool boolean(bool flag) override { return add(flag); }
    bool number_integer(number_integer_t number) override { return add(number); }
    bool number_unsigned(number_unsigned_t number) override { return add(number); }
    bool number_float(number_float_t number, const string_t &) override { return add(number); }
    bool string(string_t &text) override { return add(std::move(text)); }
    bool binary(binary_t &) override { return false; }
    bool start_object(size_t) override { return add(Json::object()); }
    bool start_array(size_t) override { return add(Json::array()); }
    bool end_object() override { return end_array(); }

    bool end_array() override
    {
        nextToken();
        m_open.pop_back();
        return true;
    }

    bool key(string_t &name) override
    {
        m_keyOffset = nextToken();
        m_key = name;
        if (m_open.back().json->size() >= maxMembers)
            return report(m_keyOffset, "too-large",
                          "an object may have " + std::to_string(maxMembers) + " fields at most");
        if (memberOf(*m_open.back().json, name))
            report(m_keyOffset, "repeated-field", inQuotes(name) + " is given twice; keep one", pointerOfKey());
        return true;
    }

    bool parse_error(size_t position, const std::string &, const nlohmann::detail::exception &error) override
    {
        const size_t token = std::min(m_strict.text.find_first_not_of(" \t\r\n,:", m_at), position - 1);
        const std::string_view rest = m_original.substr(std::min(token, m_original.size()));
        if (trimmed(m_strict.text).empty())
            return report(0, "syntax", "the file is empty; an asset is a JSON object");
        if (rest.starts_with("<<<<<<<") || rest.starts_with("=======") || rest.starts_with(">>>>>>>"))
            return report(token, "merge-conflict", "this is a merge conflict marker; resolve the conflict");
        if (rest.starts_with('\'') || rest.starts_with("“") || rest.starts_with("”") || rest.starts_with("‘"))
            return report(token, "syntax", "JSON needs straight double quotes (\") here");
        if (rest.starts_with("\xC2\xA0"))
            return report(token, "syntax", "this is a no-break space; JSON needs a plain one");
        return report(token, "syntax", "this is not valid JSON: " + causeOf(error.what()));
    }

private:
    struct Open
    {
        Json *json;
        std::string pointer;
    };

    static std::string causeOf(std::string message)
    {
        const size_t dash = message.find(" - ");
        message.erase(0, dash == std::string::npos ? message.find("] ") + 2 : dash + 3);
        if (const size_t echo = message.find("; last read: "); echo != std::string::npos)
            message.erase(echo);
        if (message.starts_with("invalid literal"))
            return "expected a number, quoted text, true, false or null";
        if (message.starts_with("unexpected") && (message.ends_with("'}'") || message.ends_with("']'")))
            message += " or a comma";
        return message.substr(0, 200);
    }

    size_t nextToken()
    {
        const std::string &text = m_strict.text;
        const size_t start = text.find_first_not_of(" \t\r\n,:", m_at);
        m_at = text[start] == '"'
                   ? endOfString(text, start)
                   : std::max(start + 1, std::min(text.find_first_of(" \t\r\n,:[]{}\"", start), text.size()));
        return start;
    }

    /// Where the parser stands: the last member or item of everything that is open.
    std::string pointerOfKey() const
    {
        std::string pointer;
        for (size_t i = 0; i + 1 < m_open.size(); ++i) {
            const Json &open = *m_open[i].json;
            pointer = open.is_object() ? childPointer(pointer, std::prev(open.end()).key())
                                       : childPointer(pointer, open.size() - 1);
        }
        return childPointer(pointer, m_key);
    }

    bool add(Json value)
    {
        const size_t offset = nextToken();
        Json *parent = m_open.empty() ? nullptr : m_open.back().json;
        const bool isMember = parent && parent->is_object();
        std::string pointer;
        if (m_places) {
            if (parent)
                pointer =
                    childPointer(m_open.back().pointer, isMember ? lowered(m_key) : std::to_string(parent->size()));
            const TextPlace keyPlace = m_counter.at(isMember ? m_keyOffset : offset);
            (*m_places)[pointer] = {keyPlace, m_counter.at(offset)};
        }
        Json &slot = !parent ? m_root : isMember ? (*parent)[m_key] : parent->emplace_back();
        slot = std::move(value);
        if (slot.is_structured())
            m_open.push_back({&slot, std::move(pointer)});
        return m_open.size() <= maxDepth ||
               report(offset, "too-large", "values may be nested " + std::to_string(maxDepth) + " deep at most");
    }

    bool report(size_t offset, const char *code, const std::string &message, const std::string &pointer = {})
    {
        const TextPlace place = m_counter.at(offset);
        m_diagnostics.push_back({m_file, place.line, place.column, Severity::Error, code, message, pointer});
        return false;
    }

    std::string_view m_original;
    StrictText m_strict;
    PlaceCounter m_counter;
    const std::string &m_file;
    Diagnostics &m_diagnostics;
    SourceMap::PlacesByPointer *m_places;
    Json m_root;
    std::vector<Open> m_open;
    std::string m_key;
    size_t m_keyOffset = 0;
    size_t m_at = 0;
};

} // namespace

ParsedJson parseJson(std::string_view text, const std::string &file, Diagnostics &diagnostics)
{
    return Builder(text, file, diagnostics, nullptr).build();
}

SourceMap::SourceMap(std::string_view text)
{
    Diagnostics reportedBefore;
    Builder(text, {}, reportedBefore, &m_places).build();
}

TextPlace SourceMap::placeOf(const std::string &pointer, Part part) const
{
    for (std::string key = lowered(pointer);; key.erase(key.rfind('/'))) {
        if (const auto found = m_places.find(key); found != m_places.end())
            return part == Part::Key ? found->second.key : found->second.value;
        if (key.empty())
            return {};
    }
}

std::string childPointer(const std::string &pointer, std::string_view key)
{
    std::string child = pointer + "/";
    for (const char c : key) {
        if (c == '~' || c == '/')
            child += c == '~' ? "~0" : "~1";
        else
            child += c;
    }
    return child;
}

std::string childPointer(const std::string &pointer, size_t index)
{
    return pointer + "/" + std::to_string(index);
}

const Json *valueAt(const Json &json, std::string_view pointer)
{
    const Json::json_pointer path{std::string(pointer)};
    return json.contains(path) ? &json[path] : nullptr;
}

} // namespace jibarm
