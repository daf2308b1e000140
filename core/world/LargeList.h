#pragma once

#include "world/import/Platform.h"

namespace jibarm {

/// Reserves room in a list that may be many megabytes. Most of the time to fill one goes to faults on fresh pages.
template <typename List>
void reserveLarge(List &list, std::size_t count)
{
    list.reserve(count);
    preferLargePages(list.data(), count * sizeof(typename List::value_type));
}

} // namespace jibarm
