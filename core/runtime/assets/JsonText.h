#pragma once

#include "runtime/assets/Diagnostic.h"
#include "runtime/fields/Shape.h"
#include "runtime/support/Text.h"

#include <map>
#include <memory>
#include <unordered_map>

namespace jibarm {

struct ParsedJson
{
    std::shared_ptr<Json> json;    ///< Null when the text does not parse.
    std::shared_ptr<Json> partial; ///< Then, what was read before the fault.
};

/// Reads UTF-8 JSON, allowing a byte order mark, comments and trailing commas. Reports repeated keys.
ParsedJson parseJson(std::string_view text, const std::string &file, Diagnostics &diagnostics);

/// Each comment, with its slashes and stars.
std::vector<std::string_view> commentsIn(std::string_view text);
/// The first offset from `at` that is neither white space nor in a comment.
size_t skipBlanks(std::string_view text, size_t at);

/// A value in a text. Offsets are in bytes; what is not a member has an empty key at the value's beginning.
struct SourceNode
{
    std::string key;
    TextPlace keyPlace;
    TextPlace place;
    size_t keyBegin = 0;
    size_t keyEnd = 0;
    size_t begin = 0;
    size_t end = 0;
    bool isObject = false;
    std::vector<SourceNode> children;          ///< Repeated keys too.
    std::map<std::string, size_t> lastWithKey; ///< Of the members beyond the first few.

    /// The last member with exactly this key, or else the first that the reader would take for it; or an item.
    const SourceNode *child(const std::string &step) const;
};

/// Where each value stands in a text. It reads the text again, so it is made only when there is something to report.
class SourceMap
{
public:
    enum class Part { Value, Key };

    explicit SourceMap(std::string_view text);

    /// Keys match in any letter case. A pointer that leads nowhere gives its nearest ancestor.
    TextPlace placeOf(const std::string &pointer, Part part) const;
    /// Null when the pointer leads nowhere.
    const SourceNode *find(const std::string &pointer) const;

private:
    SourceNode m_root;
};

/// The keys and indices that a JSON pointer is made of.
std::vector<std::string> pointerSteps(std::string_view pointer);
/// The JSON pointer of a member or an item.
std::string childPointer(const std::string &pointer, std::string_view key);
std::string childPointer(const std::string &pointer, size_t index);
/// Null when the pointer leads nowhere.
const Json *valueAt(const Json &json, std::string_view pointer);

} // namespace jibarm
