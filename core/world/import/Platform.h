#pragma once

#include <cstdint>
#include <filesystem>

// All that importing needs to know of the operating system.

namespace jibarm {

/// This program's file, with links followed. Qt tells it only to programs that have an application object.
std::filesystem::path runningProgram();
/// The memory that this process has touched, rather than only reserved.
std::uint64_t residentBytes();
/// Asks for pages of megabytes in this untouched memory, where the system has them.
void preferLargePages(void *start, std::size_t bytes);
/// Keeps the system from changing line ends on standard output, and widens the pipe where it can.
void prepareOutputForBulk();

} // namespace jibarm
