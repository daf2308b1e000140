#include "bench/editor/OpenEditor.h"
#include "bench/editor/Shared.h"
#include "bench/editor/Subjects.h"
#include "bench/harness/Figures.h"
#include "editor/link/LinkBar.h"
#include "editor/link/LinkedGame.h"
#include "world/Scenes.h"

namespace jibarm::bench {

namespace {

using namespace test;

/// The editor watches a game that has played for a minute. They share a thread, so the game also waits for each paint.
struct WatchedGame : OpenEditor
{
    WatchedGame() : OpenEditor(makeShooter)
    {
        const Turn turn(*this);
        window().link().switchOn(0);
        game.emplace(exported(templateTexts("shooter")), window().link().server().port(), "Game");
        await([this] { return game->bundles > 0; });
        for (int second = 0; second < 60; ++second) {
            for (int frame = 0; frame < 60; ++frame)
                game->frame(1.0 / 60);
            runEventLoop(std::chrono::milliseconds(40));
        }
    }

    std::optional<LinkedGame> game;
};

void editLinkedGame(benchmark::State &state)
{
    auto &editor = shared<WatchedGame>();
    const OpenEditor::Turn turn(editor);
    const FieldRef fov{editor.document().find(AssetKind::Mode, "shoulder"), "/lens/fov"};
    editor.document().select({fov.asset});
    editor.document().beginGesture("Drag");
    double value = 60;
    double longest = 0;
    for ([[maybe_unused]] const auto move : state) {
        const double before = editor.game->frame(0.2).fov;
        const double seconds = secondsOf([&] {
            editor.document().set(fov, ++value);
            while (editor.game->frame(1e-3).fov == before)
                QCoreApplication::processEvents();
        });
        state.SetIterationTime(seconds);
        longest = std::max(longest, seconds);
        finishPainting();
    }
    state.counters["ms"] = longest * 1000;
    editor.document().cancelGesture();
    await([&] { return editor.window().link().server().areGamesUpToDate(); });
}

/// One iteration is one frame of a walk in the sample course, with a message taken whenever one is due.
void playFrames(benchmark::State &state, bool isLinked)
{
    const std::shared_ptr<const Level> level = sampleCourse();
    const std::string bundle = exported(templateTexts("shooter"));
    Game game(bundle);
    game.collideWith(level->cameraCollision());
    if (isLinked) {
        const std::string message = std::string("B\1\0\0\0", 5) + bundle;
        must(jibarm_camera_link_open(game, "Game", nullptr));
        must(jibarm_camera_link_receive(game, reinterpret_cast<const uint8_t *>(message.data()),
                                        uint32_t(message.size()), nullptr));
    }
    double time = 0;
    double bytes = 0;
    for ([[maybe_unused]] const auto frame : state) {
        time += 1.0 / 60;
        game.subject.position = {600 * std::sin(time / 3), 400 * std::sin(time / 2), 90};
        must(jibarm_camera_set_subject(game, &game.subject));
        must(jibarm_camera_look(game, 4, 0, 0, 0, 0));
        benchmark::DoNotOptimize(game.step(1.0 / 60));
        const uint8_t *message = nullptr;
        for (uint32_t length = isLinked; length > 0; bytes += length)
            must(jibarm_camera_link_next_message(game, &message, &length));
    }
    state.counters["kB"] = bytes / time / 1000;
}

} // namespace

void addLinkBenchmarks()
{
    addBenchmark("link/edit", editLinkedGame)->UseManualTime()->Iterations(20);
    for (const bool isLinked : {false, true}) {
        const auto run = [isLinked](benchmark::State &state) { playFrames(state, isLinked); };
        addBenchmark(isLinked ? "link/on" : "link/off", run)->Iterations(20'000);
    }
    addFigure({"A dragged value, until a linked game's view changes", "link/edit", {}, 0.1});
    addFigure({"The slowest of those", "link/edit:ms", {}, 100});
    addFigure({"A linked camera's frame / an unlinked one's", "link/on", "link/off", 2});
    addFigure({"What it sends in a second at 60 fps", "link/on:kB"});
}

} // namespace jibarm::bench
