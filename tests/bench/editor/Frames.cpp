#include "bench/editor/OpenEditor.h"
#include "bench/editor/Shared.h"
#include "bench/editor/Subjects.h"
#include "bench/harness/Figures.h"
#include "bench/harness/Town.h"
#include "editor/render/LevelLook.h"

// What the renderer takes for one picture of the viewport, read back and ready to paint.

namespace jibarm::bench {

namespace {

constexpr QSize frameSize(960, 540);

struct EmptyScene
{
    EmptyScene()
    {
        QString whyNot;
        renderer = Renderer::create(whyNot);
        if (!renderer)
            qFatal("%s", qPrintable(whyNot));
    }

    std::unique_ptr<Renderer> renderer;
};

template <bool isCut>
struct TownScene : EmptyScene
{
    TownScene()
    {
        renderer->setLevel(meshOf(generatedTown()), isCut ? Renderer::Culling::On : Renderer::Culling::Off);
        renderer->render({}, frameSize);
    }

    Mannequin mannequin{*renderer};
};

/// The shooter template at its spawn, as the game's pane draws it.
struct SampleScene
{
    SampleScene() { const OpenEditor::Turn once(editor); }

    OpenEditor editor{makeShooter};
    PreviewScene scene;
};

/// The view walks and turns, so that what is in sight changes with each frame.
void timeFrames(benchmark::State &state, View view, const std::function<QImage(const View &)> &render)
{
    for ([[maybe_unused]] const auto frame : state) {
        view.rotation.yaw += 1;
        view.position.x += 6;
        if (render(view).isNull())
            state.SkipWithError("nothing was drawn");
    }
}

template <bool isCut>
void addTownView(const std::string &name, const View &view)
{
    const auto run = [view](benchmark::State &state) {
        auto &town = shared<TownScene<isCut>>();
        const Vec3 ahead = axesOf({0, view.rotation.yaw, 0}).forward;
        town.mannequin.setPose({.center = view.position + ahead * 300.0 - worldUp * 80.0});
        timeFrames(state, view, [&](const View &moved) { return town.renderer->render(moved, frameSize); });
    };
    addBenchmark(name, run)->UseRealTime()->Iterations(2);
}

void addTownFigure(const std::string &name, const std::string &words, const Vec3 &feet, double yaw)
{
    const View view{.position = feet + worldUp * 170.0, .rotation = {0, yaw, 0}, .fov = 90};
    addTownView<true>("town/" + name, view);
    addTownView<false>("town/" + name + "/uncut", view);
    addFigure({"Frame in a million triangles, " + words + ", against one uncut mesh", "town/" + name,
               "town/" + name + "/uncut", 0.4});
}

} // namespace

void addFrameBenchmarks()
{
    addTownFigure("street", "from the middle along a street", largeTownMiddle, 0);
    addTownFigure("diagonal", "from the middle at the houses", largeTownMiddle, 45);
    addTownFigure("back", "from the middle the other way", largeTownMiddle, 200);
    addTownFigure("inward", "from halfway out toward the middle", {4200, 6200, 5}, 20);
    addTownFigure("corner", "from the corner over everything", townCorner, 45);
    addTownFigure("roofs", "from above the corner's roofs", townCorner + worldUp * 1500.0, 45);

    const auto showTown = [](benchmark::State &state) {
        const LevelMesh town = generatedTown();
        const EmptyScene scene;
        for ([[maybe_unused]] const auto once : state) {
            scene.renderer->setLevel(meshOf(town));
            scene.renderer->render({largeTownMiddle + worldUp * 170.0}, frameSize);
        }
    };
    addBenchmark("town/first", showTown)->UseRealTime()->Iterations(1)->Repetitions(3);
    addFigure({"The first frame of a million triangles, with cutting them into chunks", "town/first"});

    const auto drawEmpty = [](benchmark::State &state) {
        Renderer &renderer = *shared<EmptyScene>().renderer;
        renderer.render({}, frameSize);
        timeFrames(state, {}, [&](const View &view) { return renderer.render(view, frameSize); });
    };
    const auto drawSample = [](benchmark::State &state) {
        auto &sample = shared<SampleScene>();
        const Playtest &playtest = *sample.editor.preview().playtest();
        PoseFollower figure;
        figure.follow(playtest);
        const auto render = [&](const View &view) {
            return sample.scene.render(playtest, view, &figure.pose(), frameSize, Renderer::Quality::Fast);
        };
        render({});
        timeFrames(state, playtest.camera().view(), render);
    };
    addBenchmark("frame/empty", drawEmpty)->UseRealTime()->Iterations(10);
    addBenchmark("frame/sample", drawSample)->UseRealTime()->Iterations(10);
    addFigure({"Frame in the sample level, against an empty scene", "frame/sample", "frame/empty", 3});
}

} // namespace jibarm::bench
