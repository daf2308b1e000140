#include "runtime/assets/SizeCheck.h"

#include <nlohmann/json.hpp>

namespace jibarm {

namespace {

/// Lists that may be this long count together with those of the same name, or nesting would multiply their limit.
constexpr size_t longList = 10'000;

class SizeChecker
{
public:
    /// Gives the pointer, from `json`, of what is too large. It is put together only then, since takes are long.
    std::optional<std::string> findExcess(const Json &json, const Shape &shape, const Field &field)
    {
        if (!json.is_structured())
            return std::nullopt;
        if (shape.form == Form::RecordOrId)
            return findExcess(json, shape.item(), field);
        if (shape.item)
            return findInItems(json, shape, field);
        if (!json.is_object())
            return std::nullopt;
        for (const auto &[key, member] : json.get_ref<const Json::object_t &>()) {
            const Field *row = member.is_structured() ? shape.find(key) : nullptr;
            if (const auto below = row ? findExcess(member, row->shape(), *row) : std::nullopt)
                return childPointer({}, key) + *below;
        }
        return std::nullopt;
    }

    std::string limit;

private:
    std::optional<std::string> findInItems(const Json &json, const Shape &shape, const Field &field)
    {
        const bool isShared = shape.form == Form::List && field.maxItems >= longList;
        if (isShared)
            m_counts[field.key] += json.size();
        // A short list with a few items too many is left to the form check, so that the editor still opens its asset.
        if (shape.form == Form::List && (isShared ? m_counts[field.key] > field.maxItems : json.size() > longList)) {
            limit = (isShared ? "an asset may have " : "this list may have ") + std::to_string(field.maxItems) + " " +
                    field.key + " at most";
            return std::string();
        }
        size_t index = 0;
        for (auto item = json.begin(); item != json.end(); ++item, ++index) {
            if (const auto below = findExcess(*item, shape.item(), field))
                return (json.is_object() ? childPointer({}, item.key()) : childPointer({}, index)) + *below;
        }
        return std::nullopt;
    }

    std::map<std::string, size_t> m_counts;
};

} // namespace

bool isWithinLimits(const Json &json, const Shape &shape, const Place &place)
{
    SizeChecker checker;
    const std::optional<std::string> pointer = checker.findExcess(json, shape, {});
    if (pointer)
        place.reporter->at(*place.asset, *pointer).error("too-large", checker.limit);
    return !pointer;
}

} // namespace jibarm
