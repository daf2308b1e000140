#pragma once

#include "runtime/fields/Shape.h"

namespace jibarm {

/// `kept` with the changes that lead from `base` to `changed`. Where both differ from `base` in one value, or in the
/// length of one list, that is a conflict, and `kept` stays. `shape` is null for what the field table does not know.
Json mergedJson(const Json &base, const Json &changed, const Json &kept, const Shape *shape, bool &conflicts);

} // namespace jibarm
