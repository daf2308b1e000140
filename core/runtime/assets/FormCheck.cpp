#include "runtime/assets/FormCheck.h"

#include "runtime/assets/Respell.h"
#include "runtime/assets/Slip.h"
#include "runtime/fields/Codec.h"
#include "runtime/settings/ConditionTokens.h"
#include "runtime/state/Archive.h"
#include "runtime/support/Text.h"

#include <set>

namespace jibarm {

namespace {

std::string described(const Json &json)
{
    if (json.is_structured())
        return json.is_array() ? "a list" : "an object";
    constexpr size_t longest = 60;
    return json.is_string() ? inQuotes(json.get<std::string>().substr(0, longest)) : json.dump();
}

void wrongType(const Json &json, const Place &place, const std::string &expected, const Advice &advice = {})
{
    place.error("wrong-type", place.path() + " must be " + expected + ", not " + described(json), advice);
}

bool expect(bool holds, const Json &json, const Place &place, const std::string &expected)
{
    if (!holds)
        wrongType(json, place, expected);
    return holds;
}

/// The header, and what text editors and authors add for themselves.
bool isOutsideTheTable(const std::string &key, const Place &record)
{
    return isOwnKey(key) || (record.pointer.empty() && (key == "kind" || key == "version" || key == "id"));
}

void checkNumber(const Json &json, const Field &field, const Place &place)
{
    if (json.is_string()) {
        std::string pointed = json.get<std::string>();
        std::replace(pointed.begin(), pointed.end(), ',', '.');
        // 1,500 may be one and a half or fifteen hundred.
        const bool mayGroup = trimmed(pointed).size() - trimmed(pointed).find('.') == 4;
        if (const std::optional<double> number = parseNumber(pointed))
            return wrongType(json, place, "a number with a decimal point and no thousands separator",
                             mayGroup && std::abs(*number) >= 1 ? Advice() : place.setTo(numberJson(*number), true));
    }
    if (!expect(json.is_number(), json, place, "a number"))
        return;
    const double number = json.get<double>();
    if (number >= field.min && number <= field.max)
        return;
    const bool hasTop = field.max < Field().max || number > field.max;
    place.error("out-of-range",
                place.path() + " is " + numberText(number) + ", but must be " +
                    (hasTop ? "from " + numberText(field.min) + " to " + numberText(field.max)
                            : "at least " + numberText(field.min)),
                place.setTo(numberJson(std::clamp(number, field.min, field.max))));
}

void checkChoice(const Json &json, const Field &field, const Place &place)
{
    if (choiceIndex(json, field) < 0)
        place.error("bad-choice", place.path() + " must be " + listed(field.choices) + ", not " + described(json),
                    json.is_string() ? place.didYouMean(json.get<std::string>(), field.choices, Vocabulary::Fixed)
                                     : Advice());
}

/// In "levels\town.obj", JSON reads a tab.
void checkPath(const std::string &path, const Place &place)
{
    constexpr std::string_view escaped = "\b\f\n\r\t";
    if (path.find_first_of(escaped) == std::string::npos)
        return;
    std::string meant;
    for (const char c : path) {
        const size_t escape = escaped.find(c);
        meant += escape == std::string::npos ? std::string{c} : std::string{'/', "bfnrt"[escape]};
    }
    place.error("bad-value", R"(a lone backslash in this path was read as an escape; write / or \\)",
                place.setTo(meant, true));
}

void checkKeys(const Json &curve, const Field &valueField, const Place &place)
{
    const Json *keys = memberOf(curve, "keys");
    std::set<double> times;
    for (size_t i = 0; keys && keys->is_array() && i < keys->size(); ++i) {
        const Json &key = (*keys)[i];
        const Place at = place / "keys" / i;
        if (const Json *t = memberOf(key, "t"); t && t->is_number() && !times.insert(t->get<double>()).second)
            (at / "t").error("repeated-key",
                             "two keys of " + place.path() + " stand at " + t->dump() + "; move or remove one");
        if (const Json *v = memberOf(key, "v"); v && v->is_number() && std::abs(v->get<double>()) <= Field().max)
            checkNumber(*v, valueField, at / "v");
        const Json *arrive = memberOf(key, "arrive");
        const Json *leave = memberOf(key, "leave");
        if (arrive && leave && *arrive != *leave && textMember(key, "tangent") == "user")
            (at / "arrive")
                .warning("unused-field", "a user tangent has one slope, so only \"leave\" counts; use break for two",
                         (at / "tangent").setTo("break"));
    }
}

class FormChecker
{
public:
    explicit FormChecker(const Symbols &symbols) : m_symbols(symbols) {}

