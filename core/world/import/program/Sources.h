#pragma once

#include "world/LevelMesh.h"

#include <QByteArray>

#include <filesystem>
#include <map>
#include <stdexcept>

namespace jibarm {

/// A file that is there, but that the system would not give in full.
struct ReadError : std::runtime_error
{
    using runtime_error::runtime_error;
};

/// Reads an import's files, and notes them so that its result can be kept for as long as they stay the same.
class Sources
{
public:
    /// The whole file, or none if there is no such file. Throws ReadError, and std::runtime_error for one too large.
    std::optional<QByteArray> read(const std::filesystem::path &file);
    /// Empty if there are too many.
    std::vector<MeshSource> list() const;

private:
    std::map<std::string, std::uint64_t> m_files;
};

/// Text as UTF-8, which it is taken to be already unless a byte order mark says otherwise.
QByteArray unmarked(const QByteArray &text);
/// Bytes that are not UTF-8 become U+FFFD.
std::string validUtf8(std::string_view text);
std::string percentDecoded(std::string_view uri);

inline std::string_view viewOf(const QByteArray &bytes)
{
    return {bytes.data(), std::size_t(bytes.size())};
}

} // namespace jibarm
