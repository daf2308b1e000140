#pragma once

#include <malloc.h>

namespace jibarm::bench {

/// What is allocated. Among resident pages, a leak could hide in what earlier benchmarks have freed.
inline double heapBytes()
{
    const auto heap = mallinfo2();
    return double(heap.uordblks + heap.hblkhd);
}

} // namespace jibarm::bench
