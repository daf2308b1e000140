#include "bench/core/Areas.h"
#include "bench/core/Command.h"
#include "bench/core/Levels.h"
#include "bench/harness/Seconds.h"
#include "project/JsonFormat.h"
#include "project/Project.h"
#include "support/Files.h"

#include <nlohmann/json.hpp>

#include <map>

namespace jibarm::bench {

namespace {

/// One project, filled up with copies of the shooter template's modes, shakes and take under new ids.
std::filesystem::path projectOf(size_t assets)
{
    static std::map<size_t, std::filesystem::path> folders;
    std::filesystem::path &folder = folders[assets];
    if (!folder.empty())
        return folder;
    folder = freshProject("assets" + std::to_string(assets), "shooter");
    std::vector<std::filesystem::path> originals = scanFolder(folder).jsonFiles;
    const size_t present = originals.size();
    std::erase(originals, folder / projectFileName);
    std::vector<FileContents> copies;
    for (size_t i = present; i < assets; ++i) {
        const std::filesystem::path &original = originals[i % originals.size()];
        Json copy = Json::parse(test::contentsOf(original));
        const std::string id = original.stem().string() + "_" + std::to_string(i);
        copy["id"] = id;
        copies.push_back({original.parent_path() / (id + ".json"), formatJson(copy)});
    }
    if (const std::optional<FileError> error = writeFiles(copies))
        throw std::runtime_error(error->text());
    return folder;
}

/// Finds, reads and parses the files with nlohmann/json alone, and keeps none.
double secondsToParse(const std::filesystem::path &folder)
{
    return secondsOf([&] {
        for (const auto &entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.path().extension() == ".json")
                benchmark::DoNotOptimize(nlohmann::json::parse(test::contentsOf(entry.path())));
        }
    });
}

} // namespace

void addValidateBenchmarks()
{
    for (const size_t assets : {1'000, 10'000}) {
        addTiming("validate/" + std::to_string(assets), [assets](benchmark::State &) {
            return Command{{"validate", projectOf(assets).string()}}.run().seconds;
        });
    }
    addTiming("validate/parse", [](benchmark::State &) { return secondsToParse(projectOf(10'000)); });
    addFigure({"Validating 10,000 assets / 1,000", "validate/10000", "validate/1000", 12});
    addFigure({"Validating 10,000 assets / only parsing them", "validate/10000", "validate/parse", 4});
}

} // namespace jibarm::bench
