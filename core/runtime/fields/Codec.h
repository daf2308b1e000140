#pragma once

#include "runtime/fields/Shape.h"
#include "runtime/host/ObjectName.h"
#include "runtime/settings/ProjectSettings.h"

#include <nlohmann/json.hpp>

// Moves settings between JSON and their structs. Reading keeps the default for whatever has the wrong form;
// reporting that is the job of assets/FormCheck.h. Writing gives null for "nothing".

namespace jibarm {

template <typename T>
struct Codec;

void readRecord(const Json &json, void *record, const Shape &shape, const Symbols &symbols);
Json writeRecord(const void *record, const Shape &shape);
/// The record without the optional fields that stand at their defaults.
Json withoutDefaults(Json record, const Shape &shape);
/// Whole numbers have no decimal point.
Json numberJson(double number);
/// -1 when `json` is none of the field's choices.
int choiceIndex(const Json &json, const Field &field);
/// Null when `json` is no object or lacks the key.
const Json *memberOf(const Json &json, std::string_view key);
/// Empty when the member is missing or is no string.
std::string textMember(const Json &json, std::string_view key);

/// Collects the rows that describe a struct. Overload `describe(Table<T> &)` to make T a record.
template <typename Record>
class Table
{
public:
    template <auto member>
    Field &row(const char *key, const char *help)
    {
        using Member = Codec<std::remove_cvref_t<decltype(std::declval<Record>().*member)>>;
        Field &field = m_fields.emplace_back();
        field.key = key;
        field.help = help;
        field.shape = &Member::shape;
        field.read = [](const Json &json, void *record, const Field &self, const Symbols &symbols) {
            Member::read(json, static_cast<Record *>(record)->*member, self, symbols);
        };
        field.write = [](const void *record, const Field &self) {
            return Member::write(static_cast<const Record *>(record)->*member, self);
        };
        return field;
    }

    static const Shape &shape()
    {
        static const Shape described = [] {
            Table table;
            describe(table);
            return Shape{.form = Form::Record, .fields = std::move(table.m_fields), .defaults = &defaults};
        }();
        return described;
    }

private:
    static const Json &defaults()
    {
        static const Record record{};
        static const Json json = writeRecord(&record, shape());
        return json;
    }

