#pragma once

#include "runtime/assets/Rules.h"

// Checks of framing, targeting and what a level holds.

namespace jibarm {

void checkShot(const Mode &mode, const Place &place, const ModeFamilies &families);
void checkTargeting(const CameraSet &set, const Place &project);
void checkLayout(const LevelLayout &level, const CameraSet &set, const Place &place);

} // namespace jibarm
