#pragma once

#include "editor/document/Document.h"

namespace jibarm {

/// Adds a level asset for the mesh and makes it the project's level, as one step to undo.
/// A level that the project gave in place becomes an asset too, so that it is not lost.
void importLevel(Document &document, const std::filesystem::path &mesh);

} // namespace jibarm
