#pragma once

#include <functional>

// Lists as they lie in memory, behind their counts. They are for one machine, since they keep its byte order.

namespace jibarm {

/// Each passes exactly `count` bytes, or returns false.
using ByteWriter = std::function<bool(const void *bytes, std::size_t count)>;
using ByteReader = std::function<bool(void *bytes, std::size_t count)>;

template <typename List>
bool writeCount(const List &list, const ByteWriter &write)
{
    const std::uint64_t count = list.size();
    return write(&count, sizeof count);
}

template <typename List>
bool writeFlat(const List &list, const ByteWriter &write)
{
    static_assert(std::is_trivially_copyable_v<typename List::value_type>);
    return writeCount(list, write) && (list.empty() || write(list.data(), list.size() * sizeof list[0]));
}

template <typename List>
bool readCount(List &list, std::uint64_t most, const ByteReader &read)
{
    std::uint64_t count = 0;
    if (!read(&count, sizeof count) || count > most)
        return false;
    list.resize(count);
    return true;
}

template <typename List>
bool readFlat(List &list, std::uint64_t most, const ByteReader &read)
{
    std::uint64_t count = 0;
    if (!read(&count, sizeof count) || count > most)
        return false;
    list.clear();
    list.reserve(count);
    // Piece by piece, so that clearing, filling and checking all find the bytes in the processor's cache.
    constexpr std::size_t piece = (1 << 17) / sizeof list[0];
    for (std::size_t done = 0; done < count; done = list.size()) {
        list.resize(std::min<std::size_t>(count, done + piece));
        if (!read(&list[done], (list.size() - done) * sizeof list[0]))
            return false;
    }
    return true;
}

} // namespace jibarm
