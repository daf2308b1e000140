#pragma once

#include "runtime/assets/Asset.h"

#include <nlohmann/json.hpp>

#include <unordered_set>

namespace jibarm {

/// Lays a record over the one that it extends. Records and maps merge key by key; values and lists replace whole,
/// except that null in an array of values inherits that component.
void layOver(Json &base, const Json &own, const Shape &shape);

/// The modes of a project, by what they extend.
class ModeFamilies
{
public:
    /// The assets must outlive this. Of two modes with one id, the first counts.
    explicit ModeFamilies(std::span<const Asset> assets);

    const Asset *parentOf(const Asset &mode) const;
    bool extendsItself(const Asset &mode) const;
    /// The mode's fields over those of its ancestors. Each mode is worked out once, however long the line.
    const Json &merged(const Asset &mode) const;
    /// The same over the defaults.
    Json resolved(const Asset &mode) const;

private:
    std::unordered_map<std::string, const Asset *> m_modes;
    std::unordered_set<const Json *> m_circular;
    mutable std::unordered_map<const Json *, Json> m_merged;
};

} // namespace jibarm
