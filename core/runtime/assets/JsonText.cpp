#include "runtime/assets/JsonText.h"

#include "runtime/fields/Codec.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

constexpr size_t maxDepth = 100;
constexpr size_t maxMembers = 20'000;
constexpr size_t maxItems = 1'000'000;
constexpr size_t maxValues = 5'000'000;
constexpr size_t maxKeyBytes = 1000;
constexpr size_t maxRepeats = 1000;
constexpr size_t unindexedMembers = 16;

size_t endOfString(std::string_view text, size_t quote)
{
    size_t at = quote + 1;
    while (at < text.size() && text[at] != '"' && text[at] != '\n')
        at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
}

/// `at` itself when no comment begins there.
size_t endOfComment(std::string_view text, size_t at)
{
    if (at + 1 >= text.size() || text[at] != '/')
        return at;
    if (text[at + 1] == '/')
        return std::min(text.find_first_of("\r\n", at), text.size());
    const size_t close = text[at + 1] == '*' ? text.find("*/", at + 2) : std::string::npos;
    return close == std::string::npos ? at : close + 2;
}

/// A comment that is never closed ends the search, which would otherwise pass over the rest again and again.
bool opensComment(std::string_view text, size_t at)
{
    return text[at] == '/' && text.substr(at).starts_with("/*");
}

size_t firstConflictMarker(std::string_view text)
{
    if (text.starts_with("<<<<<<<"))
        return 0;
    const size_t lineEnd = text.find("\n<<<<<<<");
    return lineEnd == std::string::npos ? lineEnd : lineEnd + 1;
}

bool isDigitAt(std::string_view text, size_t at)
{
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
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
            if (const size_t end = endOfComment(original, at); end > at) {
                std::replace_if(
                    text.begin() + at, text.begin() + end, [](char b) { return b != '\n'; }, ' ');
                at = end;
                continue;
            }
            if (opensComment(original, at))
                return;
            if (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
                if ((c == ']' || c == '}') && comma != std::string::npos)
                    text[comma] = ' ';
                comma = c == ',' && previous != '[' && previous != '{' ? at : std::string::npos;
                previous = c;
                if (c == ',' && ++commas > maxValues) {
                    excessAt = at;
                    return;
                }
            }
            // The parser takes a zero byte for the end of the text, and would accept what came before it.
            if (c == '\0')
                text[at] = '\x01';
            at = c == '"' ? endOfString(text, at) : at + 1;
        }
    }

    std::string text;
    size_t commas = 0;
    /// Each comma follows a value, so most texts with too many are known without building any.
    std::optional<size_t> excessAt;
};

/// Builds the document from the parser's events. The parser tells no positions, so this steps over each token itself.
class Builder : public nlohmann::json_sax<Json>
{
public:
    Builder(std::string_view original, const std::string &file, Diagnostics &diagnostics, SourceNode *nodes)
        : m_skipped(original.starts_with("\xEF\xBB\xBF") ? 3 : 0), m_original(original.substr(m_skipped)),
          m_strict(m_original), m_counter(m_original), m_file(file), m_diagnostics(diagnostics), m_nodes(nodes)
    {}

    ParsedJson build()
    {
        const bool parsed = m_strict.excessAt ? refuseValues(*m_strict.excessAt) : Json::sax_parse(m_strict.text, this);
        auto root = std::make_shared<Json>(std::move(m_root));
        return parsed ? ParsedJson{.json = std::move(root)} : ParsedJson{.partial = std::move(root)};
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
        settleRepeat();
        if (SourceNode *node = m_open.back().node)
            node->end = m_skipped + m_at;
        m_open.pop_back();
        return true;
    }

    bool key(string_t &name) override
    {
        m_keyOffset = nextToken();
        m_keyEnd = m_at;
        settleRepeat();
        Open &open = m_open.back();
        open.key = name;
        if (open.json->size() >= maxMembers)
            return refuse(m_keyOffset, "an object may have ", maxMembers, " fields");
        if (name.size() > maxKeyBytes)
            return refuse(m_keyOffset, "a field's name may be ", maxKeyBytes, " bytes long");
        const size_t known = open.json->size();
        open.member = &memberNamed(open, name);
        if (open.json->size() == known) {
            if (++m_repeats > maxRepeats)
                return refuse(m_keyOffset, "a file may repeat ", maxRepeats, " fields");
            report(m_keyOffset, "repeated-field", inQuotes(name) + " is given twice; keep one", pointerOfKey());
            open.repeat = {std::move(*open.member), m_diagnostics.size() - 1};
        }
        return true;
    }

