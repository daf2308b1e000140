#pragma once

#include "runtime/requests/RequestFields.h"

namespace jibarm {

template <>
struct Codec<requests::Setting> : Shaped<Form::Scalar>
{
    static void read(const Json &json, requests::Setting &value, const Field &field, const Symbols &symbols)
    {
        Scalar scalar;
        readLeaf(json, scalar, field, symbols);
        value = requests::setting({}, scalar).parameter.value;
    }
    static Json write(const requests::Setting &value, const Field &) { return writeLeaf(requests::scalarOf(value)); }
};

/// A map with one entry.
template <typename Value>
struct Codec<requests::Named<Value>> : Shaped<Form::Map, Value>
{
    static void read(const Json &json, requests::Named<Value> &named, const Field &field, const Symbols &symbols)
    {
        named.name = json.begin().key();
        Codec<Value>::read(json.front(), named.value, field, symbols);
    }
    static Json write(const requests::Named<Value> &named, const Field &field)
    {
        Json json = Json::object();
        if (!named.name.empty())
            json[named.name.text()] = Codec<Value>::write(named.value, field);
        return json;
    }
};

/// Collects the rows of every type of request. A row belongs to the type whose member it names.
struct RequestTable
{
    struct Type
    {
        Request blank;
        Shape shape{.form = Form::Record};
    };

    template <auto member>
    Field &row(const char *key, const char *help)
    {
        using Owner = decltype(ownerOf(member));
        const Request blank = Owner();
        types[blank.index()].blank = blank;
        return types[blank.index()].shape.fields.emplace_back(Table<Owner>().template row<member>(key, help));
    }

    template <typename Owner, typename Member>
    static Owner ownerOf(Member Owner::*);

    std::array<Type, std::variant_size_v<Request>> types;
};

void describeRequests(RequestTable &table);

} // namespace jibarm
