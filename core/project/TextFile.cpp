#include "project/TextFile.h"

#include <QFile>
#include <QStringDecoder>

#include <array>

namespace jibarm {

namespace fs = std::filesystem;

namespace {

std::optional<QStringConverter::Encoding> markedEncoding(std::string_view bytes)
{
    return QStringConverter::encodingForData(QByteArrayView(bytes));
}

std::string encoded(const std::string &text, std::optional<QStringConverter::Encoding> marked)
{
    if (!marked)
        return text;
    QStringEncoder encoder(*marked, QStringConverter::Flag::WriteBom);
    return QByteArray(encoder(QString::fromStdString(text))).toStdString();
}

/// Where in `text` it stops saying what the bytes say. No text has a zero, but UTF-16 without its mark has many.
size_t firstLoss(const std::string &bytes, const std::string &text)
{
    const std::string again = encoded(text, markedEncoding(bytes));
    if (again == bytes || text.empty())
        return text.find('\0');
    const size_t same = std::ranges::mismatch(again, bytes).in1 - again.begin();
    // A wrong byte may be the one with which its replacement begins.
    constexpr std::string_view replacement = "\uFFFD";
    const std::string head = decodedText(std::string_view(bytes).substr(0, same));
    return std::min(
        {text.find('\0'), text.size(), head.size() - (head.ends_with(replacement) ? replacement.size() : 0)});
}

} // namespace

std::string FileError::text() const
{
    return file + (place ? ":" + std::to_string(place->line) + ":" + std::to_string(place->column) : "") + ": " +
           message;
}

Diagnostic FileError::diagnostic() const
{
    const TextPlace at = place.value_or(TextPlace());
    return {file, at.line, at.column, Severity::Error, place ? "syntax" : cannotOpenCode, message};
}

std::optional<std::string> readBytes(const fs::path &path, size_t most, FileError &error)
{
    const auto fail = [&](const std::string &cause) {
        error = {path.generic_string(), cause};
        return std::nullopt;
    };
    std::error_code problem;
    const fs::file_type type = fs::status(path, problem).type();
    if (type == fs::file_type::not_found)
        return fail(fs::is_symlink(path, problem) ? "this link leads nowhere" : "there is no such file");
    if (type == fs::file_type::directory)
        return fail("this is a folder, not a file");
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return fail("cannot open it: " + file.errorString().toStdString());

    // In pieces, because a pipe has no size to ask for.
    std::string bytes;
    std::array<char, 1 << 16> piece;
    while (const qint64 count = file.read(piece.data(), qint64(std::min(piece.size(), most - bytes.size())))) {
        if (count < 0)
            break;
        bytes.append(piece.data(), size_t(count));
    }
    if (file.error() != QFile::NoError)
        return fail("cannot read it: " + file.errorString().toStdString());
    return bytes;
}

std::string decodedText(std::string_view bytes)
{
    QStringDecoder decoder(markedEncoding(bytes).value_or(QStringConverter::Utf8), QStringConverter::Flag::Stateless);
    return QString(decoder(QByteArrayView(bytes))).toStdString();
}

std::optional<std::string> readTextFile(const fs::path &path, FileError &error)
{
    std::error_code problem;
    const bool isTooLarge = fs::file_size(path, problem) > largestFile && !problem;
    const std::optional<std::string> bytes = readBytes(path, isTooLarge ? 0 : largestFile + 1, error);
    if (!bytes)
        return std::nullopt;
    if (isTooLarge || bytes->size() > largestFile) {
        error = {path.generic_string(), "the file is larger than 100 MB, which is the limit"};
        return std::nullopt;
    }
    std::string text = decodedText(*bytes);
    if (const size_t loss = firstLoss(*bytes, text); loss != std::string::npos) {
        error = {path.generic_string(), "this is not UTF-8 text; save the file as UTF-8", PlaceCounter(text).at(loss)};
        return std::nullopt;
    }
    return text;
}

std::string encodedLike(const fs::path &file, const std::string &text)
{
    FileError missing;
    return encoded(text, markedEncoding(readBytes(file, 4, missing).value_or("")));
}

} // namespace jibarm
