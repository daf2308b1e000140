#pragma once

#include "project/FileChanges.h"
#include "runtime/fields/Shape.h"
#include "runtime/settings/CameraSet.h"

namespace jibarm {

inline constexpr const char *bundleFileName = "cameras.json";

Json bundleJson(CameraSet cameras);

/// Writes the bundle and one self-contained file a mode, all or none, and removes the exports of modes that are gone.
/// It replaces nothing but an earlier export.
std::optional<FileError> exportCameras(const CameraSet &cameras, const std::filesystem::path &folder);

} // namespace jibarm
