#pragma once

#include "runtime/fields/Pruned.h"
#include "runtime/fields/Tables.h"
#include "runtime/math/Follow.h"
#include "runtime/support/BoundedList.h"

namespace jibarm {

/// Saves a camera's state as JSON, or loads it. Each part of the camera has one `keep(Archive &)` that does both.
/// Things go by name, so that the state fits edited assets. Takes hold it, so it may lack anything or hold nonsense:
/// what is missing keeps its fresh value, and whatever could index or overflow must be confined.
class Archive
{
public:
    static Archive saving(Json &json, const Symbols &symbols) { return {&json, nullptr, symbols}; }
    static Archive loading(const Json &json, const Symbols &symbols) { return {nullptr, &json, symbols}; }

    bool isLoading() const { return m_in != nullptr; }

    /// A number, a record of the field table, or any value that has a keep(). Defaults are left out.
    template <typename T>
    void keep(const char *key, T &value)
    {
        if (const Json *json = member(key))
            read(*json, value);
        else if (Json written = m_out ? write(value) : Json(); !written.is_null())
            (*m_out)[key] = std::move(written);
    }

    /// A number or an enum that must lie within these.
    template <typename T>
    void keep(const char *key, T &value, T low, T high)
    {
        auto number = double(value);
        keep(key, number);
        if (isLoading())
            value = confined(number, low, high);
    }

    /// An index among the names of this kind, which is -1 when the name is gone.
    void keepName(const char *key, NameKind kind, int &index);
    /// One number for each name of this kind.
    void keepNumbers(const char *key, NameKind kind, std::vector<double> &numbers);

    /// A part that has been made to fit the assets.
    template <typename Part, typename... Context>
    void keepPart(const char *key, Part &part, Context &...context)
    {
        static const Json nothing;
        const Json *json = member(key);
        Archive inner =
            m_out ? saving((*m_out)[key] = Json::object(), *m_symbols) : loading(json ? *json : nothing, *m_symbols);
        part.keep(inner, context...);
    }

    /// Calls `visit(archive, item)` for each item. A loaded one joins the list if that returns true.
    template <typename List, typename Visit>
    void keepEach(const char *key, List &list, Visit visit)
    {
        const Json *items = member(key);
        for (size_t i = 0; items && items->is_array() && i < items->size(); ++i) {
            Archive inner = loading((*items)[i], *m_symbols);
            if (std::remove_cvref_t<decltype(*list.begin())> item{}; visit(inner, item))
                list.insert(list.end(), item);
        }
        for (auto item = list.begin(); m_out && item != list.end(); ++item) {
            Archive inner = saving((*m_out)[key].emplace_back(Json::object()), *m_symbols);
            visit(inner, *item);
        }
    }

private:
    Archive(Json *out, const Json *in, const Symbols &symbols) : m_out(out), m_in(in), m_symbols(&symbols) {}

    template <typename T>
    static T confined(double number, T low, T high)
    {
        number = std::clamp(number, double(low), double(high));
        if constexpr (std::is_enum_v<T>)
            return T(int(number));
        else
            return T(number);
    }

    const Json *member(const char *key) const
    {
        const Json *json = m_in ? memberOf(*m_in, key) : nullptr;
        return json && !json->is_null() ? json : nullptr;
    }

    void keepMembers(View &view);
    void keepMembers(Pose &pose);
    void keepMembers(Ramp &ramp);
    void keepMembers(Horizon &horizon);
    template <typename T>
    auto keepMembers(T &value) -> decltype(value.keep(*this))
    {
        value.keep(*this);
    }

    /// Subjects and platforms are poses too, but have rows in the field table.
    template <typename T>
    static constexpr bool hasMembers = std::is_same_v<T, View> || std::is_same_v<T, Pose> || std::is_same_v<T, Ramp> ||
                                       std::is_same_v<T, Horizon> || requires(T value, Archive &archive)
    {
        value.keep(archive);
    };

    template <typename T>
    void read(const Json &json, T &value) const
    {
        if constexpr (hasMembers<T>)
            loading(json, *m_symbols).keepMembers(value = T{});
        else
            Codec<T>::read(json, value, plainField(), *m_symbols);
    }

    template <typename T>
    void read(const Json &json, std::optional<T> &value) const
    {
        value = T{};
        read(json, *value);
    }

    template <typename T>
    Json write(T &value) const
    {
        if constexpr (hasMembers<T>) {
            T fresh{};
            Json json = Json::object();
            Json standard = Json::object();
            saving(json, *m_symbols).keepMembers(value);
            saving(standard, *m_symbols).keepMembers(fresh);
            return without(std::move(json), standard);
        } else {
            return pruned(Codec<T>::write(value, plainField()), Codec<T>::shape());
        }
    }

    template <typename T>
    Json write(std::optional<T> &value) const
    {
        return value ? write(*value) : Json();
    }

    static const Field &plainField();
    static Json without(Json json, const Json &standard);

    Json *m_out;
    const Json *m_in;
    const Symbols *m_symbols;
};

/// A camera's saved state has no rows, but keeps each kind of name under keys of its own.
NameKind kindSavedAs(std::string_view key);
/// Whether every number in it is one that a camera can work with.
bool isSaneState(const Json &state);

} // namespace jibarm
