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

} // namespace jibarm
