#include "fuzz/Targets.h"
#include "runtime/assets/Asset.h"
#include "runtime/fields/Codec.h"

#include <random>

namespace jibarm::fuzz {

namespace {

/// Makes up values that mostly suit their fields, with the ends of each range among them.
class AssetMutator
{
public:
    explicit AssetMutator(unsigned seed) : m_random(seed) {}

    std::string run(std::string_view input)
    {
        std::vector<std::string> files;
        std::vector<Json> parsed;
        for (size_t start = 0, end = 0; start < input.size(); start = end + 1) {
            end = std::min(input.find(fileBreak, start), input.size());
            files.emplace_back(input.substr(start, end - start));
            parsed.push_back(Json::parse(files.back(), nullptr, false));
            declareNames(parsed.back());
        }
        const size_t chosen = below(8) == 0 ? files.size() : below(files.size());
        if (chosen == files.size()) {
            files.emplace_back();
            parsed.emplace_back();
        }
        Json &asset = parsed[chosen];
        const AssetKindInfo *kind = kindOf(asset);
        if (!kind) {
            kind = &assetKinds()[below(assetKinds().size())];
            asset = assetHeader(kind->kind, kind->kind == AssetKind::Project ? "" : anyName());
            asset.update(invent(kind->shape(), {}, 0));
        }
        change(asset, kind->shape(), {});
        files[chosen] = asset.dump();
        if (files.size() > 2 && below(20) == 0)
            files.erase(files.begin() + std::ptrdiff_t(below(files.size())));

        std::string joined;
        for (const std::string &file : files)
            joined.append(file).append(1, fileBreak);
        return joined;
    }

private:
    size_t below(size_t count) { return count == 0 ? 0 : m_random() % count; }

    template <typename List>
    auto oneOf(const List &list)
    {
        return list[below(std::size(list))];
    }

    static const AssetKindInfo *kindOf(const Json &asset)
    {
        const std::string name = textMember(asset, "kind");
        const auto found = std::ranges::find(assetKinds(), name, &AssetKindInfo::name);
        return found == assetKinds().end() ? nullptr : &*found;
    }

    void declareNames(const Json &asset)
    {
        const AssetKindInfo *kind = kindOf(asset);
        if (kind && kind->ids != NameKind::None)
            m_symbols.declare(kind->ids, textMember(asset, "id"));
        for (size_t i = 0; kind && i < kind->shape().fields.size(); ++i) {
            const Field &field = kind->shape().fields[i];
            const Json *map = memberOf(asset, field.key);
            if (field.declares && map && map->is_object()) {
                for (const auto &item : map->items())
                    m_symbols.declare(field.keyNames, item.key());
            }
        }
    }

    /// There are few, so that what one field declares another is likely to name.
    std::string anyName() { return oneOf(std::array{"a", "b", "c", "a", "b", "stand", "crouch"}); }

    std::string nameOf(NameKind kind)
    {
        return m_symbols.names(kind).empty() || below(10) == 0 ? anyName() : oneOf(m_symbols.names(kind));
    }

    double numberFor(const Field &field)
    {
        const double number =
            oneOf(std::array{0.0,   0.0,   1.0,   -1.0,   2.0,  0.05,   0.1,    0.2, 0.5,       30.0,     90.0,
                             -90.0, 180.0, 300.0, -300.0, 1e-9, 1e-300, 5e-324, 1e6, field.min, field.max});
        return below(30) == 0 ? number : std::clamp(number, field.min, field.max);
    }

    Json inventCurve(const Field &field, Json curve)
    {
        const Shape &key = Codec<Curve>::shape().find("keys")->shape().item();
        curve["keys"] = Json::array();
        for (size_t i = below(5); i > 0; --i) {
            curve["keys"].push_back(invent(key, {}, 0));
            curve["keys"].back()["v"] = numberFor(field);
        }
        return curve;
    }

    Json invent(const Shape &shape, const Field &field, int depth)
    {
        switch (shape.form) {
        case Form::Number:
            return numberFor(field);
        case Form::Integer:
            return std::llround(numberFor(field));
        case Form::Flag:
            return below(2) == 0;
        case Form::Text:
            return field.allowsAny && below(3) == 0 ? "*" : nameOf(field.names);
        case Form::Choice:
            return oneOf(field.choices);
        case Form::Scalar:
            return oneOf(std::array<Json, 3>{numberFor(field), true, anyName()});
        case Form::Condition:
            return oneOf(std::array{"", "true", "speed > 10", "modeTime >= 0.1", "stance == crouch", "not pitch < 0"});
        case Form::Value:
            if (below(3) == 0)
                return inventCurve(field, {{"over", nameOf(NameKind::Parameter)}});
            return below(8) == 0 ? Json{{"output", nameOf(NameKind::Output)}} : Json(numberFor(field));
        case Form::Curve:
            return inventCurve(field, Json::object());
        case Form::Array:
        case Form::List: {
            Json list = Json::array();
            for (size_t i = shape.count ? shape.count : depth > 3 ? 0 : 1 + below(3); i > 0; --i)
                list.push_back(invent(shape.item(), field, depth + 1));
            return list;
        }
        case Form::Map:
            return {{field.declares ? anyName() : nameOf(field.keyNames), invent(shape.item(), field, depth + 1)}};
        case Form::RecordOrId:
            return below(2) == 0 ? Json(nameOf(field.names)) : invent(shape.item(), field, depth);
        case Form::Record:
        case Form::State:
            break;
        }
        Json record = Json::object();
        for (const Field &member : shape.fields) {
            if (member.required || (depth < 4 && below(shape.fields.size()) < 2))
                record[member.key] = invent(member.shape(), member, depth + 1);
        }
        return record;
    }

    void change(Json &json, const Shape &shape, const Field &field)
    {
        if (json.is_object() && !shape.fields.empty() && (shape.form == Form::Record || below(4) != 0)) {
            const Field &member = shape.fields[below(shape.fields.size())];
            if (below(12) == 0)
                json.erase(member.key);
            else
                change(json[member.key], member.shape(), member);
        } else if (shape.form == Form::State && json.is_structured() && !json.empty() && below(20) != 0) {
            change(*std::next(json.begin(), std::ptrdiff_t(below(json.size()))), shape, field);
        } else if (shape.form == Form::State) {
            json = below(4) == 0 ? Json(anyName()) : Json(numberFor(field));
        } else if (json.is_object() && shape.form == Form::RecordOrId && below(4) != 0) {
            change(json, shape.item(), field);
        } else if (json.is_structured() && !json.empty() && shape.item && below(3) != 0) {
            change(*std::next(json.begin(), std::ptrdiff_t(below(json.size()))), shape.item(), field);
        } else if (json.is_array() && shape.form == Form::List) {
            json.push_back(invent(shape.item(), field, 1));
        } else if (json.is_object() && shape.form == Form::Map) {
            json.update(invent(shape, field, 1));
        } else if (below(25) == 0 && !field.key.empty()) {
            json = oneOf(std::array<Json, 6>{nullptr, "", -1e300, true, Json::array({nullptr}), Json::object()});
        } else {
            json = invent(shape, field, 0);
        }
    }

    std::minstd_rand m_random;
    Symbols m_symbols;
};

} // namespace

std::string mutatedAssets(std::string_view input, unsigned seed)
{
    return AssetMutator(seed).run(input);
}

} // namespace jibarm::fuzz
