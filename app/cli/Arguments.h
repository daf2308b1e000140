#pragma once

#include "app/cli/Commands.h"
#include "playtest/LevelRequest.h"
#include "runtime/support/Text.h"

#include <CLI/CLI.hpp>

namespace jibarm::cli {

/// What the parsed command line asks for.
using Action = std::function<ExitStatus()>;

template <typename Options>
struct Command
{
    CLI::App &app;
    Options &options;
};

/// The options live as long as the command, and `action` runs them when it is the one that was typed.
template <typename Options>
Command<Options> addCommand(CLI::App &parent, Action &action, const char *name, const char *help,
                            ExitStatus (*run)(const Options &))
{
    const auto options = std::make_shared<Options>();
    const auto choose = [&action, run, options] { action = [run, options] { return run(*options); }; };
    return {*parent.add_subcommand(name, help)->callback(choose), *options};
}

/// Each word stands for the enum's value at its place.
template <typename Enum, typename Target>
CLI::Option *addChoice(CLI::App &command, const std::string &name, Target &target,
                       const std::vector<std::string> &words, const std::string &help)
{
    const auto choose = [&target, words](const std::string &word) {
        target = Enum(std::find(words.begin(), words.end(), word) - words.begin());
    };
    return command.add_option_function<std::string>(name, choose, help)
        ->transform(CLI::IsMember(words, CLI::ignore_case))
        ->type_name("");
}

/// CLI11's own ranges let "nan" through, and its numbers obey the locale.
template <typename Target>
CLI::Option *addNumber(CLI::App &command, const std::string &name, Target &target, double low, double high,
                       const std::string &help)
{
    const auto read = [=, &target](const std::string &text) {
        const size_t colon = text.find(':');
        const double divisor = colon == std::string::npos ? 1 : parseNumber(text.substr(colon + 1)).value_or(NAN);
        const double number = parseNumber(text.substr(0, colon)).value_or(NAN) / divisor;
        if (!(number >= low && number <= high))
            throw CLI::ValidationError(name, inQuotes(text) + " is not a number or a ratio such as 16:9, from " +
                                                 numberText(low) + " to " + numberText(high));
        target = number;
    };
    return command.add_option_function<std::string>(name, read, help)->type_name("N");
}

CLI::Option *addPath(CLI::App &command, const std::string &name, std::string &target, const std::string &help);
/// In any letter case; `extension` has its dot.
bool hasExtension(const std::string &file, std::string_view extension);
/// A file to write must be named as its kind is, so that a slip cannot replace an asset or a mesh.
std::optional<FileError> misnamedOutput(const std::string &file, const std::vector<std::string> &extensions);
void addProject(CLI::App &command, std::string &project);
/// --scale and --up
std::array<CLI::Option *, 2> addUnits(CLI::App &command, LevelRequest &level);
/// --level with its units, or --no-level
void addLevelChoice(CLI::App &command, LevelRequest &level);
void addStrict(CLI::App &command, bool &strict);

void addAssetCommands(CLI::App &app, Action &action);
void addAuditCommands(CLI::App &app, Action &action);
void addCurveCommands(CLI::App &app, Action &action);
void addLevelCommands(CLI::App &app, Action &action);
void addPlayCommands(CLI::App &app, Action &action);

} // namespace jibarm::cli
