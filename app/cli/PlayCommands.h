#pragma once

#include "app/cli/Arguments.h"
#include "app/cli/TakeLoading.h"

// What the commands that play takes share.

namespace jibarm::cli {

/// PROJECT, --take and the level's options.
void addOneTake(CLI::App &command, PlayRequest &request);
void addAspect(CLI::App &command, PlayRequest &request);

/// In any letter case; `extension` has its dot.
inline bool hasExtension(const std::string &file, std::string_view extension)
{
    return equalIgnoringCase(std::filesystem::path(file).extension().string(), extension);
}

void addTestCommand(CLI::App &app, Action &action);
void addRenderCommand(CLI::App &app, Action &action);

} // namespace jibarm::cli
