#include "project/CurveChange.h"

#include "runtime/fields/Tables.h"

#include <map>

namespace jibarm {

namespace {

Json withRecordChanged(Json written, const Json &wanted, const Shape &shape)
{
    for (const Field &field : shape.fields) {
        const Json *member = memberOf(written, field.key);
        const Json *standard = memberOf(shape.defaults(), field.key);
        if (member && !memberOf(wanted, field.key) && !(standard && *standard == *member))
            written.erase(field.key);
    }
    written.update(wanted);
    return written;
}

/// The key as Jibarm would write it.
Json plainKey(const Json &key)
{
    Curve curve;
    readLeaf({{"keys", Json::array({key})}}, curve, {}, {});
    return writeLeaf(curve)["keys"][0];
}

double numberIn(const Json &key, const char *field)
{
    const Json *number = memberOf(key, field);
    return number && number->is_number() ? number->get<double>() : 0;
}

/// For each wanted key that goes on from a written one, the index of that.
std::map<size_t, size_t> keyOrigins(const Json &written, const Json &wanted)
{
    const auto pointOf = [](const Json &key) { return std::pair(numberIn(key, "t"), numberIn(key, "v")); };
    std::multimap<std::pair<double, double>, size_t> unclaimed;
    for (size_t i = 0; i < written.size(); ++i)
        unclaimed.emplace(pointOf(written[i]), i);
    std::map<size_t, size_t> origins;
    std::vector<size_t> others;
    for (size_t i = 0; i < wanted.size(); ++i) {
        if (const auto [first, end] = unclaimed.equal_range(pointOf(wanted[i])); first != end)
            origins[i] = unclaimed.extract(first).mapped();
        else
            others.push_back(i);
    }
    // Keys that are moved together keep their order. When keys come or go as well, those that stay keep their times.
    const bool areMoved = others.size() == unclaimed.size();
    for (const size_t i : others) {
        const double t = numberIn(wanted[i], "t");
        const auto old = areMoved ? unclaimed.begin() : unclaimed.lower_bound({t, -HUGE_VAL});
        if (areMoved || (old != unclaimed.end() && old->first.first == t))
            origins[i] = unclaimed.extract(old).mapped();
    }
    return origins;
}

Json withKeysChanged(const Json &written, const Json &wanted)
{
    const std::map<size_t, size_t> origins = keyOrigins(written, wanted);
    const bool isInOrder = std::is_sorted(written.begin(), written.end(), [](const Json &a, const Json &b) {
        return numberIn(a, "t") < numberIn(b, "t");
    });
    std::map<size_t, Json> byPlace;
    for (size_t i = 0; i < wanted.size(); ++i) {
        const auto origin = origins.find(i);
        const Json *old = origin == origins.end() ? nullptr : &written[origin->second];
        Json &key = byPlace[isInOrder ? i : old ? origin->second : written.size() + i];
        if (!old || !old->is_object() || !wanted[i].is_object())
            key = wanted[i];
        else if (*old == wanted[i] || plainKey(*old) == wanted[i])
            key = *old;
        else
            key = withRecordChanged(*old, wanted[i], Table<CurveKey>::shape());
    }
    Json keys = Json::array();
    for (auto &[place, key] : byPlace)
        keys.push_back(std::move(key));
    return keys;
}

} // namespace

Json withCurveChanged(const Json &written, const Json &wanted)
{
    Json changed = withRecordChanged(written, wanted, Codec<Value>::shape());
    const Json *before = memberOf(written, "keys");
    if (const Json *after = memberOf(wanted, "keys"); before && after && before->is_array() && after->is_array())
        changed["keys"] = withKeysChanged(*before, *after);
    return changed;
}

} // namespace jibarm
