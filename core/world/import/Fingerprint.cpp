#include "world/import/Fingerprint.h"

#include <xxhash.h>

#include <fstream>
#include <vector>

namespace jibarm {

Hasher::Hasher() : m_state(XXH3_createState(), XXH3_freeState)
{
    if (XXH3_64bits_reset(static_cast<XXH3_state_t *>(m_state.get())) != XXH_OK)
        throw std::bad_alloc();
}

Hasher &Hasher::add(const void *bytes, std::size_t count)
{
    XXH3_64bits_update(static_cast<XXH3_state_t *>(m_state.get()), bytes, count);
    return *this;
}

Fingerprint Hasher::result() const
{
    return XXH3_64bits_digest(static_cast<const XXH3_state_t *>(m_state.get()));
}

std::filesystem::path plainPath(const std::filesystem::path &file)
{
    std::error_code problem;
    std::filesystem::path whole = std::filesystem::absolute(file, problem);
    const std::filesystem::path folder = std::filesystem::canonical(whole.parent_path(), problem);
    if (!problem)
        whole = folder / whole.filename();
    return whole;
}

Fingerprint fingerprintOfFile(const std::filesystem::path &file)
{
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored))
        return noFileFingerprint;
    std::ifstream stream(file, std::ios::binary);
    std::vector<char> piece(1 << 17);
    Hasher hasher;
    while (stream.read(piece.data(), std::ssize(piece)).gcount() > 0)
        hasher.add(piece.data(), std::size_t(stream.gcount()));
    return stream.eof() ? hasher.result() : noFileFingerprint;
}

} // namespace jibarm
