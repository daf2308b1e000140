#include "runtime/fields/Codec.h"

#include "runtime/fields/Tables.h"

namespace jibarm {

void readRecord(const Json &json, void *record, const Shape &shape, const Symbols &symbols)
{
    for (const Field &field : shape.fields) {
        if (const Json *member = memberOf(json, field.key); member && !member->is_null())
            field.read(*member, record, field, symbols);
    }
}

Json writeRecord(const void *record, const Shape &shape)
{
    Json json = Json::object();
    for (const Field &field : shape.fields) {
        Json member = field.isEditorOnly ? Json() : field.write(record, field);
        if (!member.is_null())
            json[field.key] = std::move(member);
    }
    return json;
}

Json withoutDefaults(Json record, const Shape &shape)
{
    for (const Field &field : shape.fields) {
        const Json *member = memberOf(record, field.key);
        const Json *standard = member ? memberOf(shape.defaults(), field.key) : nullptr;
        if (!field.required && standard && *member == *standard)
            record.erase(field.key);
    }
    return record;
}

Json numberJson(double number)
{
    const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
    return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

int choiceIndex(const Json &json, const Field &field)
{
    if (!json.is_string())
        return -1;
    const auto found = std::find(field.choices.begin(), field.choices.end(), json.get_ref<const std::string &>());
    return found == field.choices.end() ? -1 : int(found - field.choices.begin());
}

const Json *memberOf(const Json &json, std::string_view key)
{
    if (!json.is_object())
        return nullptr;
    for (const auto &[name, member] : json.get_ref<const Json::object_t &>()) {
        if (name == key)
            return &member;
    }
    return nullptr;
}

std::string textMember(const Json &json, std::string_view key)
{
    const Json *member = memberOf(json, key);
    return member && member->is_string() ? member->get<std::string>() : std::string();
}

void readLeaf(const Json &json, double &number, const Field &, const Symbols &)
{
    if (json.is_number())
        number = json.get<double>();
}

void readLeaf(const Json &json, int &number, const Field &field, const Symbols &)
{
    if (json.is_number())
        number = int(std::clamp(json.get<double>(), field.min, field.max));
}

void readLeaf(const Json &json, bool &flag, const Field &, const Symbols &)
{
    if (json.is_boolean())
        flag = json.get<bool>();
}

void readLeaf(const Json &json, std::string &text, const Field &field, const Symbols &)
{
    if (json.is_string())
        text = json.get<std::string>();
    if (field.isPath)
        std::replace(text.begin(), text.end(), '\\', '/');
}

void readLeaf(const Json &json, Name &name, const Field &, const Symbols &)
{
    if (json.is_string())
        name = json.get_ref<const std::string &>();
}

void readLeaf(const Json &json, ObjectId &object, const Field &, const Symbols &)
{
    if (json.is_string())
        object = objectNamed(json.get_ref<const std::string &>());
}

void readLeaf(const Json &json, Ref &ref, const Field &field, const Symbols &symbols)
{
    readLeaf(json, ref.name, field, symbols);
    ref.index = symbols.find(field.names, ref.name);
}

void readLeaf(const Json &json, Scalar &scalar, const Field &, const Symbols &)
{
    if (json.is_number())
        scalar = json.get<double>();
    else if (json.is_boolean())
        scalar = json.get<bool>();
    else if (json.is_string())
        scalar = json.get<std::string>();
}

void readLeaf(const Json &json, Condition &condition, const Field &field, const Symbols &symbols)
{
    readLeaf(json, condition.text, field, symbols);
    compileCondition(condition, symbols);
}

void readLeaf(const Json &json, LevelChoice &level, const Field &field, const Symbols &symbols)
{
    if (json.is_object())
        level.inlined = readSettings<LevelSettings>(json, symbols);
    else
        readLeaf(json, level.id, field, symbols);
}

Json writeLeaf(double number)
{
    return numberJson(number);
}

Json writeLeaf(int number)
{
    return number;
}

Json writeLeaf(bool flag)
{
    return flag;
}

Json writeLeaf(const std::string &text)
{
    return text.empty() ? Json() : Json(text);
}

Json writeLeaf(const Name &name)
{
    return writeLeaf(name.text());
}

Json writeLeaf(ObjectId object)
{
    return writeLeaf(nameOfObject(object));
}

Json writeLeaf(const Ref &ref)
{
    return writeLeaf(ref.name);
}

Json writeLeaf(const Scalar &scalar)
{
    return std::visit([](const auto &held) { return writeLeaf(held); }, scalar);
}

Json writeLeaf(const Condition &condition)
{
    return writeLeaf(condition.text);
}

Json writeLeaf(const LevelChoice &level)
{
    return level.inlined ? writeSettings(*level.inlined) : writeLeaf(level.id);
}

const Shape &Codec<LevelChoice>::shape()
{
    return Shaped<Form::RecordOrId, LevelSettings>::shape();
}

} // namespace jibarm
