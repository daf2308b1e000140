#include "project/JsonRewrite.h"

#include "project/JsonFormat.h"
#include "project/JsonOrigins.h"
#include "runtime/fields/Codec.h"

#include <map>

namespace jibarm {

namespace {

class Rewriter
{
public:
    explicit Rewriter(std::string_view text) : m_text(text), m_map(text)
    {
        const SourceNode &root = *m_map.find("");
        if (!root.children.empty() && !indentAt(root.children[0].keyBegin).empty())
            m_step = indentAt(root.children[0].keyBegin);
        if (const size_t end = text.find_first_of("\r\n"); end != std::string::npos && text[end] == '\r')
            m_newline = text.substr(end).starts_with("\r\n") ? "\r\n" : "\r";
    }

    std::string rewritten(const Json &before, const Json &after) const
    {
        const SourceNode &root = *m_map.find("");
        return slice(0, root.begin) + value(root, before, after) + slice(root.end, m_text.size());
    }

private:
    /// A member or an item with the blanks and comments that are its own: all since the line of the one before it,
    /// and the rest of its own line.
    struct Part
    {
        std::string lead;
        std::string body; ///< With all that stands before its comma.
        std::string trail;
    };

    /// The inside of an object or a list.
    struct Parts
    {
        std::string opening; ///< A comment on the bracket's line.
        std::vector<Part> parts;
        std::string closing;
        bool endsWithComma = false;
    };

    static bool hasLineEnd(std::string_view text) { return text.find_first_of("\r\n") != std::string::npos; }

    std::string slice(size_t begin, size_t end) const { return std::string(m_text.substr(begin, end - begin)); }

    std::string indentAt(size_t at) const
    {
        const size_t line = m_text.find_last_of("\r\n", at) + 1;
        return slice(line, m_text.find_first_not_of(" \t", line));
    }

    /// Past the comments from `at` on, if they end their line.
    size_t endOfTrail(size_t at) const
    {
        const size_t blanks = skipBlanks(m_text, at);
        size_t end = at;
        for (const std::string_view comment : commentsIn(m_text.substr(at, blanks - at))) {
            const size_t begin = comment.data() - m_text.data();
            if (hasLineEnd(m_text.substr(end, begin - end)))
                break;
            end = begin + comment.size();
        }
        return hasLineEnd(m_text.substr(end, blanks - end)) ? end : at;
    }

    Parts partsOf(const SourceNode &node) const
    {
        Parts inside;
        size_t at = endOfTrail(node.begin + 1);
        inside.opening = slice(node.begin + 1, at);
        for (const SourceNode &child : node.children) {
            const size_t next = skipBlanks(m_text, child.end);
            inside.endsWithComma = m_text[next] == ',';
            const size_t trail = inside.endsWithComma ? next + 1 : child.end;
            inside.parts.push_back({slice(at, child.keyBegin),
                                    slice(child.keyBegin, inside.endsWithComma ? next : child.end),
                                    slice(trail, endOfTrail(trail))});
            at = trail + inside.parts.back().trail.size();
        }
        inside.closing = slice(at, node.end - 1);
        return inside;
    }

    std::string fresh(const Json &json, const std::string &indent, size_t column) const
    {
        return formatJsonValue(json, {indent, m_step, m_newline}, column);
    }

    /// The comments in a text that goes, each on a line of its own.
    std::string rescued(std::string_view text, const std::string &indent) const
    {
        std::string lines;
        for (const std::string_view comment : commentsIn(text))
            lines.append(m_newline).append(indent).append(comment);
        return lines;
    }

    std::string value(const SourceNode &node, const Json &before, const Json &after) const
    {
        const std::string_view old = m_text.substr(node.begin, node.end - node.begin);
        if (before == after)
            return std::string(old);
        const bool isSameForm = before.is_structured() && before.type() == after.type();
        if (isSameForm && (!(before.empty() || after.empty()) || !commentsIn(old).empty()))
            return container(node, before, after);
        const std::string indent = indentAt(node.begin);
        const std::string comments = rescued(old, indent);
        return (comments.empty() ? "" : comments + m_newline + indent) + fresh(after, indent, node.place.column);
    }

    /// The children that each of the JSON's members was read from. A key that is given twice has two, and the last
    /// counts.
    static std::vector<std::vector<size_t>> sourcesOf(const SourceNode &node)
    {
        std::vector<std::vector<size_t>> sources;
        std::map<std::string_view, size_t> known;
        for (size_t i = 0; i < node.children.size(); ++i) {
            const size_t member = node.isObject ? known.emplace(node.children[i].key, known.size()).first->second : i;
            sources.resize(std::max(sources.size(), member + 1));
            sources[member].push_back(i);
        }
        return sources;
    }

    std::string container(const SourceNode &node, const Json &before, const Json &after) const
    {
        const std::vector<size_t> origins = originsOf(before, after);
        bool keepsPlaces = origins.size() == before.size() && node.children.size() == before.size();
        for (size_t i = 0; keepsPlaces && i < origins.size(); ++i)
            keepsPlaces = origins[i] == i && (after.is_array() || keyAt(after, i) == keyAt(before, i));
        if (!keepsPlaces)
            return rearranged(node, before, after, origins);
        std::string text;
        size_t copied = node.begin;
        for (size_t i = 0; i < origins.size(); ++i) {
            const SourceNode &child = node.children[i];
            text.append(m_text, copied, child.begin - copied)
                .append(value(child, childAt(before, i), childAt(after, i)));
            copied = child.end;
        }
        return text.append(m_text, copied, node.end - copied);
    }