    bool parse_error(size_t position, const std::string &, const nlohmann::detail::exception &error) override
    {
        const size_t token = std::min(m_strict.text.find_first_not_of(" \t\r\n,:", m_at), position - 1);
        const std::string_view rest = m_original.substr(std::min(token, m_original.size()));
        const std::string cause = causeOf(error.what());
        if (trimmed(m_strict.text).empty())
            return report(0, "syntax", "the file is empty; an asset is a JSON object");
        const bool isMarker = rest.starts_with("<<<<<<<") || rest.starts_with("=======") ||
                              rest.starts_with(">>>>>>>") || rest.starts_with("|||||||");
        if (const size_t marker = isMarker ? token : firstConflictMarker(m_original); marker != std::string::npos)
            return report(marker, "merge-conflict", "this is a merge conflict marker; resolve the conflict");
        for (const std::string_view mark : {"，", "：", "｛", "｝", "［", "］", "、", "　"}) {
            if (rest.starts_with(mark))
                return report(token, "syntax", "this is a full-width mark; type the plain one that JSON needs");
        }
        if (rest.starts_with('\'') || rest.starts_with("“") || rest.starts_with("”") || rest.starts_with("‘"))
            return report(token, "syntax", "JSON needs straight double quotes (\") here");
        if (rest.starts_with("\xC2\xA0"))
            return report(token, "syntax", "this is a no-break space; JSON needs a plain one");
        if (rest.starts_with("/*"))
            return report(token, "syntax", "this comment is never closed; end it with */");
        if (rest.starts_with("NaN") || rest.starts_with("Infinity") || rest.starts_with("-Infinity"))
            return report(token, "syntax", "NaN and Infinity are not numbers in JSON; write a finite one");
        if (token >= 2 && isDigitAt(m_original, token) && m_original[token - 1] == ',' &&
            isDigitAt(m_original, token - 2))
            return report(token - 1, "syntax", "a number cannot hold a comma; write a decimal point, as in 0.5");
        if (cause.find("backslash") != std::string::npos || cause.find("must be followed by 4") != std::string::npos)
            return report(token, "syntax", R"(a backslash in text starts an escape; in a path, write / or \\)");
        return report(token, "syntax", "this is not valid JSON: " + cause);
    }

private:
    struct Open
    {
        Json *json;
        SourceNode *node;
        std::string key; ///< Of the member being read.
        /// If that member is a repeat, the earlier value and the place of the report.
        std::optional<std::pair<Json, size_t>> repeat;
        Json *member = nullptr;
        std::unordered_map<std::string, size_t> indices; ///< Of the members beyond the first few.
    };

    /// Finds or adds it. The object's own way searches every member, and copies them all whole when it grows.
    static Json &memberNamed(Open &open, const std::string &name)
    {
        constexpr size_t few = 16;
        auto &members = static_cast<Json::object_t::Container &>(open.json->get_ref<Json::object_t &>());
        for (size_t i = 0; i < std::min(few, members.size()); ++i) {
            if (members[i].first == name)
                return members[i].second;
        }
        if (members.size() >= few) {
            if (const auto [entry, isNew] = open.indices.try_emplace(name, members.size()); !isNew)
                return members[entry->second].second;
        }
        if (members.size() == members.capacity()) {
            Json::object_t::Container larger;
            larger.reserve(std::max<size_t>(2, 2 * members.size()));
            for (auto &[key, member] : members)
                larger.emplace_back(key, std::move(member));
            members.swap(larger);
        }
        return members.emplace_back(name, nullptr).second;
    }

