#pragma once

#include "runtime/assets/Reporter.h"

namespace jibarm {

/// Reports the first list of the asset that is beyond its limit. This comes before reading, which takes hundreds of
/// bytes for each item, however short its text is.
bool isWithinLimits(const Json &json, const Shape &shape, const Place &place);

} // namespace jibarm
