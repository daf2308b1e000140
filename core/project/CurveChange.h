#pragma once

#include "runtime/fields/Shape.h"

namespace jibarm {

/// A curve as its file has it, changed so that it means the same as `wanted`. The author's own fields stay, on the
/// curve and on each key that is still there, and so does all that a key spells out although it need not.
Json withCurveChanged(const Json &written, const Json &wanted);

} // namespace jibarm
