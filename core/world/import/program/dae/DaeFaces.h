#pragma once

#include "world/import/program/dae/DaeDocument.h"

namespace jibarm {

/// Adds the faces of one child of a <mesh>. False if it is of a kind that may hold faces, but is not known.
bool addDaeFaces(Xml element, MeshBuilder &builder);

} // namespace jibarm
