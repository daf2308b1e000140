#pragma once

#include "runtime/director/ModifierChain.h"
#include "runtime/modes/Rig.h"

namespace jibarm {

/// Does what the project says an action does to the camera. Its overrides use owners with the top bit set.
void applyActionEffect(const Entry<ActionEffect> &action, bool pressed, Rig &rig, ModifierChain &modifiers,
                       const Symbols &symbols);

} // namespace jibarm
