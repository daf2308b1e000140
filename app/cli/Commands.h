#pragma once

#include "project/Reports.h"
#include "world/LevelError.h"

namespace jibarm {
struct Scenery;
}

namespace jibarm::cli {

enum ExitStatus {
    Success = 0,
    Failed = 1,  ///< The assets or the check failed.
    BadCall = 2, ///< The call was wrong, or a file could not be opened.
};

inline constexpr const char *noLevelAdvice = "names no level, so the camera meets nothing; --level gives it one";

/// Prints the error to standard error.
ExitStatus refuse(const FileError &error);
/// The status of a command that these diagnostics have stopped.
ExitStatus failureOf(const Diagnostics &diagnostics);
ExitStatus reportLevelError(const LevelError &error, ReportFormat format);
/// Gives no warning for a missing mesh, which is either not wanted or about to be reported by its loader.
Compiled compileToPlay(const Project &project);
/// Warnings about a level that did load, such as an implausible size.
Diagnostics doubtsAboutLevel(const Scenery &scenery);
bool fails(const Diagnostics &diagnostics, bool strict);
/// Prints the diagnostics to standard error, and says whether they let the command go on.
bool passes(const Diagnostics &diagnostics, bool strict);
/// "1 error", "2 errors"
std::string counted(size_t count, const std::string &noun);

} // namespace jibarm::cli
