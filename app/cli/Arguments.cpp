#include "app/cli/Arguments.h"

namespace jibarm::cli {

CLI::Option *addPath(CLI::App &command, const std::string &name, std::string &target, const std::string &help)
{
    const auto check = [](const std::string &text) { return std::string(text.empty() ? "the path is empty" : ""); };
    const auto forward = [](std::string text) {
        std::ranges::replace(text, char(std::filesystem::path::preferred_separator), '/');
        return text;
    };
    return command.add_option(name, target, help)
        ->check(check)
        ->transform(forward)
        ->type_name(name.starts_with('-') ? "PATH" : "");
}

bool hasExtension(const std::string &file, std::string_view extension)
{
    return equalIgnoringCase(std::filesystem::path(file).extension().string(), extension);
}

std::optional<FileError> misnamedOutput(const std::string &file, const std::vector<std::string> &extensions)
{
    const auto endsIt = [&](const std::string &extension) { return hasExtension(file, extension); };
    if (file.empty() || std::ranges::any_of(extensions, endsIt))
        return std::nullopt;
    return FileError{file, "this name could replace a file of another kind; end it in " + listed(extensions)};
}

std::array<CLI::Option *, 2> addUnits(CLI::App &command, LevelRequest &level)
{
    return {addNumber(command, "--scale", level.scale, 1e-6, 1e7,
                      "Centimeters per scene unit; the default is the format's own"),
            addChoice<UpAxis>(command, "--up", level.up, {"y", "z"},
                              "The scene's up axis; the default is the format's own")};
}

void addStrict(CLI::App &command, bool &strict)
{
    command.add_flag("--strict", strict, "Warnings give exit status 1 too");
}

void addProject(CLI::App &command, std::string &project)
{
    addPath(command, "PROJECT", project, "A project's folder, its jibarm.json, or an exported bundle")->required();
}

void addLevelChoice(CLI::App &command, LevelRequest &level)
{
    CLI::Option *file = addPath(command, "--level", level.level,
                                "A mesh file or a level's id; the default is the take's level, or else the project's");
    const std::array<CLI::Option *, 2> units = addUnits(command, level);
    command.add_flag("--no-level", level.none, "Play on a plane that the camera passes through")
        ->excludes(file, units[0], units[1]);
}

} // namespace jibarm::cli
