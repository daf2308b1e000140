#pragma once

#include "runtime/assets/Asset.h"

#include <nlohmann/json.hpp>

namespace jibarm::test {

/// Adds the pointer of everything below `json`, which is itself at `pointer`.
inline void collectPointers(const Json &json, const std::string &pointer, std::vector<std::string> &pointers)
{
    if (!json.is_structured())
        return;
    for (const auto &item : json.items()) {
        const std::string child = childPointer(pointer, item.key());
        pointers.push_back(child);
        collectPointers(item.value(), child, pointers);
    }
}

} // namespace jibarm::test
