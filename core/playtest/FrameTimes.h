#pragma once

#include "runtime/assets/Diagnostic.h"

namespace jibarm {

/// The steps in seconds. The text has one a line, or is a profiler's table whose headings say what it holds. Numbers
/// that look like anything but what the file says they are give an error.
std::vector<double> readFrameTimes(const std::string &text, const std::string &file, Diagnostics &diagnostics);

} // namespace jibarm
