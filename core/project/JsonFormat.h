#pragma once

#include "runtime/fields/Shape.h"

namespace jibarm {

/// JSON as a person would lay it out, so that it reads and diffs well: what fits on a line stays on one.
std::string formatJson(const Json &json);

} // namespace jibarm
