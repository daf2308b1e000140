#include "bench/core/Areas.h"
#include "bench/core/Command.h"
#include "bench/harness/Town.h"
#include "world/import/Platform.h"

#include <QElapsedTimer>
#include <assimp/Importer.hpp>

#include <iostream>

namespace jibarm::bench {

namespace {

/// Reads the level, builds its collision, finds a spawn, and fills the cache.
Command levelCommand(const std::string &format)
{
    return {{"level", townFile(format).string(), "--scale", "1", "--up", "z"}, (dataFolder() / "cache").string()};
}

Command::Result importFirst(const std::string &format, bool watchesMemory)
{
    const Command command = levelCommand(format);
    std::filesystem::remove_all(command.cache);
    return command.run(watchesMemory);
}

} // namespace

int readBare(const char *file)
{
    QElapsedTimer timer;
    timer.start();
    Assimp::Importer importer;
    const bool wasRead = importer.ReadFile(file, 0) != nullptr;
    std::cout << double(timer.nsecsElapsed()) / 1e9 << '\n';
    std::cerr << importer.GetErrorString();
    return wasRead ? 0 : 1;
}

void addImportBenchmarks()
{
    for (const std::string format : {"glb", "obj", "dae", "fbx"}) {
        const std::string name = "import/" + format;
        addTiming(name + "/bare", [format](benchmark::State &) {
            const Command read{.arguments = {bareReadFlag, townFile(format).string()}, .program = runningProgram().string()};
            return std::stod(read.run().output);
        });
        addTiming(name + "/first", [format](benchmark::State &) { return importFirst(format, false).seconds; });
        addTiming(name + "/again", [format](benchmark::State &) {
            levelCommand(format).run();
            return levelCommand(format).run().seconds;
        });
        addTiming(name + "/memory", [format](benchmark::State &state) {
            const Command::Result result = importFirst(format, true);
            state.counters["MB"] = result.peakMegabytes;
            return result.seconds;
        })->Repetitions(1);
        addFigure({"First import of a million triangles / Assimp's bare read: " + format, name + "/first", name + "/bare", 3});
        addFigure({"Reopening it from the cache: " + format, name + "/again", name + "/bare", 0.3});
        addFigure({"Peak memory of the first import: " + format, name + "/memory:MB", {}, 600});
    }
}

} // namespace jibarm::bench
