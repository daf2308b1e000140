#pragma once

#include "runtime/host/Collision.h"
#include "world/LevelMesh.h"

namespace jibarm {

/// Finds objects by a pattern, where * is any text and ? any one character. It borrows their names.
class ObjectNames
{
public:
    explicit ObjectNames(const std::vector<LevelObject> &objects);

    /// In rising order. Only names that begin as the pattern does are looked at.
    std::vector<ObjectId> matching(std::string_view pattern) const;

private:
    std::vector<std::pair<std::string_view, ObjectId>> m_sorted;
};

/// Gives each object the mark of the last rule that matches it. One that no rule has matched gets what its role calls
/// for, which may be to lose its triangles.
LevelMesh marked(LevelMesh mesh, const std::vector<MarkRule> &rules);

} // namespace jibarm
