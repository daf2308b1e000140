#pragma once

#include "runtime/assets/Reporter.h"

#include <functional>

namespace jibarm {

/// A value that an asset gives to a field of the table, or an item of one.
struct FieldVisit
{
    const Json &json;
    const Shape &shape;
    const Field &field; ///< For an item, its container's row.
    const Place &asset;
    const FieldVisit *parent = nullptr;
    const Shape *record = nullptr; ///< What it is a field of; null for an item.
    std::string_view key;
    size_t index = 0;

    /// Made on demand, because nearly every value has nothing to report.
    Place place() const;
};

/// Visits every such value in `json`, outer before inner, whatever else is wrong with it.
void walkFields(const Place &asset, const Json &json, const std::function<void(const FieldVisit &)> &visit);

/// Whether null would stand for a number there. Elsewhere it means the same as leaving the field out.
bool nullHidesNumber(const Field &field, const Shape &record);
bool isNumeric(const Shape &shape);

} // namespace jibarm
