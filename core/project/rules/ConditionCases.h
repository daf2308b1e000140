#pragma once

#include "runtime/settings/Condition.h"
#include "runtime/settings/Symbols.h"

namespace jibarm {

/// Whether some values of the parameters make `condition` hold and none of the `rivals`. It tries a value from each
/// stretch that the conditions tell apart. Where those are too many it says yes, so a no is always true.
bool canHoldAlone(const Condition &condition, std::span<const Condition *const> rivals, const Symbols &symbols);

} // namespace jibarm