    /// A repeat can be mended when both say the same, which is known only once the second has been read.
    void settleRepeat()
    {
        Open &open = m_open.back();
        if (open.repeat && open.repeat->first == *open.member) {
            Diagnostic &problem = m_diagnostics[open.repeat->second];
            problem.mend = Mend{Mend::Kind::RemoveRepeat, problem.pointer, {}, "Keep one", true};
        }
        open.repeat.reset();
    }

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
        for (const Open &open : m_open)
            pointer =
                open.json->is_object() ? childPointer(pointer, open.key) : childPointer(pointer, open.json->size() - 1);
        return pointer;
    }

    SourceNode *addNode(size_t offset, bool isMember, bool isObject)
    {
        SourceNode &node = m_open.empty() ? *m_nodes : m_open.back().node->children.emplace_back();
        if (isMember && m_open.back().node->children.size() > unindexedMembers)
            m_open.back().node->lastWithKey[m_open.back().key] = m_open.back().node->children.size() - 1;
        const size_t keyOffset = isMember ? m_keyOffset : offset;
        node = {.key = isMember ? m_open.back().key : std::string(),
                .keyPlace = m_counter.at(keyOffset),
                .place = m_counter.at(offset),
                .keyBegin = m_skipped + keyOffset,
                .keyEnd = m_skipped + (isMember ? m_keyEnd : offset),
                .begin = m_skipped + offset,
                .end = m_skipped + m_at,
                .isObject = isObject};
        return &node;
    }

    bool add(Json value)
    {
        const size_t offset = nextToken();
        Json *parent = m_open.empty() ? nullptr : m_open.back().json;
        const bool isMember = parent && parent->is_object();
        if (parent && parent->size() >= maxItems)
            return refuse(offset, "a list may have ", maxItems, " items");
        if (++m_values > maxValues)
            return refuseValues(offset);
        SourceNode *node = m_nodes ? addNode(offset, isMember, value.is_object()) : nullptr;
        Json &slot = !parent ? m_root : isMember ? *m_open.back().member : parent->emplace_back();
        slot = std::move(value);
        if (slot.is_structured())
            m_open.push_back({&slot, node});
        return m_open.size() <= maxDepth || refuse(offset, "values may be nested ", maxDepth, " deep");
    }

    bool refuseValues(size_t offset) { return refuse(offset, "a file may have ", maxValues, " values"); }

    bool refuse(size_t offset, const char *what, size_t limit, const char *unit)
    {
        return report(offset, "too-large", what + std::to_string(limit) + unit + " at most");
    }

    bool report(size_t offset, const char *code, const std::string &message, const std::string &pointer = {})
    {
        // The counter only goes forward, and a fault of syntax may lie before a repeat that was reported.
        const TextPlace place = pointer.empty() ? PlaceCounter(m_original).at(offset) : m_counter.at(offset);
        m_diagnostics.push_back({m_file, place.line, place.column, Severity::Error, code, message, pointer});
        return false;
    }

    size_t m_skipped;
    std::string_view m_original;
    StrictText m_strict;
    PlaceCounter m_counter;
    const std::string &m_file;
    Diagnostics &m_diagnostics;
    SourceNode *m_nodes;
    Json m_root;
    std::vector<Open> m_open;
    size_t m_keyOffset = 0;
    size_t m_keyEnd = 0;
    size_t m_at = 0;
    size_t m_values = 0;
    size_t m_repeats = 0;
};

} // namespace

ParsedJson parseJson(std::string_view text, const std::string &file, Diagnostics &diagnostics)
{
    return Builder(text, file, diagnostics, nullptr).build();
}

std::vector<std::string_view> commentsIn(std::string_view text)
{
    std::vector<std::string_view> comments;
    for (size_t at = 0; at < text.size();) {
        const size_t end = endOfComment(text, at);
        if (end > at)
            comments.push_back(text.substr(at, end - at));
        else if (opensComment(text, at))
            break;
        at = end > at ? end : text[at] == '"' ? endOfString(text, at) : at + 1;
    }
    return comments;
}

size_t skipBlanks(std::string_view text, size_t at)
{
    for (;;) {
        at = std::min(text.find_first_not_of(" \t\r\n", at), text.size());
        const size_t end = endOfComment(text, at);
        if (end == at)
            return at;
        at = end;
    }
}

const SourceNode *SourceNode::child(const std::string &step) const
{
    if (!isObject) {
        const double index = parseNumber(step).value_or(-1);
        return index >= 0 && index < double(children.size()) ? &children[size_t(index)] : nullptr;
    }
    if (const auto exact = lastWithKey.find(step); exact != lastWithKey.end())
        return &children[exact->second];
    for (size_t i = std::min(children.size(), unindexedMembers); i-- > 0;) {
        if (children[i].key == step)
            return &children[i];
    }
    const auto alike = std::find_if(children.begin(), children.end(),
                                    [&](const SourceNode &node) { return equalIgnoringCase(trimmed(node.key), step); });
    return alike == children.end() ? nullptr : &*alike;
}

SourceMap::SourceMap(std::string_view text)
{
    Diagnostics reportedBefore;
    Builder(text, {}, reportedBefore, &m_root).build();
}

TextPlace SourceMap::placeOf(const std::string &pointer, Part part) const
{
    const SourceNode *node = &m_root;
    for (const std::string &step : pointerSteps(pointer)) {
        const SourceNode *child = node->child(step);
        if (!child)
            break;
        node = child;
    }
    return part == Part::Key ? node->keyPlace : node->place;
}

const SourceNode *SourceMap::find(const std::string &pointer) const
{
    const SourceNode *node = &m_root;
    for (const std::string &step : pointerSteps(pointer))
        node = node ? node->child(step) : nullptr;
    return node;
}

std::vector<std::string> pointerSteps(std::string_view pointer)
{
    std::vector<std::string> steps;
    for (size_t at = 0; at < pointer.size(); ++at) {
        if (pointer[at] == '/' || steps.empty())
            steps.emplace_back();
        else if (pointer[at] == '~' && at + 1 < pointer.size())
            steps.back() += pointer[++at] == '0' ? '~' : '/';
        else
            steps.back() += pointer[at];
    }
    return steps;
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
