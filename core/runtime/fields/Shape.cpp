#include "runtime/fields/Shape.h"

#include "runtime/support/Text.h"

namespace jibarm {

Field &Field::in(const char *unitName)
{
    unit = unitName;
    return *this;
}

Field &Field::range(double low, double high)
{
    min = low;
    max = high;
    return *this;
}

Field &Field::oneOf(std::vector<std::string> words)
{
    choices = std::move(words);
    return *this;
}

Field &Field::labeled(std::vector<std::string> itemNames)
{
    components = std::move(itemNames);
    return *this;
}

Field &Field::atMost(size_t items)
{
    maxItems = items;
    return *this;
}

Field &Field::mandatory()
{
    required = true;
    return *this;
}

Field &Field::naming(NameKind kind)
{
    names = kind;
    return *this;
}

Field &Field::keyedBy(NameKind kind)
{
    keyNames = kind;
    return *this;
}

Field &Field::declaring()
{
    declares = true;
    return *this;
}

Field &Field::orAny()
{
    allowsAny = true;
    return *this;
}

Field &Field::asTag()
{
    isTag = true;
    return *this;
}

Field &Field::asPath()
{
    isPath = true;
    return *this;
}

Field &Field::asTrigger()
{
    isTrigger = true;
    return *this;
}

Field &Field::editorOnly()
{
    isEditorOnly = true;
    return *this;
}

Field &Field::onlyWhen(const char *sibling, std::vector<std::string> values)
{
    relevantKey = sibling;
    relevantValues = std::move(values);
    return *this;
}

std::string Field::label() const
{
    // Short keys that are no words by themselves.
    if (key == "t" || key == "by")
        return key == "t" ? "Time" : "Method";
    if (key == "modifiers" && shape && shape().form == Form::Value)
        return "Effects amount";
    std::string words;
    for (const char c : key) {
        if (c == '_' || (c >= 'A' && c <= 'Z'))
            words += ' ';
        if (c != '_')
            words += c;
    }
    words = lowered(words);
    if (const size_t at = words.find("fov"); at != std::string::npos)
        words.replace(at, 3, "FOV");
    if (key.size() > 1 && key.back() >= 'X' && key.back() <= 'Z')
        words.back() = key.back();
    if (words[0] >= 'a')
        words[0] = char(words[0] - 'a' + 'A');
    return words;
}

const Field *Shape::find(std::string_view key) const
{
    for (const Field &field : fields) {
        if (equalIgnoringCase(field.key, key))
            return &field;
    }
    return nullptr;
}

std::vector<std::string> Shape::keys() const
{
    std::vector<std::string> result;
    result.reserve(fields.size());
    for (const Field &field : fields)
        result.push_back(field.key);
    return result;
}

} // namespace jibarm
