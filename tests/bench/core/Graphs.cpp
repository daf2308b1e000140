#include "bench/core/Areas.h"
#include "bench/harness/Figures.h"
#include "project/Project.h"
#include "runtime/camera/Camera.h"
#include "support/Assets.h"

namespace jibarm::bench {

namespace {

std::string stateId(int index)
{
    return "s" + std::to_string(index);
}

Json layerOfStates(int count)
{
    Json layer{{"id", "l"}};
    for (int i = 0; i < count; ++i)
        layer["states"].push_back({{"id", stateId(i)}});
    return layer;
}

/// Each state has three held ways on, and one in ten can be reached from any.
Json heldGraph(int states)
{
    Json layer = layerOfStates(states);
    for (int i = 0; i < states; ++i) {
        for (int way = 1; way <= (i % 10 == 0 ? 4 : 3); ++way)
            layer["transitions"].push_back({{"from", way == 4 ? "*" : stateId(i)},
                                            {"to", stateId((i + way) % states)},
                                            {"when", "speed > " + std::to_string(way == 4 ? 9000 - i : 100 * way)},
                                            {"hold", 0.05 + 1e-6 * (states - i)},
                                            {"duration", 0.2},
                                            {"priority", way}});
    }
    return {{"layers", {layer}}};
}

/// Each change of speed runs through all the states at once.
Json chainGraph(int states)
{
    Json layer = layerOfStates(states);
    for (int i = 0; i + 1 < states; ++i) {
        layer["transitions"].push_back({{"from", stateId(i)}, {"to", stateId(i + 1)}, {"when", "speed > 200"}});
        layer["transitions"].push_back({{"from", stateId(i + 1)}, {"to", stateId(i)}, {"when", "speed < 200"}});
    }
    return {{"layers", {layer}}};
}

/// Each layer sets ten outputs of its own, and the next reads them.
Json wideGraph(int outputs)
{
    Json graph;
    for (int i = 0; i < outputs; ++i) {
        const std::string name = "o" + std::to_string(i);
        graph["outputs"][name] = 1;
        Json &layer = graph["layers"][i / 10];
        layer["id"] = "l" + std::to_string(i / 10);
        layer["outputs"][name] = {{"output", "o" + std::to_string((i + outputs - 10) % outputs)}};
    }
    return graph;
}

Project projectWithGraph(const Json &graph)
{
    const std::string fields = graph.dump();
    Project project;
    for (const std::string &text :
         {test::project(), test::mode("m"), test::assetText("graph", "g", fields.substr(1, fields.size() - 2))}) {
        const std::string file = std::to_string(project.assets.size()) + ".json";
        project.assets.push_back(readAssets(text, file, project.readProblems).assets.at(0));
    }
    return project;
}

void playFrames(Camera &camera, int frames)
{
    for (int frame = 0; frame < frames; ++frame) {
        Subject subject;
        subject.velocity.x = frame / 10 % 2 == 0 ? 400 : 150;
        camera.setSubject(subject);
        camera.update(1.0 / 60);
    }
}

Camera playingCamera(const Project &project)
{
    Camera camera;
    camera.setAssets(compile(project.assets).cameras);
    playFrames(camera, 20);
    if (camera.rig().graph().layers().empty())
        throw std::runtime_error("the graph does not compile");
    return camera;
}

void timeFrames(benchmark::State &state, const Project &project)
{
    Camera camera = playingCamera(project);
    while (state.KeepRunningBatch(20))
        playFrames(camera, 20);
}

void timeSwaps(benchmark::State &state, const Project &project)
{
    Camera camera = playingCamera(project);
    const std::shared_ptr<const CameraSet> cameras = compile(project.assets).cameras;
    while (state.KeepRunning())
        camera.setAssets(cameras);
}

void timeChecks(benchmark::State &state, const Project &project)
{
    while (state.KeepRunning())
        benchmark::DoNotOptimize(compileProject(project));
}

} // namespace

void addGraphBenchmarks()
{
    struct Kind
    {
        std::string name;
        std::string things;
        Json (*make)(int);
    };
    struct Work
    {
        std::string name;
        std::string words;
        void (*time)(benchmark::State &, const Project &);
    };
    for (const Kind &kind :
         {Kind{"held", "states with held transitions", heldGraph}, Kind{"chain", "states in one chain", chainGraph},
          Kind{"wide", "outputs, ten a layer", wideGraph}}) {
        for (const Work &work : {Work{"frame", "A frame with", timeFrames}, Work{"swap", "New assets with", timeSwaps},
                                 Work{"check", "Compiling and validating", timeChecks}}) {
            const std::string name = "graph/" + kind.name + "/" + work.name + "/";
            for (const int size : {200, 2000}) {
                addBenchmark(name + std::to_string(size), [kind, work, size](benchmark::State &state) {
                    work.time(state, projectWithGraph(kind.make(size)));
                });
            }
            addFigure({work.words + " 2,000 " + kind.things + " / 200", name + "2000", name + "200", 12});
        }
    }
}

} // namespace jibarm::bench
