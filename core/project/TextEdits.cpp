#include "project/TextEdits.h"

#include "runtime/assets/JsonText.h"

#include <nlohmann/json.hpp>

#include <map>

namespace jibarm {

namespace {

struct Splice
{
    size_t begin = 0;
    size_t end = 0;
    std::string text;
};

using Splices = std::vector<Splice>;

/// The order in which every asset begins.
size_t headerRank(std::string_view key)
{
    constexpr std::array<std::string_view, 3> header{"$schema", "kind", "version"};
    return std::ranges::find(header, lowered(key)) - header.begin();
}

class Splicer
{
public:
    explicit Splicer(const std::string &text) : m_text(text), m_map(text) {}

    /// None when the text has nothing for the mend to change.
    Splices splicesFor(const Mend &mend) const
    {
        const SourceNode *parent = m_map.find(mend.pointer.substr(0, mend.pointer.rfind('/')));
        if (!parent || mend.pointer.empty())
            return {};
        const std::string key = pointerSteps(mend.pointer).back();
        const SourceNode *node = parent->child(key);
        if (!node)
            return mend.kind == Mend::Kind::Set && parent->isObject ? insertion(*parent, key, mend.text) : Splices();
        switch (mend.kind) {
        case Mend::Kind::Set:
            return {{node->begin, node->end, mend.text}};
        case Mend::Kind::RenameKey:
            return {{node->keyBegin, node->keyEnd, inQuotes(mend.text)}};
        case Mend::Kind::Remove:
            return removal(*parent, *node);
        case Mend::Kind::RemoveRepeat:
            break;
        }
        const SourceNode *earlier = nullptr;
        for (const SourceNode &each : parent->children) {
            if (each.key == key && earlier && valueOf(*earlier) == valueOf(each))
                return removal(*parent, each);
            earlier = each.key == key ? &each : earlier;
        }
        return {};
    }

private:
    Json valueOf(const SourceNode &node) const
    {
        Diagnostics ignored;
        const ParsedJson parsed = parseJson(m_text.substr(node.begin, node.end - node.begin), {}, ignored);
        return parsed.json ? *parsed.json : Json();
    }

    size_t spacesBefore(size_t at) const { return m_text.find_last_not_of(" \t", at - 1) + 1; }
    size_t spacesAfter(size_t at) const { return std::min(m_text.find_first_not_of(" \t", at), m_text.size()); }

    /// The line break and indentation before the member, or a space if it shares its line.
    std::string separatorOf(const SourceNode &member) const
    {
        const size_t indent = spacesBefore(member.keyBegin);
        if (m_text[indent - 1] != '\n')
            return " ";
        const size_t begin = indent - (m_text[indent - 2] == '\r' ? 2 : 1);
        return m_text.substr(begin, member.keyBegin - begin);
    }

    Splices insertion(const SourceNode &object, const std::string &key, const std::string &value) const
    {
        const std::string member = inQuotes(key) + ": " + value;
        if (object.children.empty())
            return {{object.begin + 1, object.begin + 1, member}};
        for (const SourceNode &next : object.children) {
            if (headerRank(next.key) >= headerRank(key))
                return {{next.keyBegin, next.keyBegin, member + "," + separatorOf(next)}};
        }
        const SourceNode &last = object.children.back();
        return {{last.end, last.end, "," + separatorOf(last) + member}};
    }

    Splices removal(const SourceNode &parent, const SourceNode &node) const
    {
        Splices splices;
        Splice gone{node.keyBegin, node.end};
        const size_t comma = skipBlanks(m_text, node.end);
        const bool hasComma = m_text[comma] == ',';
        if (hasComma && comma == spacesAfter(node.end)) {
            gone.end = comma + 1;
        } else if (hasComma || &node != parent.children.data()) {
            const size_t other = hasComma ? comma : skipBlanks(m_text, (&node - 1)->end);
            splices.push_back({other, other + 1});
        }

        const size_t before = spacesBefore(gone.begin);
        const size_t after = spacesAfter(gone.end);
        const bool endsLine = m_text[after] == '\r' || m_text[after] == '\n';
        if (endsLine && m_text[before - 1] == '\n')
            gone = {before, after + (m_text.compare(after, 2, "\r\n") == 0 ? 2 : 1)};
        else if (m_text[before - 1] == '\n' || (hasComma && !endsLine))
            gone.end = after;
        else
            gone.begin = before;
        splices.push_back(gone);
        return splices;
    }

    const std::string &m_text;
    SourceMap m_map;
};

} // namespace

MendedText withMends(const std::string &text, std::span<const Mend> mends)
{
    if (Diagnostics ignored; !parseJson(text, {}, ignored).json)
        return {text};
    const Splicer splicer(text);
    std::map<size_t, Splice> chosen;
    const auto touchesChosen = [&](const Splice &splice) {
        const auto next = chosen.upper_bound(splice.end);
        return next != chosen.begin() && std::prev(next)->second.end >= splice.begin;
    };
    const auto dropsComment = [&](const Splice &splice) {
        return !commentsIn(std::string_view(text).substr(splice.begin, splice.end - splice.begin)).empty();
    };

    MendedText result;
    for (size_t i = 0; i < mends.size(); ++i) {
        const Splices splices = splicer.splicesFor(mends[i]);
        if (splices.empty() || std::ranges::any_of(splices, touchesChosen) ||
            (mends[i].isSafe && std::ranges::any_of(splices, dropsComment)))
            continue;
        for (const Splice &splice : splices)
            chosen[splice.begin] = splice;
        result.applied.push_back(i);
    }
    size_t copied = 0;
    for (const auto &[begin, splice] : chosen) {
        result.text.append(text, copied, begin - copied).append(splice.text);
        copied = splice.end;
    }
    result.text.append(text, copied);
    return result;
}

} // namespace jibarm
