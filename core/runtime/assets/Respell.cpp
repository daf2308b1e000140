#include "runtime/assets/Respell.h"

#include "runtime/fields/Codec.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

void respellNumber(Json &json)
{
    if (json.is_number_float()) {
        json = numberJson(json.get<double>());
    } else if (json.is_string()) {
        if (const std::optional<double> number = parseNumber(json.get_ref<const std::string &>()))
            json = numberJson(*number);
    }
}

void respellFlag(Json &json)
{
    const std::string word = json.is_string()   ? lowered(trimmed(json.get_ref<const std::string &>()))
                             : json.is_number() ? numberText(json.get<double>())
                                                : "";
    if (word == "true" || word == "1")
        json = true;
    else if (word == "false" || word == "0")
        json = false;
}

/// So that in_out, InOut and in-out are one word.
std::string lettersOf(std::string_view word)
{
    std::string letters = lowered(word);
    std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return letters;
}

void respellChoice(Json &json, const Field &field)
{
    if (!json.is_string())
        return;
    const std::string letters = lettersOf(json.get_ref<const std::string &>());
    for (const std::string &choice : field.choices) {
        if (lettersOf(choice) == letters)
            json = choice;
    }
}

void respellValue(Json &json, const Shape &shape, const Field &field)
{
    switch (shape.form) {
    case Form::Number:
    case Form::Integer:
        return respellNumber(json);
    case Form::Flag:
        return respellFlag(json);
    case Form::Choice:
        return respellChoice(json, field);
    case Form::Text:
        if (json.is_number_integer() || (json.is_boolean() && field.names == NameKind::None && !field.isPath))
            json = json.dump();
        return;
    case Form::Value:
        return json.is_object() ? respell(json, shape) : respellNumber(json);
    case Form::Curve:
    case Form::Record:
        return respell(json, shape);
    case Form::RecordOrId:
        return respell(json, shape.item());
    case Form::Array:
    case Form::List:
    case Form::Map:
        if (json.is_structured()) {
            for (Json &item : json)
                respellValue(item, shape.item(), field);
        }
        return;
    case Form::Scalar:
    case Form::Condition:
    case Form::State:
        return;
    }
}

} // namespace

void respell(Json &record, const Shape &shape)
{
    if (!record.is_object())
        return;
    Json spelled = Json::object();
    spelled.get_ref<Json::object_t &>().reserve(record.size());
    for (auto &[key, member] : record.get_ref<Json::object_t &>()) {
        const Field *field = shape.find(trimmed(key));
        if (field)
            respellValue(member, field->shape(), *field);
        // A second spelling of one key stays as it is, to be reported.
        const bool isFree = field && !memberOf(record, field->key) && !memberOf(spelled, field->key);
        spelled.get_ref<Json::object_t &>().emplace_back(isFree ? field->key : key, std::move(member));
    }
    record = std::move(spelled);
}

} // namespace jibarm
