#pragma once

#include "runtime/modes/Roles.h"
#include "runtime/settings/Mode.h"

namespace jibarm {

/// All of a view but its pose and its focus. `wider` is added to the field of view.
View lensView(const LensSettings &lens, const ValueInputs &inputs, double wider, double fovScale);

/// The point that the lens is focused on; none for a fixed distance, and while nothing asks for a focus.
std::optional<Vec3> focusPoint(const LensSettings &lens, const ValueInputs &inputs, const SubjectBody &framed,
                               const Roles *roles);

} // namespace jibarm
