#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

namespace jibarm {

/// Tells contents apart. It guards against accidents, not against an attacker.
using Fingerprint = std::uint64_t;

inline constexpr Fingerprint noFileFingerprint = 0;

class Hasher
{
public:
    Hasher();

    Hasher &add(const void *bytes, std::size_t count);
    Hasher &addText(std::string_view text) { return addNumber(text.size()).add(text.data(), text.size()); }
    template <typename Number>
    Hasher &addNumber(Number number)
    {
        static_assert(std::is_scalar_v<Number>);
        return add(&number, sizeof number);
    }
    Fingerprint result() const;

private:
    std::shared_ptr<void> m_state;
};

/// One spelling for a file's path. A link to the file itself stays, since the files that it names are beside the link.
std::filesystem::path plainPath(const std::filesystem::path &file);
/// `noFileFingerprint` for what is not an ordinary file that can be read.
Fingerprint fingerprintOfFile(const std::filesystem::path &file);

} // namespace jibarm
