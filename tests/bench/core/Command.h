#pragma once

#include "bench/harness/Figures.h"

namespace jibarm::bench {

/// A whole run of a program.
struct Command
{
    std::vector<std::string> arguments;
    std::string cache = "off"; ///< JIBARM_CACHE.
    std::string program = JIBARM_PROGRAM;

    struct Result
    {
        double seconds = 0;
        double peakMegabytes = 0; ///< Resident, together with its children.
        std::string output;
    };

    /// Watching memory takes processor time, so a run that is timed does not. Throws unless the status is 0.
    Result run(bool watchesMemory = false) const;
};

/// A benchmark of one iteration, whose time is what `run` returns, in seconds.
benchmark::internal::Benchmark *addTiming(const std::string &name,
                                          const std::function<double(benchmark::State &)> &run);

} // namespace jibarm::bench
