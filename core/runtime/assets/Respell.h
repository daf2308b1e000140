#pragma once

#include "runtime/fields/Shape.h"

namespace jibarm {

/// Rewrites what has one clear meaning into the table's own spelling: the letter case of keys and choices,
/// quoted numbers and flags, 1.0 for 1, and numbers used as names. Everything else is left for the checks.
void respell(Json &record, const Shape &shape);

} // namespace jibarm
