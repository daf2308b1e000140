#pragma once

#include "editor/document/Document.h"

namespace jibarm {

/// Adds a level asset for the mesh and makes it the project's level, as one step to undo.
/// A level that the project gave in place becomes an asset too, so that it is not lost, and its takes stay in it.
void importLevel(Document &document, const std::filesystem::path &mesh);
/// Makes a level asset the project's level, keeping one given in place in the same way.
void switchLevel(Document &document, const std::string &id);

} // namespace jibarm
