#include "bench/core/Levels.h"

#include "bench/harness/Town.h"
#include "project/templates/Templates.h"
#include "support/Files.h"

#include <map>

namespace jibarm::bench {

namespace {

std::shared_ptr<const Level> loadNamed(const std::string &name)
{
    if (name == "million")
        return std::make_shared<const Level>(generatedTown(), LevelSettings{.spawn = largeTownMiddle});
    const LevelResult result =
        name == "sample" ? loadLevel({.file = "levels/course.obj", .spawn = Vec3(0)}, freshProject("sample", "shooter"))
                         : loadLevel({.file = name}, test::thirdPartyLevels());
    if (!result.level)
        throw std::runtime_error(result.error.file + ": " + result.error.message);
    return result.level;
}

} // namespace

std::vector<std::string> levelNames()
{
    std::vector<std::string> names{"sample"};
    if (!test::thirdPartyLevels().empty())
        names.insert(names.end(), {"nav_test.obj", "dive_level.glb", "parking_garage.dae", "dungeon.obj", "cafe.dae",
                                   "town_model.gltf"});
    names.emplace_back("million");
    return names;
}

std::shared_ptr<const Level> levelNamed(const std::string &name)
{
    static std::map<std::string, std::shared_ptr<const Level>> loaded;
    std::shared_ptr<const Level> &level = loaded[name];
    if (!level)
        level = loadNamed(name);
    return level;
}

std::filesystem::path freshProject(const std::string &name, const std::string &templateName)
{
    std::filesystem::path folder = dataFolder() / name;
    std::filesystem::remove_all(folder);
    if (const std::optional<FileError> error = createProject(folder, templateName))
        throw std::runtime_error(error->text());
    return folder;
}

} // namespace jibarm::bench
