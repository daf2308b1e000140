#include "runtime/requests/RequestTable.h"

#include "runtime/fields/Pruned.h"

namespace jibarm {

namespace {

const RequestTable &requestTable()
{
    static const RequestTable table = [] {
        RequestTable described;
        describeRequests(described);
        return described;
    }();
    return table;
}

Json writeWhole(const Request &request)
{
    const Shape &shape = requestTable().types[request.index()].shape;
    return std::visit([&](const auto &held) { return writeRecord(&held, shape); }, request);
}

/// A request's own key has no default, since it asks by being there.
const Json &requestDefaults()
{
    static const Json defaults = [] {
        Json json = Json::object();
        for (const RequestTable::Type &type : requestTable().types) {
            const Field &key = type.shape.fields.front();
            json.update(writeWhole(type.blank));
            if (key.isTrigger)
                json[key.key] = false;
            else if (key.shape().form != Form::Map)
                json.erase(key.key);
        }
        return json;
    }();
    return defaults;
}

} // namespace

std::span<const Field> rowsOf(const Request &request)
{
    return requestTable().types[request.index()].shape.fields;
}

std::string requestKeyFor(const Field &row)
{
    const auto &types = requestTable().types;
    const auto found =
        std::find_if(types.begin(), types.end(), [&](const auto &type) { return type.shape.find(row.key); });
    return found == types.end() ? "" : found->shape.fields.front().key;
}

const Shape &requestShape()
{
    static const Shape described = [] {
        Shape all{.form = Form::Record, .defaults = &requestDefaults};
        for (const RequestTable::Type &type : requestTable().types) {
            for (const Field &field : type.shape.fields) {
                if (!all.find(field.key))
                    all.fields.push_back(field);
            }
        }
        return all;
    }();
    return described;
}

void readRequests(const Json &event, Requests &requests)
{
    static const Symbols unneeded;
    for (const RequestTable::Type &type : requestTable().types) {
        const Field &key = type.shape.fields.front();
        const Json *value = memberOf(event, key.key);
        if (!value || value->is_null() || (value->is_string() && textMember(event, key.key).empty()) ||
            (key.isTrigger && *value != true))
            continue;
        const auto add = [&](const Json &fields) {
            std::visit([&](auto &held) { readRecord(fields, &held, type.shape, unneeded); },
                       requests.emplace_back(type.blank));
        };
        if (key.shape().form != Form::Map)
            add(event);
        for (auto entry = value->begin(); key.shape().form == Form::Map && value->is_object() && entry != value->end();
             ++entry) {
            if (!entry->is_null())
                add({{key.key, Json::object({{entry.key(), *entry}})}});
        }
    }
}

Json requestJson(const Request &request)
{
    return pruned(writeWhole(request), requestShape());
}

const Shape &Codec<Requests>::shape()
{
    static const Shape described{.form = Form::List, .item = &requestShape};
    return described;
}

void Codec<Requests>::read(const Json &json, Requests &requests, const Field &, const Symbols &)
{
    requests.reserve(json.size());
    for (size_t i = 0; json.is_array() && i < json.size(); ++i)
        readRequests(json[i], requests);
}

Json Codec<Requests>::write(const Requests &requests, const Field &)
{
    Json json = Json::array();
    for (const Request &request : requests)
        json.push_back(requestJson(request));
    return json;
}

} // namespace jibarm
