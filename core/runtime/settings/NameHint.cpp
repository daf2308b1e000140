#include "runtime/settings/NameHint.h"

#include "runtime/support/Text.h"

namespace jibarm {

namespace {

/// Godot takes a hint anywhere after "$", or at the end after "-" or "_", where a copy's number may follow it.
bool hasHint(std::string_view lowerName, const std::string &hint)
{
    const std::string_view name = lowerName.substr(0, lowerName.find_last_not_of("0123456789._ \t") + 1);
    return name.ends_with("-" + hint) || name.ends_with("_" + hint) || name.find("$" + hint) != name.npos;
}

} // namespace

NameHint nameHint(std::string_view name)
{
    const std::string lower = lowered(name);
    if (hasHint(lower, "noimp") || hasHint(lower, "occonly"))
        return NameHint::LeftOutWithChildren;
    if (hasHint(lower, "navmesh"))
        return NameHint::LeftOut;
    // Maya puts a namespace before the names of what it imports or references.
    const std::string_view prefix = std::string_view(lower).substr(lower.rfind(':') + 1, 4);
    const bool collides = hasHint(lower, "colonly") || hasHint(lower, "convcolonly") || prefix == "ucx_" ||
                          prefix == "ubx_" || prefix == "usp_" || prefix == "ucp_";
    return collides ? NameHint::Collision : NameHint::None;
}

} // namespace jibarm
