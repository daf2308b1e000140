#pragma once

#include "runtime/assets/Reporter.h"

namespace jibarm {

/// Holds an asset against the field table: types, ranges, choices, unknown and missing fields, and names.
void checkForm(const Place &asset, const Symbols &symbols);
/// For JSON that is not a whole asset.
void checkForm(const Place &place, const Shape &shape, const Symbols &symbols);

} // namespace jibarm
