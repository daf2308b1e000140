#pragma once

#include "bindings/c/EngineSpace.h"
#include "bindings/c/Structs.h"
#include "runtime/camera/Camera.h"

namespace jibarm::capi {

/// Draws the camera's explanation of its last update.
void writeDebugLines(const Camera &camera, const EngineSpace &space, ListWriter<jibarm_line> lines);

} // namespace jibarm::capi
