#include "bench/core/Areas.h"
#include "bench/core/Levels.h"
#include "bench/core/Wanderer.h"
#include "bench/harness/Figures.h"
#include "bench/harness/Heap.h"

namespace jibarm::bench {

namespace {

void playAnHour(benchmark::State &state)
{
    Wanderer wanderer(busyCameras(), levelNamed("sample"));
    const auto playUntil = [&](double seconds) {
        while (wanderer.playtest().time() < seconds)
            wanderer.playFrame();
    };
    playUntil(60);
    while (state.KeepRunning()) {
        const double before = heapBytes();
        playUntil(60 + 3600);
        const double after = heapBytes();
        state.counters["kB"] = (after - before) / 1024;
    }
}

} // namespace

void addEnduranceBenchmarks()
{
    addBenchmark("play/hour", playAnHour)->Iterations(1)->Repetitions(1);
    addFigure({"Playing an hour with the preview character, without the editor", "play/hour"});
    addFigure({"Growth of the heap in that hour", "play/hour:kB", {}, 64});
}

} // namespace jibarm::bench
