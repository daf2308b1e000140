#pragma once

#include "project/curves/CurveCollector.h"
#include "runtime/assets/JsonText.h"

namespace jibarm {

/// Reads Unreal's CurveFloat, CurveVector and CurveTable assets with their tangents, as its own JSON export and FModel
/// write them. False when the JSON holds none.
bool readCurveAssets(const Json &json, const SourceMap &places, CurveCollector &found);

} // namespace jibarm
