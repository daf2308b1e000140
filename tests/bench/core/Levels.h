#pragma once

#include "world/Level.h"

namespace jibarm::bench {

/// "sample", the third-party levels if JIBARM_TEST_LEVELS names their folder, and "million".
std::vector<std::string> levelNames();
/// Loads it when it is first asked for.
std::shared_ptr<const Level> levelNamed(const std::string &name);

/// A new project from a template, in the data folder.
std::filesystem::path freshProject(const std::string &name, const std::string &templateName);

} // namespace jibarm::bench
