#pragma once

// Each adds one subject's benchmarks, and its rows of the table.

namespace jibarm::bench {

void addFrameBenchmarks();
void addIdleBenchmarks();
void addTakeEditBenchmarks();
void addLinkBenchmarks();
void addLargeProjectBenchmarks();
void addMemoryBenchmarks();

} // namespace jibarm::bench
