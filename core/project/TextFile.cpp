#include "project/TextFile.h"

#include <QFile>
#include <QStringDecoder>
#include <QTemporaryFile>

#include <algorithm>
#include <array>
#include <set>

namespace jibarm {

namespace fs = std::filesystem;

namespace {

constexpr std::uintmax_t largestFile = 100 << 20;

// Qt converts Windows-1252 only when it is built with ICU. It is Latin-1 but for these 32 codes.
constexpr std::u16string_view upper = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";

/// In the order of TextEncoding::Form.
constexpr std::array unicodeForms{QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE,
                                  QStringConverter::Utf32LE, QStringConverter::Utf32BE};

std::string toWindows1252(const QString &text)
{
    std::string bytes;
    for (const QChar c : text) {
        if (const size_t at = upper.find(c.unicode()); at != std::u16string_view::npos)
            bytes += char(0x80 + at);
        else if (c.unicode() < 0x80 || (c.unicode() >= 0xA0 && c.unicode() <= 0xFF))
            bytes += char(c.unicode());
        else
            bytes += QString::asprintf("\\u%04x", c.unicode()).toStdString();
    }
    return bytes;
}

QString fromWindows1252(const QByteArray &bytes)
{
    QString text = QString::fromLatin1(bytes);
    for (QChar &c : text) {
        if (c.unicode() >= 0x80 && c.unicode() < 0xA0)
            c = upper[c.unicode() - 0x80];
    }
    return text;
}

std::string decoded(const QByteArray &bytes, TextEncoding *found)
{
    std::optional<QStringConverter::Encoding> encoding = QStringConverter::encodingForData(bytes);
    const bool isMarked = encoding.has_value();
    if (!encoding && bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))
        encoding = bytes[0] == '\0' ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
    QStringDecoder decoder(encoding.value_or(QStringConverter::Utf8), QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    const bool isLegacy = decoder.hasError() && !encoding;
    const auto form = std::ranges::find(unicodeForms, encoding.value_or(QStringConverter::Utf8)) - unicodeForms.begin();
    if (found)
        *found = {isLegacy ? TextEncoding::Form::Windows1252 : TextEncoding::Form(form), isMarked};
    return (isLegacy ? fromWindows1252(bytes) : text).toStdString();
}

bool holds(const fs::path &path, const std::string &text)
{
    QFile file(path);
    return file.size() == qint64(text.size()) && file.open(QIODevice::ReadOnly) && file.readAll().toStdString() == text;
}

/// Files written beside their destinations. Those that have not been moved there are removed with this,
/// and so are the folders that were made for them.
struct Staging
{
    ~Staging()
    {
        for (const auto &[temporary, destination] : moves)
            QFile::remove(temporary);
        // Only those that have stayed empty can be removed.
        std::error_code ignored;
        for (const fs::path &folder : newFolders)
            fs::remove(folder, ignored);
    }

    std::optional<FileError> add(const fs::path &path, const std::string &text);

    std::vector<std::pair<QString, fs::path>> moves;
    std::set<fs::path, std::greater<>> newFolders; ///< Each comes before the one that it is in.
};

std::optional<FileError> Staging::add(const fs::path &path, const std::string &text)
{
    std::error_code problem;
    if (fs::is_directory(path, problem))
        return FileError{path.string(), "this is a folder, not a file"};
    for (fs::path folder = path.parent_path();
         folder.has_relative_path() && fs::symlink_status(folder, problem).type() == fs::file_type::not_found;
         folder = folder.parent_path())
        newFolders.insert(folder);
    if (fs::create_directories(path.parent_path(), problem); problem)
        return FileError{path.parent_path().string(), "cannot make this folder: " + problem.message()};
    const QFile existing(path);
    if (existing.exists() && !existing.permissions().testFlag(QFile::WriteUser))
        return FileError{path.string(), "the file is read-only"};
    QTemporaryFile staged(existing.fileName() + ".XXXXXX.part");
    if (!staged.open() || staged.write(text.data(), qint64(text.size())) != qint64(text.size()) || !staged.flush())
        return FileError{path.string(), "cannot write it: " + staged.errorString().toStdString()};
    staged.setPermissions(existing.exists()
                              ? existing.permissions()
                              : QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::ReadOther);
    staged.setAutoRemove(false);
    moves.emplace_back(staged.fileName(), path);
    return std::nullopt;
}

} // namespace

std::optional<std::string> readTextFile(const fs::path &path, FileError &error, TextEncoding *found)
{
    std::error_code problem;
    const fs::file_status status = fs::status(path, problem);
    QFile file(path);
    std::string cause;
    if (!fs::exists(status))
        cause = "there is no such file";
    else if (fs::is_directory(status))
        cause = "this is a folder, not a file";
    else if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        cause = "cannot open it: " + file.errorString().toStdString();

    // A pipe has no size to ask for.
    QByteArray bytes;
    std::array<char, 1 << 16> piece;
    while (cause.empty()) {
        const qint64 count = file.read(piece.data(), piece.size());
        if (count <= 0)
            return decoded(bytes, found);
        bytes.append(piece.data(), count);
        if (std::uintmax_t(std::max<qint64>(count == std::ssize(piece) ? file.size() : 0, bytes.size())) > largestFile)
            cause = "the file is larger than 100 MB, which is the limit";
    }
    error = {path.string(), cause};
    return std::nullopt;
}

std::string encodedJson(const std::string &text, const TextEncoding &encoding)
{
    if (encoding.form == TextEncoding::Form::Windows1252)
        return toWindows1252(QString::fromStdString(text));
    QStringEncoder encoder(unicodeForms[size_t(encoding.form)], encoding.hasByteOrderMark
                                                                    ? QStringConverter::Flag::WriteBom
                                                                    : QStringConverter::Flag::Default);
    return QByteArray(encoder(QString::fromStdString(text))).toStdString();
}

std::optional<FileError> writeFiles(const std::vector<FileContents> &files)
{
    Staging staging;
    for (const FileContents &file : files) {
        std::error_code problem;
        // A link keeps pointing at its file.
        const fs::path path = fs::is_symlink(file.path, problem) ? fs::weakly_canonical(file.path, problem)
                                                                 : fs::absolute(file.path, problem);
        if (holds(path, file.text))
            continue;
        if (std::optional<FileError> error = staging.add(path, file.text))
            return error;
    }
    for (const auto &[temporary, path] : staging.moves) {
        std::error_code problem;
        if (fs::rename(temporary.toStdString(), path, problem); problem)
            return FileError{path.string(), "cannot replace it: " + problem.message()};
    }
    return std::nullopt;
}

} // namespace jibarm
