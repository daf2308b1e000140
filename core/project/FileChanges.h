#pragma once

#include "project/TextFile.h"

namespace jibarm {

struct FileContents
{
    std::filesystem::path path;
    std::string text;
    std::filesystem::path linkTarget; ///< If set, `path` is first made a link to this, and written through.
};

/// Writes and removes all of these files, or leaves every one as it was. It creates the folders on the way, writes
/// through links, and leaves alone a file that already holds its text.
std::optional<FileError> writeFiles(const std::vector<FileContents> &files,
                                    const std::vector<std::filesystem::path> &removed = {});

} // namespace jibarm
