#include "bench/core/Areas.h"
#include "bench/core/Command.h"
#include "bench/harness/Seconds.h"
#include "bench/harness/Town.h"
#include "world/import/Platform.h"

#include <assimp/Importer.hpp>

#include <iostream>

namespace jibarm::bench {

namespace {

/// Reads the level, builds its collision, finds a spawn, and fills the cache.
Command levelCommand(const std::string &format)
{
    return {{"level", townFile(format).string(), "--scale", "1", "--up", "z"}, (dataFolder() / "cache").string()};
}

Command bareRead(const std::string &format)
{
    return {.arguments = {bareReadFlag, townFile(format).string()}, .program = runningProgram().string()};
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
    Assimp::Importer importer;
    bool wasRead = false;
    std::cout << secondsOf([&] { wasRead = importer.ReadFile(file, 0) != nullptr; }) << '\n';
    std::cerr << importer.GetErrorString();
    return wasRead ? 0 : 1;
}

void addImportBenchmarks()
{
    for (const std::string format : {"glb", "obj", "dae", "fbx", "text.fbx"}) {
        const std::string name = "import/" + format;
        addTiming(name + "/bare", [format](benchmark::State &) { return std::stod(bareRead(format).run().output); });
        addTiming(name + "/first", [format](benchmark::State &) { return importFirst(format, false).seconds; });
        addTiming(name + "/again", [format](benchmark::State &) {
            levelCommand(format).run();
            return levelCommand(format).run().seconds;
        });
        addTiming(name + "/memory", [format](benchmark::State &state) {
            const Command::Result result = importFirst(format, true);
            if (result.output.find(std::to_string(generatedTown().triangles.size())) == std::string::npos)
                state.SkipWithError("the level has the wrong number of triangles");
            state.counters["MB"] = result.peakMegabytes;
            return result.seconds;
        })->Repetitions(1);
        addTiming(name + "/bareMemory", [format](benchmark::State &state) {
            const Command::Result result = bareRead(format).run(true);
            state.counters["MB"] = result.peakMegabytes;
            return result.seconds;
        })->Repetitions(1);
        addFigure({"First import of a million triangles / Assimp's bare read: " + format, name + "/first",
                   name + "/bare", 3});
        addFigure({"Reopening it from the cache: " + format, name + "/again", name + "/bare", 0.3});
        addFigure({"Peak memory of the first import: " + format, name + "/memory:MB", {}, 600});
        addFigure({"Peak memory of the bare read: " + format, name + "/bareMemory:MB"});
    }
}

} // namespace jibarm::bench
