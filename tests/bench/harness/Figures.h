#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <optional>
#include <string>

namespace jibarm::bench {

/// One row of the table that ends a run. A value is named by its benchmark, for the time of one iteration, or as
/// "benchmark:counter", where the counter's name is its unit. Of the repetitions, a time is the
/// shortest, since a shared machine only ever adds to it, and a counter is the median.
struct Figure
{
    std::string work;
    std::string measured;
    std::string baseline; ///< With none, the target is for the measured value itself rather than for a ratio.
    std::optional<double> atMost;
    std::optional<double> atLeast;
};

/// The time is the thread's CPU time, unless the benchmark is told to UseRealTime() or UseManualTime().
benchmark::internal::Benchmark *addBenchmark(const std::string &name, std::function<void(benchmark::State &)> run);
/// A figure is left out when the filter leaves out what it measures.
void addFigure(Figure figure);

/// Runs what Google Benchmark's flags select, interleaved, then prints the table. A missed target is no failure.
int runBenchmarks(int argc, char **argv);

} // namespace jibarm::bench
