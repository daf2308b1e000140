#include "project/CurveSlots.h"

#include "runtime/fields/Codec.h"

namespace jibarm {

namespace {

/// The way to a field, in the three forms that a slot gives it.
struct Way
{
    std::string pointer;
    std::string name;
    std::string label;

    Way then(const std::string &key, const std::string &step, std::string words) const
    {
        if (!label.empty() && !words.empty())
            words.insert(0, 1, ' ');
        return {childPointer(pointer, key), name.empty() ? step : name + '.' + step, label + words};
    }

    Way intoField(const Field &field) const
    {
        // Items have names of their own.
        const Form form = field.shape().form;
        std::string words = form == Form::List || form == Form::Map ? "" : field.label();
        if (!label.empty() && !words.starts_with("FOV"))
            words.replace(0, 1, lowered(words.substr(0, 1)));
        return then(field.key, field.key, words);
    }

    Way intoItem(const Field &list, const Json &item, size_t index) const
    {
        const std::string key = std::to_string(index);
        if (index < list.components.size())
            return then(key, lowered(list.components[index]), list.components[index]);
        if (const std::string to = textMember(item, "to"); !to.empty())
            return then(key, key, textMember(item, "from") + "→" + to);
        const std::string id = textMember(item, "id");
        return then(key, id.empty() ? key : id, id);
    }
};

void search(const Way &way, const Json &json, const FieldAt &place, const Symbols &symbols,
            std::vector<CurveSlot> &found)
{
    const Shape &shape = *place.shape;
    if (shape.form == Form::Value || (shape.form == Form::Curve && json.is_object())) {
        CurveSlot slot{way.pointer, way.name, way.label, place.field, shape.form == Form::Curve};
        readLeaf(json, slot.value, *place.field, symbols);
        found.push_back(std::move(slot));
    } else if (shape.form == Form::Record) {
        for (const Field &field : shape.fields) {
            if (const Json *member = memberOf(json, field.key))
                search(way.intoField(field), *member, {&field, &field.shape()}, symbols, found);
        }
    } else if (shape.item && shape.form != Form::RecordOrId && json.is_structured()) {
        size_t index = 0;
        for (const auto &item : json.items()) {
            const Way next = json.is_object() ? way.then(item.key(), item.key(), item.key())
                                              : way.intoItem(*place.field, item.value(), index++);
            search(next, item.value(), {place.field, &shape.item()}, symbols, found);
        }
    }
}

std::string withoutMarks(std::string_view name)
{
    std::string plain = lowered(name);
    std::erase_if(plain, [](char c) { return c == '.' || c == '_' || c == ' ' || c == '-'; });
    return plain;
}

bool endsLike(std::string_view name, const std::string &plain)
{
    while (withoutMarks(name) != plain) {
        const size_t dot = name.find('.');
        if (dot == std::string_view::npos)
            return false;
        name.remove_prefix(dot + 1);
    }
    return true;
}

} // namespace

std::string CurveSlot::inputFor(const std::string &chosen) const
{
    if (isBlend)
        return {};
    if (!chosen.empty())
        return chosen;
    return hasCurve() ? value.over.name : builtInParameters()[PitchParameter].key.name;
}

std::vector<CurveSlot> curveSlots(AssetKind kind, const std::string &pointer, const Json &record,
                                  const Symbols &symbols)
{
    std::vector<CurveSlot> found;
    if (const FieldAt place = fieldAt(kind, pointer); place.shape)
        search({pointer}, record, place, symbols, found);
    return found;
}

std::vector<const CurveSlot *> slotsNamed(const std::string &name, const std::vector<CurveSlot> &candidates)
{
    const std::string plain = withoutMarks(name);
    std::vector<const CurveSlot *> found;
    for (const CurveSlot &slot : candidates) {
        if (slot.name == name)
            return {&slot};
        if (endsLike(slot.name, plain))
            found.push_back(&slot);
    }
    return found;
}

Json curveSlotJson(const std::string &over, const Curve &curve)
{
    return over.empty() ? writeLeaf(curve) : writeLeaf(Value{.over = {over}, .curve = curve});
}

} // namespace jibarm
