#pragma once

#include "runtime/assets/Reporter.h"
#include "runtime/settings/CameraSet.h"

namespace jibarm {

/// After the modes have been read. The cues must still be in the file's order.
void checkSequence(const Sequence &sequence, const CameraSet &set, const Place &place);

} // namespace jibarm
