#include "project/rules/FieldWalk.h"

#include "runtime/fields/Codec.h"

namespace jibarm {

namespace {

void walkWithin(const FieldVisit &outer, const std::function<void(const FieldVisit &)> &visit)
{
    const Shape &shape = outer.shape.form == Form::RecordOrId ? outer.shape.item() : outer.shape;
    const auto enter = [&](const FieldVisit &inner) {
        visit(inner);
        walkWithin(inner, visit);
    };
    if (outer.json.is_array() && (shape.form == Form::Array || shape.form == Form::List)) {
        for (size_t i = 0; i < outer.json.size(); ++i)
            enter({outer.json[i], shape.item(), outer.field, outer.asset, &outer, nullptr, {}, i});
    } else if (outer.json.is_object()) {
        for (const auto &[key, member] : outer.json.get_ref<const Json::object_t &>()) {
            if (shape.form == Form::Map)
                enter({member, shape.item(), outer.field, outer.asset, &outer, nullptr, key});
            else if (const Field *field = shape.find(key); field && field->key == key)
                enter({member, field->shape(), *field, outer.asset, &outer, &shape, key});
        }
    }
}

} // namespace

Place FieldVisit::place() const
{
    if (!parent)
        return asset;
    return parent->json.is_array() ? parent->place() / index : parent->place() / key;
}

void walkFields(const Place &asset, const Json &json, const std::function<void(const FieldVisit &)> &visit)
{
    static const Field whole;
    walkWithin({json, infoOf(asset.asset->kind).shape(), whole, asset}, visit);
}

bool nullHidesNumber(const Field &field, const Shape &record)
{
    return !field.required && isNumeric(field.shape()) && memberOf(record.defaults(), field.key);
}

bool isNumeric(const Shape &shape)
{
    return shape.form == Form::Number || shape.form == Form::Integer || shape.form == Form::Value;
}

} // namespace jibarm