    std::vector<Field> m_fields;
};

template <Form form, typename Item = void, size_t count = 0>
struct Shaped
{
    static const Shape &shape()
    {
        static const Shape described = [] {
            Shape result{.form = form, .count = count};
            if constexpr (!std::is_void_v<Item>)
                result.item = &Codec<Item>::shape;
            return result;
        }();
        return described;
    }
};

template <typename T>
struct Codec
{
    static const Shape &shape() { return Table<T>::shape(); }
    static void read(const Json &json, T &record, const Field &, const Symbols &symbols)
    {
        readRecord(json, &record, shape(), symbols);
    }
    static Json write(const T &record, const Field &) { return writeRecord(&record, shape()); }
};

void readLeaf(const Json &json, double &number, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, int &number, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, bool &flag, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, std::string &text, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, Name &name, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, ObjectId &object, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, Ref &ref, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, Scalar &scalar, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, Condition &condition, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, Curve &curve, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, Value &value, const Field &field, const Symbols &symbols);
void readLeaf(const Json &json, LevelChoice &level, const Field &field, const Symbols &symbols);

Json writeLeaf(double number);
Json writeLeaf(int number);
Json writeLeaf(bool flag);
Json writeLeaf(const std::string &text);
Json writeLeaf(const Name &name);
Json writeLeaf(ObjectId object);
Json writeLeaf(const Ref &ref);
Json writeLeaf(const Scalar &scalar);
Json writeLeaf(const Condition &condition);
Json writeLeaf(const Curve &curve);
Json writeLeaf(const Value &value);
Json writeLeaf(const LevelChoice &level);

template <typename T, Form form>
struct Leaf : Shaped<form>
{
    static void read(const Json &json, T &value, const Field &field, const Symbols &symbols)
    {
        readLeaf(json, value, field, symbols);
    }
    static Json write(const T &value, const Field &) { return writeLeaf(value); }
};

template <>
struct Codec<double> : Leaf<double, Form::Number>
{};
template <>
struct Codec<int> : Leaf<int, Form::Integer>
{};
template <>
struct Codec<bool> : Leaf<bool, Form::Flag>
{};
template <>
struct Codec<std::string> : Leaf<std::string, Form::Text>
{};
template <>
struct Codec<Name> : Leaf<Name, Form::Text>
{};
template <>
struct Codec<ObjectId> : Leaf<ObjectId, Form::Text>
{};
template <>
struct Codec<Ref> : Leaf<Ref, Form::Text>
{};
template <>
struct Codec<Scalar> : Leaf<Scalar, Form::Scalar>
{};
template <>
struct Codec<Condition> : Leaf<Condition, Form::Condition>
{};
template <>
struct Codec<Curve> : Leaf<Curve, Form::Curve>
{
    static const Shape &shape();
};
template <>
struct Codec<Value> : Leaf<Value, Form::Value>
{
    static const Shape &shape();
};
template <>
struct Codec<LevelChoice> : Leaf<LevelChoice, Form::RecordOrId>
{
    static const Shape &shape();
};

template <typename T>
concept Enum = std::is_enum_v<T>;

template <Enum T>
struct Codec<T> : Shaped<Form::Choice>
{
    static void read(const Json &json, T &choice, const Field &field, const Symbols &)
    {
        if (const int index = choiceIndex(json, field); index >= 0)
            choice = T(index);
    }
    static Json write(T choice, const Field &field) { return field.choices[size_t(choice)]; }
};

template <typename T>
struct Codec<std::optional<T>>
{
    static const Shape &shape() { return Codec<T>::shape(); }
    static void read(const Json &json, std::optional<T> &value, const Field &field, const Symbols &symbols)
    {
        Codec<T>::read(json, value.emplace(T{}), field, symbols);
    }
    static Json write(const std::optional<T> &value, const Field &field)
    {
        return value ? Codec<T>::write(*value, field) : Json();
    }
};

template <typename Array, typename Item, size_t count>
struct ArrayCodec : Shaped<Form::Array, Item, count>
{
    static void read(const Json &json, Array &array, const Field &field, const Symbols &symbols)
    {
        for (size_t i = 0; json.is_array() && i < std::min(count, json.size()); ++i)
            Codec<Item>::read(json[i], array[i], field, symbols);
    }
    static Json write(const Array &array, const Field &field)
    {
        Json json = Json::array();
        for (size_t i = 0; i < count; ++i)
            json.push_back(Codec<Item>::write(array[i], field));
        return json;
    }
};

template <>
struct Codec<Vec2> : ArrayCodec<Vec2, double, 2>
{};
template <>
struct Codec<Vec3> : ArrayCodec<Vec3, double, 3>
{};
template <>
struct Codec<Value3> : ArrayCodec<Value3, Value, 3>
{};

template <>
struct Codec<Rotation> : Shaped<Form::Array, double, 3>
{
    static void read(const Json &json, Rotation &rotation, const Field &field, const Symbols &symbols)
    {
        Vec3 angles{};
        Codec<Vec3>::read(json, angles, field, symbols);
        rotation = toRotation(angles);
    }
    static Json write(const Rotation &rotation, const Field &field)
    {
        return Codec<Vec3>::write({rotation.pitch, rotation.yaw, rotation.roll}, field);
    }
};

template <>
struct Codec<Json> : Shaped<Form::State>
{
    static void read(const Json &json, Json &state, const Field &, const Symbols &) { state = json; }
    static Json write(const Json &state, const Field &) { return state; }
};

template <typename T>
struct Codec<std::shared_ptr<const T>>
{
    static const Shape &shape() { return Codec<T>::shape(); }
    static void read(const Json &json, std::shared_ptr<const T> &shared, const Field &field, const Symbols &symbols)
    {
        const auto value = std::make_shared<T>();
        Codec<T>::read(json, *value, field, symbols);
        shared = value;
    }
    static Json write(const std::shared_ptr<const T> &shared, const Field &field)
    {
        return shared ? Codec<T>::write(*shared, field) : Json();
    }
};

template <typename T>
struct Codec<std::vector<T>> : Shaped<Form::List, T>
{
    static void read(const Json &json, std::vector<T> &list, const Field &field, const Symbols &symbols)
    {
        list.assign(json.is_array() ? json.size() : 0, T{});
        for (size_t i = 0; i < list.size(); ++i)
            Codec<T>::read(json[i], list[i], field, symbols);
    }
    static Json write(const std::vector<T> &list, const Field &field)
    {
        Json json = Json::array();
        for (const T &item : list)
            json.push_back(Codec<T>::write(item, field));
        return json;
    }
};

template <typename T>
struct Codec<Map<T>> : Shaped<Form::Map, T>
{
    static void read(const Json &json, Map<T> &map, const Field &field, const Symbols &symbols)
    {
        map.clear();
        if (!json.is_object())
            return;
        for (auto item = json.begin(); item != json.end(); ++item) {
            if (item->is_null())
                continue;
            map.push_back({{item.key(), symbols.find(field.keyNames, item.key())}});
            Codec<T>::read(*item, map.back().value, field, symbols);
        }
    }
    static Json write(const Map<T> &map, const Field &field)
    {
        Json json = Json::object();
        // The keys differ already, and the object's own way to add one searches all the others.
        auto &members = static_cast<Json::object_t::Container &>(json.get_ref<Json::object_t &>());
        members.reserve(map.size());
        for (const Entry<T> &entry : map)
            members.emplace_back(entry.key.name, Codec<T>::write(entry.value, field));
        return json;
    }
};

template <typename T>
T readSettings(const Json &json, const Symbols &symbols)
{
    T record{};
    readRecord(json, &record, Table<T>::shape(), symbols);
    return record;
}

template <typename T>
Json writeSettings(const T &record)
{
    return writeRecord(&record, Table<T>::shape());
}

} // namespace jibarm
