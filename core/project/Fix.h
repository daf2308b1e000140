#pragma once

#include "project/Validate.h"

namespace jibarm {

/// One mend may uncover or hold up another, so mending goes in rounds.
inline constexpr int mostMendingRounds = 10;

struct FixOutcome
{
    Diagnostics mended; ///< The problems that are gone, with the mend that each got.
    std::vector<FileError> unwritten;
};

/// Applies the safe mends to the files that validatePaths() checks. Each file keeps its encoding and everything else.
FixOutcome fixPaths(const std::vector<std::filesystem::path> &paths);

} // namespace jibarm
