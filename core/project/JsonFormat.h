#pragma once

#include "runtime/fields/Shape.h"

namespace jibarm {

inline constexpr size_t jsonLineWidth = 120;

/// JSON as a person would lay it out, so that it reads and diffs well: what fits on a line stays on one.
std::string formatJson(const Json &json);

struct JsonLayout
{
    std::string indent; ///< Of the line on which the value begins.
    std::string step = "  ";
    std::string newline = "\n";
};

/// The same for one value, which begins at this column of a text.
std::string formatJsonValue(const Json &json, const JsonLayout &layout, size_t column);

} // namespace jibarm