    void checkRecord(const Json &json, const Shape &shape, const Place &place) const
    {
        if (!expect(json.is_object(), json, place, "an object"))
            return;
        for (const auto &[key, member] : json.get_ref<const Json::object_t &>()) {
            const Field *field = shape.find(trimmed(key));
            const Place at = place / key;
            if (field && field->key != key)
                at.key().error("repeated-field", inQuotes(key) + " repeats " + inQuotes(field->key) + "; keep one",
                               member == json.value(field->key, Json()) ? at.removal(true) : Advice());
            else if (field && !member.is_null())
                check(member, field->shape(), *field, at);
            else if (!field && !isOutsideTheTable(key, place))
                at.key().warning("unknown-field", place.path() + " has no field " + inQuotes(key),
                                 adviceOnKey(key, member, shape, at));
        }
        for (const Field &field : shape.fields) {
            const Json *member = field.required ? memberOf(json, field.key) : nullptr;
            if (field.required &&
                (!member || member->is_null() || (member->is_string() && textMember(json, field.key).empty())))
                place.error("missing-field", place.path() + " needs " + inQuotes(field.key));
        }
    }

private:
    /// A key whose value would not suit the field is more likely the studio's own than a slip.
    Advice adviceOnKey(const std::string &key, const Json &value, const Shape &shape, const Place &place) const
    {
        Advice advice = place.key().didYouMean(key, shape.keys(), Vocabulary::Fixed);
        if (!advice.mend || !advice.mend->isSafe)
            return advice;
        Json renamed = {{advice.mend->text, value}};
        respell(renamed, shape);
        Diagnostics problems;
        Reporter trial(problems);
        const Asset textless{.kind = place.asset->kind, .json = place.asset->json};
        const Field &field = *shape.find(advice.mend->text);
        check(renamed.front(), field.shape(), field, trial.at(textless, place.pointer));
        advice.mend->isSafe = std::all_of(problems.begin(), problems.end(), [&](const Diagnostic &problem) {
            // The names that this field declares are unknown only until its key is mended.
            const bool isOwnName =
                field.declares && problem.missing.kind == field.keyNames && value.contains(problem.missing.name);
            return isOwnName || (problem.mend && problem.mend->isSafe);
        });
        return advice;
    }

    void check(const Json &json, const Shape &shape, const Field &field, const Place &place) const
    {
        switch (shape.form) {
        case Form::Integer:
            if (json.is_number_float() && std::abs(json.get<double>()) <= Field().max)
                return wrongType(json, place, "a whole number");
            return checkNumber(json, field, place);
        case Form::Number:
            return checkNumber(json, field, place);
        case Form::Flag:
            expect(json.is_boolean(), json, place, "true or false");
            return;
        case Form::Scalar:
            expect(json.is_primitive(), json, place, "a number, a name, true or false");
            return;
        case Form::Text:
            return checkText(json, field, place);
        case Form::Choice:
            return checkChoice(json, field, place);
        case Form::Condition:
            return checkCondition(json, place);
        case Form::Value:
            return checkValue(json, shape, field, place);
        case Form::Curve:
            checkKeys(json, field, place);
            return checkRecord(json, shape, place);
        case Form::Array:
        case Form::List:
            return checkItems(json, shape, field, place);
        case Form::Map:
            return checkMap(json, shape, field, place);
        case Form::Record:
            return checkRecord(json, shape, place);
        case Form::State:
            return checkState(json, place);
        case Form::RecordOrId:
            return json.is_string() ? checkText(json, field, place) : checkRecord(json, shape.item(), place);
        }
    }

    void checkState(const Json &json, const Place &place) const
    {
        if (!expect(json.is_object(), json, place, "an object"))
            return;
        if (!isSaneState(json))
            place.error("out-of-range", place.path() + " holds a number that is far too large; record it again");
        // Deeper down, such a text may be a name. A tool that quotes numbers has quoted these too.
        for (const auto &member : json.items()) {
            if (member.key().starts_with("max") || member.key() == "aspect")
                expect(member.value().is_number(), member.value(), place / member.key(), "a number");
        }
        checkSavedNames(json, place);
    }

    void checkSavedNames(const Json &json, const Place &place) const
    {
        for (const auto &member : json.items()) {
            const Json &value = member.value();
            if (value.is_structured())
                checkSavedNames(value, place / member.key());
            else if (const NameKind kind = kindSavedAs(member.key());
                     kind != NameKind::None && value.is_string() && !value.get_ref<const std::string &>().empty())
                checkName(value, kind, place / member.key(), true);
        }
    }

    void checkName(const std::string &name, NameKind kind, const Place &place, bool isSaved = false) const
    {
        if (m_symbols.find(kind, name) >= 0 || m_symbols.isOpen(kind))
            return;
        // Nobody edits a recording by hand, so it must still play once something is deleted.
        if (isSaved || place.pointer.starts_with("/frames/")) {
            if (m_stale.emplace(kind, name).second)
                place.warning("stale-recording",
                              "the recording has the " + nounFor(kind) + " " + inQuotes(name) +
                                  ", which no longer exists, and plays without it",
                              {.missing = {kind, name}});
            return;
        }
        Advice advice = place.didYouMean(name, m_symbols.names(kind), Vocabulary::ChosenNames);
        advice.missing = {kind, name};
        place.error("unknown-reference",
                    place.path() + " names the " + nounFor(kind) + " " + inQuotes(name) + ", which does not exist",
                    advice);
    }

