#include "project/JsonOrigins.h"

#include "runtime/fields/Codec.h"

#include <map>

namespace jibarm {

const Json &childAt(const Json &container, size_t index)
{
    return container.is_object() ? (container.get_ref<const Json::object_t &>().begin() + index)->second
                                 : container[index];
}

const std::string &keyAt(const Json &object, size_t index)
{
    return (object.get_ref<const Json::object_t &>().begin() + index)->first;
}

size_t sharedFields(const Json &a, const Json &b)
{
    size_t count = 0;
    for (auto member = a.begin(); a.is_object() && member != a.end(); ++member) {
        const Json *twin = memberOf(b, member.key());
        count += twin && *twin == *member;
    }
    return count;
}

std::vector<size_t> originsOf(const Json &before, const Json &after)
{
    std::vector<size_t> origins(after.size(), noOrigin);
    const auto nameOf = [](const Json &json, size_t i) { return json.is_object() ? keyAt(json, i) : json[i].dump(); };
    std::vector<size_t> added;
    std::multimap<std::string, size_t> unclaimed;
    const auto staysInPlace = [&](size_t i) {
        return before.is_array() && before.size() == after.size() && before[i] == after[i];
    };
    for (size_t i = 0; i < before.size(); ++i) {
        if (!staysInPlace(i))
            unclaimed.emplace(nameOf(before, i), i);
    }
    for (size_t i = 0; i < after.size(); ++i) {
        if (staysInPlace(i)) {
            origins[i] = i;
        } else if (const auto [first, end] = unclaimed.equal_range(nameOf(after, i)); first != end) {
            origins[i] = unclaimed.extract(first).mapped();
        } else {
            added.push_back(i);
        }
    }

    std::vector<size_t> gone;
    gone.reserve(unclaimed.size());
    for (const auto &[name, index] : unclaimed)
        gone.push_back(index);
    std::ranges::sort(gone);
    constexpr size_t mostComparisons = 10'000;
    if (gone.size() == added.size() || gone.size() * added.size() > mostComparisons) {
        for (size_t i = 0; i < std::min(gone.size(), added.size()); ++i)
            origins[added[i]] = gone[i];
        return origins;
    }
    for (const size_t old : gone) {
        const auto likeness = [&](size_t i) { return sharedFields(childAt(before, old), childAt(after, i)); };
        if (const auto best = std::ranges::max_element(added, {}, likeness); best != added.end() && likeness(*best)) {
            origins[*best] = old;
            added.erase(best);
        }
    }
    return origins;
}

} // namespace jibarm
