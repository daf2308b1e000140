#pragma once

#include "analysis/metrics/FrameSample.h"

namespace jibarm {

/// The text of a self-contained .gltf file with the view as an animated camera, and the subject's center as an empty
/// node. It is in the space of the level's own file, or in meters with Y up when there is no level. The playtest
/// supplies that level and the screen's shape. There must be a frame.
std::string cameraGltf(FrameSamples frames, const Playtest &playtest, const std::string &name);

/// Whether cameraGltf() wrote this text, so that replacing it loses no model.
bool isCameraGltf(std::string_view text);

} // namespace jibarm
