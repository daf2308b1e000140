#include "bench/editor/OpenEditor.h"
#include "bench/editor/Shared.h"
#include "bench/editor/Subjects.h"
#include "bench/harness/Figures.h"
#include "editor/curves/CurveEditor.h"
#include "editor/curves/CurvePanel.h"
#include "editor/preview/TakeDeck.h"

#include <thread>

// From the move of a curve's key until a recorded minute has been replayed and the timeline painted.

namespace jibarm::bench {

namespace {

struct RecordedMinute : OpenEditor
{
    RecordedMinute() : OpenEditor(makeShooter)
    {
        const Turn turn(*this);
        preview().startRecording();
        play(60);
        preview().stopRecording();
        await([this] { return preview().isTakeSettled(); });
        // They are tabs of one dock, and both must be in view.
        window().addDockWidget(Qt::TopDockWidgetArea, &dockOf<CurvePanel>());
        dockOf<CurvePanel>().show();
    }
};

void dragKeyUnderTake(benchmark::State &state, bool drawsScene)
{
    auto &editor = shared<RecordedMinute>();
    editor.gamePane().setVisible(drawsScene);
    const OpenEditor::Turn turn(editor);
    editor.preview().clock().setPaused(true);
    editor.preview().seek(30.25);
    const auto &curves = editor.find<CurveEditor>();
    const CurveKey key = curves.curves().front().curve.keys[1];
    QPoint pointer = curves.positionOf(key.t, key.v).toPoint();
    editor.hands().mouse(QTest::MousePress, curves.canvas(), pointer);
    finishPainting();

    double stall = 0;
    for ([[maybe_unused]] const auto move : state) {
        const std::shared_ptr<const TakeReplay> before = editor.preview().deck().replay();
        state.SetIterationTime(secondsOf([&] {
            pointer += QPoint(4, 1);
            stall =
                std::max(stall, secondsOf([&] { editor.hands().mouse(QTest::MouseMove, curves.canvas(), pointer); }));
            while (editor.preview().deck().isBusy()) {
                std::this_thread::sleep_for(std::chrono::microseconds(200));
                stall = std::max(stall, secondsOf(finishPainting));
            }
            stall = std::max(stall, secondsOf(finishPainting));
        }));
        if (editor.preview().deck().replay() == before)
            state.SkipWithError("the take was not replayed");
    }
    state.counters["ms"] = stall * 1000;
    editor.hands().mouse(QTest::MouseRelease, curves.canvas(), pointer);
    editor.document().undoStack().undo();
    await([&] { return editor.preview().isTakeSettled(); });
}

void replayAlone(benchmark::State &state)
{
    const TakeReplay &replay = *shared<RecordedMinute>().preview().deck().replay();
    const std::atomic<bool> never = false;
    for ([[maybe_unused]] const auto run : state)
        benchmark::DoNotOptimize(TakeReplay::play(replay.start(), replay.step(), never));
}

} // namespace

void addTakeEditBenchmarks()
{
    for (const bool drawsScene : {false, true}) {
        const auto run = [drawsScene](benchmark::State &state) { dragKeyUnderTake(state, drawsScene); };
        addBenchmark(drawsScene ? "take/editWithScene" : "take/edit", run)->UseManualTime()->Iterations(4);
    }
    addBenchmark("take/replay", replayAlone)->UseRealTime()->Iterations(2);
    addFigure({"A curve edit, until a 60 s take is replayed and plotted", "take/edit", {}, 0.06});
    addFigure({"The replay alone, which is off the GUI thread", "take/replay"});
    addFigure({"The GUI thread's longest stall in that edit", "take/edit:ms", {}, 33});
    addFigure({"The same edit, with the 3D frame", "take/editWithScene"});
    addFigure({"The longest stall, with the 3D frame", "take/editWithScene:ms"});
}

} // namespace jibarm::bench
