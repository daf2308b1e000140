#pragma once

#include <cstdint>
#include <filesystem>

// All that importing needs to know of the operating system.

namespace jibarm {

/// This program's file, with links followed. Qt tells it only to programs that have an application object.
std::filesystem::path runningProgram();
/// Another of our programs, in the same folder.
std::filesystem::path siblingProgram(const char *name);
/// The memory that this process has touched, rather than only reserved.
std::uint64_t residentBytes();
/// Keeps the system from changing line ends on standard input and output.
void makeStreamsBinary();

} // namespace jibarm
