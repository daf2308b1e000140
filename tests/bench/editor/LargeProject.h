#pragma once

#include <filesystem>

namespace jibarm::bench {

/// The shooter template, grown to 500 modes, 200 blend rules and a graph of 300 states and 600 transitions.
/// The modes are mode_0 and on, of which three in four extend another, and "dense", whose arm has 2,000 keys.
void makeLargeProject(const std::filesystem::path &folder);

} // namespace jibarm::bench
