#include "bench/editor/OpenEditor.h"
#include "bench/editor/Subjects.h"
#include "bench/harness/Figures.h"
#include "bench/harness/Heap.h"
#include "bench/harness/Town.h"

// What one editor holds after long use, against what it held early.

namespace jibarm::bench {

namespace {

/// Reports the editor's share after the first rounds, which fill its caches, and after the last.
void watchMemory(benchmark::State &state, int earlyRounds, int rounds, const std::function<void(OpenEditor &)> &setUp,
                 const std::function<void(OpenEditor &)> &round)
{
    const double others = heapBytes();
    OpenEditor editor(makeShooter);
    const OpenEditor::Turn turn(editor);
    setUp(editor);
    const auto megabytesHeld = [&] {
        finishPainting();
        // The renderer's targets are as large as its last picture, which must be of one kind.
        editor.gamePane().picture();
        return (heapBytes() - others) / 1e6;
    };
    for ([[maybe_unused]] const auto once : state) {
        for (int done = 1; done <= rounds; ++done) {
            round(editor);
            if (done == earlyRounds)
                state.counters["MB at first"] = megabytesHeld();
        }
    }
    state.counters["MB"] = megabytesHeld();
}

void useSmallTown(OpenEditor &editor)
{
    const std::filesystem::path file = editor.folder() / "town.glb";
    std::filesystem::copy_file(townFile("glb", 2), file);
    editor.document().set({editor.document().find(AssetKind::Project), "/level"},
                          {{"file", "town.glb"}, {"scale", 1}, {"up", "z"}, {"spawn", {200, 200, 5}}});
}

void reloadLevel(OpenEditor &editor)
{
    bool isDrawn = false;
    const QObject watcher;
    QObject::connect(&editor.gamePane(), &ScenePane::rendered, &watcher,
                     [&] { isDrawn = editor.preview().isLevelSettled(); });
    editor.preview().levels().reload();
    await([&] { return isDrawn; });
    if (editor.preview().levels().state() != LevelLoader::State::Ready)
        qFatal("%s", qPrintable(editor.preview().levels().message()));
}

/// Nine minutes of free play, and one that is recorded, replayed, scrubbed and undone.
void playTenMinutes(OpenEditor &editor)
{
    Preview &preview = editor.preview();
    for (int minute = 0; minute < 9; ++minute) {
        editor.play(60);
        finishPainting();
    }
    preview.startRecording();
    editor.play(60);
    preview.stopRecording();
    await([&] { return preview.isTakeSettled(); });
    for (int second = 60; second >= 0; --second)
        preview.seek(second);
    finishPainting();
    editor.document().undoStack().undo();
}

} // namespace

void addMemoryBenchmarks()
{
    const auto reloads = [](benchmark::State &state) { watchMemory(state, 3, 53, useSmallTown, reloadLevel); };
    const auto hour = [](benchmark::State &state) {
        watchMemory(
            state, 1, 7, [](OpenEditor &) {}, playTenMinutes);
    };
    addBenchmark("memory/reloads", reloads)->Iterations(1)->Repetitions(1);
    addBenchmark("memory/hour", hour)->Iterations(1)->Repetitions(1);
    addFigure({"The editor's heap after 50 more reloads of a level", "memory/reloads:MB", "memory/reloads:MB at first",
               1.05});
    addFigure({"The editor's heap after an hour more of play", "memory/hour:MB", "memory/hour:MB at first", 1.05});
}

} // namespace jibarm::bench
