#pragma once

#include <string>
#include <vector>

namespace jibarm {

/// The things that settings refer to by name. Each kind has its own names.
enum class NameKind {
    None,
    Mode,
    Graph,
    Shake,
    Modifier,
    Level,
    Take,
    Parameter,
    Output,
    ModeOutput,
    Context,
    Action,
    Zone,
    Rail,
    PlacedCamera,
    Move,
    Sequence,
    Role,
    Target
};
inline constexpr size_t nameKindCount = size_t(NameKind::Target) + 1;

/// A name, and once compiled its index among the names of its kind.
struct Ref
{
    std::string name;
    int index = -1;

    bool isSet() const { return index >= 0; }
};

template <typename T>
struct Entry
{
    Ref key;
    T value{};
};

/// A JSON object whose keys the author chooses.
template <typename T>
using Map = std::vector<Entry<T>>;

/// The value whose key has this compiled name; null when there is none.
template <typename T>
const T *valueNamed(const Map<T> &map, const Ref &name)
{
    for (const Entry<T> &entry : map) {
        if (name.isSet() && entry.key.index == name.index)
            return &entry.value;
    }
    return nullptr;
}

} // namespace jibarm
