#pragma once

#include "world/import/Fingerprint.h"
#include "world/import/FlatBytes.h"

namespace jibarm {

/// Files that only save time. Any may be missing, damaged or impossible to write, and no one is told. Several
/// processes may share the folder.
class CacheFolder
{
public:
    static constexpr std::uintmax_t usualCapacity = std::uintmax_t(2) << 30;

    /// An empty path keeps nothing.
    explicit CacheFolder(std::filesystem::path folder, std::uintmax_t capacity = usualCapacity)
        : m_folder(std::move(folder)), m_capacity(capacity)
    {}
    /// The one that JIBARM_CACHE names, or else the user's own.
    static CacheFolder chosen();

    /// False unless `take` accepts the entry and has read exactly what was written. Until then, trust nothing in it.
    bool read(Fingerprint key, const std::function<bool(const ByteReader &)> &take) const;
    /// Makes room by removing the entries that were used longest ago.
    void write(Fingerprint key, const std::function<bool(const ByteWriter &)> &give) const;

private:
    std::filesystem::path fileOf(Fingerprint key) const;
    void trim() const;

    std::filesystem::path m_folder;
    std::uintmax_t m_capacity;
};

} // namespace jibarm
