#pragma once

#include "project/Project.h"

namespace jibarm {

struct CheckCache;

/// The rules that a game can do without: each finds something that plays, but hardly as it was meant to.
/// They run whatever errors `compiled` has, and pass over only what those errors make unknowable.
/// A cache must be the one that `compiled` was just made with.
Diagnostics lintProject(const Project &project, const Compiled &compiled, const MeshOpener &openMesh,
                        CheckCache *cache = nullptr);

/// Gives each diagnostic the severity that the project's `rules` ask for, and checks those rules.
void applyRuleLevels(const Project &project, Diagnostics &diagnostics);

} // namespace jibarm
