#pragma once

#include <cstddef>

namespace jibarm::test {

/// How often this thread has allocated. A test that calls this has its `operator new` replaced.
std::size_t allocationCount();

} // namespace jibarm::test
