#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace jibarm {

/// A file could not be opened or written at all, as opposed to being wrong inside.
struct FileError
{
    std::string file;
    std::string message;

    std::string text() const { return file + ": " + message; }
};

/// The file's text as UTF-8, whether it was saved as that, as UTF-16 or as Windows-1252.
std::optional<std::string> readTextFile(const std::filesystem::path &path, FileError &error);

struct FileContents
{
    std::filesystem::path path;
    std::string text;
};

/// Creates the folders on the way. No file is replaced until all have been written whole, and one that already holds
/// its text is left alone.
std::optional<FileError> writeFiles(const std::vector<FileContents> &files);

} // namespace jibarm
