#pragma once

#include "world/LevelMesh.h"

#include <functional>

// An imported mesh as flat bytes: a header, the vertices and triangles as they lie in memory, then the objects and the
// warnings. It is for one machine, since it keeps that machine's byte order.

namespace jibarm {

/// Each passes exactly `count` bytes, or returns false.
using ByteWriter = std::function<bool(const void *bytes, std::size_t count)>;
using ByteReader = std::function<bool(void *bytes, std::size_t count)>;

/// Marks, and the file names of warnings, are left out: they do not come from the mesh's file.
bool writeMeshStream(const LevelMesh &mesh, const ByteWriter &write);
/// None unless the bytes are a whole mesh that is safe to use, within the limits of a level.
std::optional<LevelMesh> readMeshStream(const ByteReader &read);

} // namespace jibarm