    void checkText(const Json &json, const Field &field, const Place &place) const
    {
        if (!expect(json.is_string(), json, place, field.names == NameKind::None ? "text" : "a name"))
            return;
        const auto &text = json.get_ref<const std::string &>();
        if (text.empty() || (field.allowsAny && text == "*"))
            return;
        if (field.names != NameKind::None)
            checkName(text, field.names, place);
        if (field.isPath)
            checkPath(text, place);
        if (field.isTag && !isValidTag(text))
            place.error("bad-tag", inQuotes(text) + " is not a tag; write names joined by dots, such as Camera.Aim");
    }

    void checkCondition(const Json &json, const Place &place) const
    {
        if (!expect(json.is_string(), json, place, "a condition in quotes"))
            return;
        Condition condition{json.get<std::string>()};
        if (const std::optional<ConditionError> error = compileCondition(condition, m_symbols))
            place.error("bad-condition",
                        "at character " + std::to_string(error->offset + 1) + " of the condition, " + error->message,
                        adviceOnCondition(condition.text, error->offset, place));
    }

    /// For a slip in the word at `offset`, which is a parameter or a value that one is compared with.
    Advice adviceOnCondition(const std::string &text, size_t offset, const Place &place) const
    {
        const std::vector<ConditionToken> tokens = tokenizeCondition(text);
        const auto token = std::find_if(tokens.begin(), tokens.end(),
                                        [&](const ConditionToken &each) { return each.offset == offset; });
        if (token == tokens.end() || m_symbols.find(NameKind::Parameter, token->text) >= 0)
            return {};
        const bool isCompared = token - tokens.begin() >= 2 && token[-1].text.ends_with('=');
        const int left = isCompared ? m_symbols.find(NameKind::Parameter, token[-2].text) : -1;
        const std::vector<std::string> options =
            left < 0 ? std::vector<std::string>() : m_symbols.parameters()[left].options();
        const std::vector<std::string> &words = options.empty() ? m_symbols.names(NameKind::Parameter) : options;
        Advice advice;
        if (const std::string *meant = place.reporter->closest(token->text, words)) {
            advice = place.setTo(std::string(text).replace(offset, token->text.size(), *meant),
                                 isPlainSlip(token->text, *meant, words, true));
            advice.mend->label = place.setTo(*meant).mend->label;
        }
        if (options.empty())
            advice.missing = {NameKind::Parameter, std::string(token->text)};
        return advice;
    }

    void checkValue(const Json &json, const Shape &shape, const Field &field, const Place &place) const
    {
        if (!json.is_structured())
            return checkNumber(json, field, place);
        const bool isCurve = !textMember(json, "over").empty();
        const bool isOutput = !textMember(json, "output").empty();
        if (isCurve == isOutput || (isOutput && memberOf(json, "keys")))
            place.error("bad-value",
                        place.path() +
                            R"( must be one of: a number, {"output": name} or {"over": parameter, "keys": [...]})");
        else if (isCurve && !memberOf(json, "keys"))
            place.error("missing-field", place.path() + R"( needs "keys")");
        if (json.is_object()) {
            checkKeys(json, field, place);
            checkRecord(json, shape, place);
        }
    }

    static bool fits(const Json &json, const Field &field, const Place &place)
    {
        if (json.size() > field.maxItems)
            place.error("too-large", place.path() + " has " + std::to_string(json.size()) + " items, but may have " +
                                         std::to_string(field.maxItems) + " at most");
        return json.size() <= field.maxItems;
    }

    void checkItems(const Json &json, const Shape &shape, const Field &field, const Place &place) const
    {
        const std::string expected = shape.count ? "a list of " + std::to_string(shape.count) + " values" : "a list";
        if (!expect(json.is_array(), json, place, expected) || !fits(json, field, place))
            return;
        if (shape.count && json.size() != shape.count)
            place.error("wrong-type", place.path() + " must be " + expected + ", not " + std::to_string(json.size()));
        for (size_t i = 0; i < json.size(); ++i) {
            const bool inherits = json[i].is_null() && shape.count && shape.item().form == Form::Value;
            if (!inherits)
                check(json[i], shape.item(), field, place / i);
        }
    }

    void checkMap(const Json &json, const Shape &shape, const Field &field, const Place &place) const
    {
        if (!expect(json.is_object(), json, place, "an object") || !fits(json, field, place))
            return;
        for (const auto &[key, member] : json.get_ref<const Json::object_t &>()) {
            const Place at = place / key;
            if (trimmed(key).empty())
                at.key().error("bad-name", "a name in " + place.path() + " is empty");
            else if (field.keyNames != NameKind::None && !field.declares)
                checkName(key, field.keyNames, at.key());
            if (!member.is_null())
                check(member, shape.item(), field, at);
        }
    }

    const Symbols &m_symbols;
    mutable std::set<std::pair<NameKind, std::string>> m_stale;
};

} // namespace

void checkForm(const Place &asset, const Symbols &symbols)
{
    checkForm(asset, infoOf(asset.asset->kind).shape(), symbols);
}

void checkForm(const Place &place, const Shape &shape, const Symbols &symbols)
{
    FormChecker(symbols).checkRecord(*place.asset->json, shape, place);
}

} // namespace jibarm
