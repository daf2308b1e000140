#include "project/JsonMerge.h"

#include "project/JsonOrigins.h"
#include "runtime/assets/JsonText.h"
#include "runtime/fields/Codec.h"

#include <map>

namespace jibarm {

namespace {

/// One value in three versions. Null is a member that is absent.
struct Versions
{
    const Json *base;
    const Json *mine;
    const Json *theirs;

    static bool areSame(const Json *a, const Json *b) { return a && b ? *a == *b : a == b; }

    bool areBothChanged() const { return !areSame(base, mine) && !areSame(base, theirs) && !areSame(mine, theirs); }
    bool areAll(Json::value_t type) const
    {
        return base && mine && theirs && base->type() == type && mine->type() == type && theirs->type() == type;
    }
    Versions member(const std::string &key) const
    {
        return {memberOf(*base, key), memberOf(*mine, key), memberOf(*theirs, key)};
    }
};

const Shape *itemOf(const Shape *shape)
{
    return shape && shape->item ? &shape->item() : nullptr;
}

/// One side's list, by the items of the base that its own go on from.
struct ListSide
{
    ListSide(const Json &base, const Json &list) : items(list), origins(originsOf(base, list)), heirs(base.size())
    {
        for (size_t i = 0; i < origins.size(); ++i) {
            if (origins[i] == noOrigin)
                continue;
            // One that has nothing left of the old item has only taken its place.
            if (base[origins[i]].is_object() && base[origins[i]] != list[i] &&
                sharedFields(base[origins[i]], list[i]) == 0)
                origins[i] = noOrigin;
            else
                heirs[origins[i]] = &list[i];
        }
    }

    bool isReordered() const
    {
        std::vector<size_t> kept = origins;
        std::erase(kept, noOrigin);
        return !std::ranges::is_sorted(kept);
    }

    const Json &items;
    std::vector<size_t> origins;
    std::vector<const Json *> heirs; ///< For each item of the base; null where it has been removed.
};

struct Merger
{
    /// `shape` is null for what the field table does not know.
    std::optional<Json> value(const Versions &of, const Shape *shape, const std::string &pointer)
    {
        const Json *taken = Versions::areSame(of.base, of.theirs) ? of.mine : of.theirs;
        if (of.areBothChanged()) {
            if (of.areAll(Json::value_t::object))
                return object(of, shape && shape->form == Form::RecordOrId ? itemOf(shape) : shape, pointer);
            if (std::optional<Json> items = of.areAll(Json::value_t::array) ? list(of, shape, pointer) : std::nullopt)
                return items;
            const auto textOf = [](const Json *json) {
                return json ? json->dump(-1, ' ', false, Json::error_handler_t::replace) : "";
            };
            conflicts.push_back({pointer, textOf(of.mine), textOf(of.theirs)});
            taken = winner == Winner::Mine ? of.mine : of.theirs;
        }
        return taken ? std::optional(*taken) : std::nullopt;
    }

    Json object(const Versions &of, const Shape *shape, const std::string &pointer)
    {
        static const Json noFields = Json::object();
        Json keys = *of.theirs;
        keys.update(*of.mine);
        Json merged = Json::object();
        for (const auto &[key, either] : keys.get_ref<const Json::object_t &>()) {
            Versions versions = of.member(key);
            const Field *field = shape ? shape->find(key) : nullptr;
            // A group such as "lens" comes and goes with its fields. A zone does not.
            if (field && (field->shape().form == Form::Record || field->shape().form == Form::Map) &&
                versions.areBothChanged()) {
                for (const Json **side : {&versions.base, &versions.mine, &versions.theirs})
                    *side = *side ? *side : &noFields;
            }
            if (std::optional<Json> result =
                    value(versions, field ? &field->shape() : itemOf(shape), childPointer(pointer, key)))
                merged[key] = std::move(*result);
        }
        return merged;
    }

    /// None when both sides have put the items in another order.
    std::optional<Json> list(const Versions &of, const Shape *shape, const std::string &pointer)
    {
        Json merged = Json::array();
        const size_t count = of.base->size();
        if (shape && shape->form == Form::Array && of.mine->size() == count && of.theirs->size() == count) {
            for (size_t i = 0; i < count; ++i)
                merged.push_back(*value({&(*of.base)[i], &(*of.mine)[i], &(*of.theirs)[i]}, itemOf(shape),
                                        childPointer(pointer, i)));
            return merged;
        }
        const ListSide mine(*of.base, *of.mine);
        const ListSide theirs(*of.base, *of.theirs);
        if (!shape || shape->form != Form::List || (mine.isReordered() && theirs.isReordered()))
            return std::nullopt;

        // One side gives the order. What only the other has follows the item that it follows there.
        const ListSide &leader = mine.isReordered() ? mine : theirs;
        const ListSide &other = mine.isReordered() ? theirs : mine;
        std::map<size_t, std::vector<size_t>> followers;
        for (size_t i = 0, last = noOrigin; i < other.origins.size(); ++i) {
            if (other.origins[i] != noOrigin && leader.heirs[other.origins[i]])
                last = other.origins[i];
            else if (other.origins[i] != noOrigin ||
                     std::count(leader.items.begin(), leader.items.end(), other.items[i]) == 0)
                followers[last].push_back(i);
        }
        const auto add = [&](const ListSide &side, size_t i) {
            const size_t old = side.origins[i];
            if (old == noOrigin)
                merged.push_back(side.items[i]);
            else if (std::optional<Json> item = value({&(*of.base)[old], mine.heirs[old], theirs.heirs[old]},
                                                      itemOf(shape), childPointer(pointer, old)))
                merged.push_back(std::move(*item));
        };
        const auto addFollowersOf = [&](size_t origin) {
            for (const size_t i : std::exchange(followers[origin], {}))
                add(other, i);
        };
        addFollowersOf(noOrigin);
        for (size_t i = 0; i < leader.origins.size(); ++i) {
            add(leader, i);
            addFollowersOf(leader.origins[i]);
        }
        return merged;
    }

    Winner winner;
    std::vector<MergeConflict> &conflicts;
};

} // namespace

Json mergedJson(const Json &base, const Json &mine, const Json &theirs, const Shape &shape, Winner winner,
                std::vector<MergeConflict> &conflicts)
{
    return *Merger{winner, conflicts}.value({&base, &mine, &theirs}, &shape, {});
}

} // namespace jibarm
