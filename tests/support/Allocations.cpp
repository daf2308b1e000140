#include "support/Allocations.h"

#include <cstdlib>
#include <new>

namespace {

thread_local size_t allocations = 0;

} // namespace

size_t jibarm::test::allocationCount()
{
    return allocations;
}

// Not inlined, or GCC sees malloc paired with delete.
[[gnu::noinline]] void *operator new(size_t size, const std::nothrow_t &) noexcept
{
    ++allocations;
    return std::malloc(size);
}

[[gnu::noinline]] void *operator new(size_t size)
{
    void *memory = operator new(size, std::nothrow);
    return memory ? memory : throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void *memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void *memory, size_t) noexcept
{
    operator delete(memory);
}
