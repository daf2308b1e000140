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

struct TextEncoding
{
    enum class Form { Utf8, Utf16LE, Utf16BE, Utf32LE, Utf32BE, Windows1252 };

    Form form = Form::Utf8;
    bool hasByteOrderMark = false;
};

/// The file's text as UTF-8, whether it was saved as that, as UTF-16 or as Windows-1252.
std::optional<std::string> readTextFile(const std::filesystem::path &path, FileError &error,
                                        TextEncoding *found = nullptr);
/// The bytes of a UTF-8 JSON text in that encoding. A character that it lacks becomes an escape.
std::string encodedJson(const std::string &text, const TextEncoding &encoding);

struct FileContents
{
    std::filesystem::path path;
    std::string text;
};

/// Creates the folders on the way. No file is replaced until all have been written whole, and one that already holds
/// its text is left alone.
std::optional<FileError> writeFiles(const std::vector<FileContents> &files);

} // namespace jibarm
