#pragma once

#include "runtime/assets/Diagnostic.h"
#include "runtime/takes/Take.h"

namespace jibarm {

/// A recording as a file, with one frame a line.
std::string recordingText(const Take &take, const std::string &id);

/// The requests of one event, given as JSON without its `t`. It gets the checks that a take's events get, and a field
/// that would do nothing is an error. With errors, there are no requests.
Requests readEvent(std::string_view text, const Symbols &symbols, Diagnostics &diagnostics);

} // namespace jibarm
