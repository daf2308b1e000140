#include "project/FileChanges.h"
#include "runtime/assets/Asset.h"
#include "runtime/fields/Codec.h"
#include "support/Check.h"
#include "support/Files.h"
#include "support/Main.h"

#include <map>

using namespace jibarm;
using namespace jibarm::test;

namespace {

std::string code(const std::string &text)
{
    return "`" + text + "`";
}

std::string rangeOf(const Field &field)
{
    const bool hasMin = field.min > Field().min;
    const bool hasMax = field.max < Field().max;
    const std::string range = hasMax   ? numberText(field.min) + " to " + numberText(field.max)
                              : hasMin ? "from " + numberText(field.min)
                                       : "";
    return (range.empty() ? "" : ", " + range) + (field.unit.empty() ? "" : (range.empty() ? ", " : " ") + field.unit);
}

std::string typeOf(const Shape &shape, const Field &field)
{
    std::vector<std::string> choices;
    std::transform(field.choices.begin(), field.choices.end(), std::back_inserter(choices), code);
    switch (shape.form) {
    case Form::Number:
        return "number" + rangeOf(field);
    case Form::Integer:
        return "integer" + rangeOf(field);
    case Form::Value:
        return "value" + rangeOf(field);
    case Form::Flag:
        return "flag";
    case Form::Text:
        return field.names != NameKind::None ? nounFor(field.names)
               : field.isTag                 ? "tag"
               : field.isPath                ? "path"
                                             : "text";
    case Form::Choice:
        return listed(choices);
    case Form::Scalar:
        return "parameter value";
    case Form::Condition:
        return "condition";
    case Form::Curve:
        return "curve";
    case Form::Array:
        return std::to_string(shape.count) + " × " + typeOf(shape.item(), field);
    case Form::List:
        return "list of " + typeOf(shape.item(), field);
    case Form::Map:
        return (field.keyNames == NameKind::None ? "name" : nounFor(field.keyNames)) + " → " +
               typeOf(shape.item(), field);
    case Form::RecordOrId:
        return nounFor(field.names) + " or object";
    case Form::Record:
    case Form::State:
        break;
    }
    return "object";
}

/// Writes the field table as Markdown.
class Reference
{
public:
    std::string write()
    {
        m_text = "# Field reference\n\nEvery field of every asset, made from the field table by the `reference` test. "
                 "[Files](files.md) explains the types.\n";
        for (const AssetKindInfo &kind : assetKinds())
            section(code(kind.name), kind.shape());
        section("Values and curves", Codec<Value>::shape());
        return m_text;
    }

private:
    void section(const std::string &title, const Shape &shape)
    {
        m_text += "\n## " + title + "\n\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n";
        m_described.clear();
        rows(shape, shape.defaults(), {});
    }

    void rows(const Shape &record, const Json &defaults, const std::string &prefix)
    {
        m_described.emplace(&record, prefix);
        for (const Field &field : record.fields) {
            const Shape &shape = field.shape();
            const bool isCollection = shape.form == Form::List || shape.form == Form::Map;
            const Shape &inner = isCollection ? shape.item() : shape;
            const Json *standard = memberOf(defaults, field.key);
            const bool isPlain =
                isCollection ? standard && standard->is_array() && !standard->empty() && standard->front().is_number()
                             : standard && shape.form != Form::Record;
            const std::string shown = field.required ? "required" : isPlain ? code(standard->dump()) : "";
            std::string meaning = field.help;
            if (!field.relevantKey.empty())
                meaning += " Used when " + code(field.relevantKey) + " is " + listed(field.relevantValues) + ".";
            const auto known = m_described.find(&inner);
            const bool repeats =
                known != m_described.end() && (isCollection || !standard || *standard == inner.defaults());
            if (repeats)
                meaning += " Its fields are those of " + code(known->second.substr(0, known->second.size() - 1)) + ".";
            for (const std::string &cell : {code(prefix + field.key), typeOf(shape, field), shown, meaning})
                m_text += "| " + cell + " ";
            m_text += "|\n";
            if (inner.form == Form::Record && !repeats)
                rows(inner, standard && !isCollection ? *standard : inner.defaults(),
                     prefix + field.key +
                         (shape.form == Form::List ? "[]."
                          : isCollection           ? ".*."
                                                   : "."));
        }
    }

    std::string m_text;
    std::map<const Shape *, std::string> m_described;
};

} // namespace

class ReferenceTest : public QObject
{
    Q_OBJECT

private slots:
    void pageMatchesTheFieldTable()
    {
        const std::filesystem::path page = sourcePath("docs/reference/fields.md");
        const std::string text = Reference().write();
        if (qEnvironmentVariableIsSet("JIBARM_UPDATE_DOCS"))
            QVERIFY(!writeFiles({{page, text}}));
        QVERIFY2(contentsOf(page) == text,
                 "docs/reference/fields.md is out of date; run JIBARM_UPDATE_DOCS=1 ./dev test -R reference");
    }
};

JIBARM_TEST(reference, ReferenceTest)
#include "ReferenceTest.moc"