    std::string rearranged(const SourceNode &node, const Json &before, const Json &after,
                           const std::vector<size_t> &origins) const
    {
        const Parts old = partsOf(node);
        const std::vector<std::vector<size_t>> sources = sourcesOf(node);
        const std::string outer = indentAt(node.begin);
        const auto startsLine = [&](const SourceNode &child) { return child.keyPlace.line > node.place.line; };
        const auto firstBelow = std::ranges::find_if(node.children, startsLine);
        const std::string inner = firstBelow == node.children.end() ? outer + m_step : indentAt(firstBelow->keyBegin);
        const std::string newLine = m_newline + inner;
        const bool hasLines = old.parts.empty() || std::ranges::any_of(old.parts, hasLineEnd, &Part::lead);

        // The comments of what goes stay where it stood: before the next part that stays.
        std::vector<bool> stays(old.parts.size());
        for (const size_t origin : origins) {
            for (size_t i = 0; origin != noOrigin && i < sources[origin].size(); ++i)
                stays[sources[origin][i]] = true;
        }
        Parts now{old.opening, {}, old.closing, old.endsWithComma};
        std::vector<std::string> leads;
        std::string orphans;
        for (size_t i = 0; i < old.parts.size(); ++i) {
            const Part &part = old.parts[i];
            leads.push_back(stays[i] ? withComments(std::exchange(orphans, {}), part.lead, newLine) : "");
            if (!stays[i])
                orphans += rescued(part.lead + part.body + "\n" + part.trail, inner);
        }
        now.closing = withComments(orphans, old.closing, m_newline + outer);

        const auto add = [&](std::string lead, bool wasFirst, const std::string &body, const std::string &trail) {
            // Within a line, the first part is set off from a bracket and the others from a comma.
            if (trimmed(lead).empty() && wasFirst != now.parts.empty() && !old.parts.empty()) {
                const std::string &model = old.parts[0].lead;
                if (now.parts.empty() && trimmed(model).empty())
                    lead = model;
                else if (!now.parts.empty() && !hasLineEnd(lead))
                    lead = hasLines ? newLine : " ";
            }
            now.parts.push_back({lead, body, trail});
        };
        for (size_t i = 0; i < origins.size(); ++i) {
            const std::string key = after.is_object() ? inQuotes(keyAt(after, i)) : "";
            if (origins[i] == noOrigin) {
                const std::string start = key.empty() ? "" : key + ": ";
                add(hasLines ? newLine : " ", false,
                    start + fresh(childAt(after, i), inner, inner.size() + start.size()), "");
                continue;
            }
            const bool isRenamed = after.is_object() && keyAt(after, i) != keyAt(before, origins[i]);
            for (const size_t index : sources[origins[i]]) {
                const SourceNode &child = node.children[index];
                const Json &was = childAt(before, origins[i]);
                add(leads[index], index == 0,
                    (isRenamed ? key : slice(child.keyBegin, child.keyEnd)) + slice(child.keyEnd, child.begin) +
                        value(child, was, index == sources[origins[i]].back() ? childAt(after, i) : was) +
                        old.parts[index].body.substr(child.end - child.keyBegin),
                    old.parts[index].trail);
            }
        }

        std::string text = joined(now, node.isObject, newLine, m_newline + outer);
        const bool outgrowsLine = node.place.column + text.size() > jsonLineWidth || hasLineEnd(text);
        if (!hasLines && after.size() > before.size() && outgrowsLine && commentsIn(text).empty()) {
            for (Part &part : now.parts)
                part.lead = newLine;
            now.closing = m_newline + outer;
            text = joined(now, node.isObject, newLine, now.closing);
        }
        return text;
    }

    /// `comments` and then `blanks`, with a line end between them if a comment would otherwise swallow what follows.
    static std::string withComments(const std::string &comments, const std::string &blanks, const std::string &newLine)
    {
        const std::vector<std::string_view> each = commentsIn(comments);
        if (each.empty() || !each.back().starts_with("//"))
            return comments + blanks;
        const std::string rest = blanks.substr(std::min(blanks.find_first_not_of(" \t"), blanks.size()));
        return comments + (hasLineEnd(rest.substr(0, 1)) ? "" : newLine) + rest;
    }

    static std::string joined(const Parts &inside, bool isObject, const std::string &newLine,
                              const std::string &closingLine)
    {
        std::string text = isObject ? "{" : "[";
        const std::string *trail = &inside.opening;
        for (const Part &part : inside.parts) {
            const bool hasComma = inside.endsWithComma || &part != &inside.parts.back();
            text.append(withComments(*trail, part.lead, newLine)).append(part.body).append(hasComma ? "," : "");
            trail = &part.trail;
        }
        return text + withComments(*trail, inside.closing, closingLine) + (isObject ? "}" : "]");
    }

    std::string_view m_text;
    SourceMap m_map;
    std::string m_step = "  ";
    std::string m_newline = "\n";
};

} // namespace

std::string rewrittenJson(const std::string &text, const Json &before, const Json &after)
{
    return Rewriter(text).rewritten(before, after);
}

Asset withJson(Asset asset, Json json)
{
    static_assert(formatVersion == 1,
                  "A migrated asset's JSON does not mirror its text. Rewrite from the parsed text.");
    asset.id = asset.kind == AssetKind::Project ? "" : textMember(json, "id");
    asset.text = std::make_shared<const std::string>(asset.text ? rewrittenJson(*asset.text, *asset.json, json)
                                                                : formatJson(json));
    asset.json = std::make_shared<const Json>(std::move(json));
    if (asset.textFaults > 0) {
        Diagnostics faults;
        parseJson(*asset.text, asset.file, faults);
        asset.textFaults = int(faults.size());
    }
    return asset;
}

} // namespace jibarm
