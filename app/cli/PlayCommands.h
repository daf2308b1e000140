#pragma once

#include "app/cli/Arguments.h"
#include "app/cli/TakeLoading.h"

// What the commands that play takes share.

namespace jibarm::cli {

/// PROJECT, --take and the level's options.
void addOneTake(CLI::App &command, PlayRequest &request);
void addAspect(CLI::App &command, PlayRequest &request);

void addTestCommand(CLI::App &app, Action &action);
void addRenderCommand(CLI::App &app, Action &action);

} // namespace jibarm::cli
