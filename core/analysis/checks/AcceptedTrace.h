#pragma once

#include "playtest/Playtest.h"
#include "runtime/assets/Diagnostic.h"

#include <filesystem>

namespace jibarm {

/// The frame rate at which takes are measured and traces are kept.
inline constexpr double checkedFps = 60;

struct TracePoint
{
    double t = 0;
    View view; ///< Its position, rotation and FOV.
    std::optional<Vec3> subject;
    std::string mode;
};

/// The camera's path as somebody last approved it.
using AcceptedTrace = std::vector<TracePoint>;

/// takes/tour.json keeps its trace in takes/tour.trace.csv.
std::filesystem::path acceptedTraceFile(const std::filesystem::path &takeFile);
/// The traces in a project's folder that belong to none of these files, sorted.
std::vector<std::filesystem::path> orphanedTraces(const std::filesystem::path &root,
                                                  const std::vector<std::filesystem::path> &takeFiles);
/// Plays the take, and gives what `jibarm simulate` would print.
std::string traceText(Playtest playtest);
/// Reads such a text, also after a spreadsheet has saved it. None when an error was added.
std::optional<AcceptedTrace> readAcceptedTrace(std::string_view text, const std::string &file,
                                               Diagnostics &diagnostics);

} // namespace jibarm
