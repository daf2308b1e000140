#pragma once

#include "playtest/Playtest.h"

namespace jibarm {

/// Whether a camera that follows the subject faces away from it, so that none of it is in the picture. A view that may
/// look elsewhere on purpose never does, and nor does one that lost the subject to a wall or to the player's pitch.
bool isSubjectOffscreen(const Playtest &playtest);

} // namespace jibarm
