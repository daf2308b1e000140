#pragma once

#include "runtime/assets/Diagnostic.h"
#include "runtime/support/Text.h"

#include <filesystem>

namespace jibarm {

/// A file could not be opened or written, or does not hold text that can be read.
struct FileError
{
    std::string file;
    std::string message;
    std::optional<TextPlace> place; ///< Only a file that did open has one.

    std::string text() const;
    Diagnostic diagnostic() const;
};

/// The code of the diagnostic for a file that did not open.
inline constexpr const char *cannotOpenCode = "cannot-open";
inline constexpr size_t largestFile = 100 << 20;

/// The file's first bytes; all of them if it has no more than `most`.
std::optional<std::string> readBytes(const std::filesystem::path &path, size_t most, FileError &error);
/// As UTF-8, from that or from what a byte order mark says. What is neither becomes U+FFFD.
std::string decodedText(std::string_view bytes);
/// The whole file's text, which must decode with no loss.
std::optional<std::string> readTextFile(const std::filesystem::path &path, FileError &error);
/// The bytes of the text with the byte order mark and the encoding that `file` has now.
std::string encodedLike(const std::filesystem::path &file, const std::string &text);

} // namespace jibarm
