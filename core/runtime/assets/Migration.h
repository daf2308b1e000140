#pragma once

#include "runtime/fields/Shape.h"

#include <span>

namespace jibarm {

/// Rewrites an asset from one format version to the next. It gets the JSON as it was typed, in any letter case.
using MigrationStep = void (*)(Json &asset, std::string_view kind);

/// The first step takes version 1 to 2, and so on: one step for each version after the first.
std::span<const MigrationStep> migrationSteps();

} // namespace jibarm
