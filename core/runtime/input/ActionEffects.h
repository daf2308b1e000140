#pragma once

#include "runtime/director/ModifierChain.h"
#include "runtime/modes/Rig.h"

namespace jibarm {

/// Does what the project says an action does to the camera.
void applyActionEffect(const Name &name, const ActionEffect &effect, bool pressed, Rig &rig, ModifierChain &modifiers,
                       const Symbols &symbols);

} // namespace jibarm
