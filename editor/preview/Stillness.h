#pragma once

#include "playtest/Playtest.h"

namespace jibarm {

/// Whether the camera, its graph and the character would stay as they are if time went on with no input.
/// It plays a copy ahead, so it sees a timer that is yet to run out, or a platform that is yet to arrive.
bool wouldStayStill(const Playtest &playtest);

} // namespace jibarm
