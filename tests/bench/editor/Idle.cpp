#include "bench/editor/OpenEditor.h"
#include "bench/editor/Subjects.h"
#include "bench/harness/Figures.h"

#include <ctime>

// A window that is left alone, facing the sample level's ferry.

namespace jibarm::bench {

namespace {

void leaveAlone(benchmark::State &state)
{
    constexpr std::chrono::seconds timeToSettle(3);
    constexpr std::chrono::seconds timeWatched(4);
    OpenEditor editor(makeShooter);
    const OpenEditor::Turn turn(editor);
    editor.preview().fire({requests::Control{{-10, 90, 0}}});
    runEventLoop(timeToSettle);

    int frames = 0;
    const QObject counter;
    QObject::connect(&editor.gamePane(), &ScenePane::rendered, &counter, [&] { ++frames; });
    const std::clock_t start = std::clock();
    for ([[maybe_unused]] const auto once : state)
        runEventLoop(timeWatched);
    state.counters["frames"] = frames;
    state.counters["% of a core"] = 100 * double(std::clock() - start) / CLOCKS_PER_SEC / timeWatched.count();
}

} // namespace

void addIdleBenchmarks()
{
    addBenchmark("idle", leaveAlone)->Iterations(1)->Repetitions(1);
    addFigure({"Frames rendered in 4 s of idling", "idle:frames", {}, 0});
    addFigure({"Processor time while idle", "idle:% of a core"});
}

} // namespace jibarm::bench
