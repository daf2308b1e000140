#pragma once

#include "runtime/fields/Shape.h"

namespace jibarm {

inline constexpr size_t noOrigin = std::string::npos;

/// For each member or item of `after`, the index of the one in `before` that it goes on from. Members go by their keys
/// and items by their values; what is left over has been renamed or edited.
std::vector<size_t> originsOf(const Json &before, const Json &after);

const Json &childAt(const Json &container, size_t index);
const std::string &keyAt(const Json &object, size_t index);
/// How many fields two objects have with the same value.
size_t sharedFields(const Json &a, const Json &b);

} // namespace jibarm
