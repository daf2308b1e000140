#include "project/TextFile.h"

#include <QFile>
#include <QStringDecoder>
#include <QTemporaryFile>

namespace jibarm {

namespace fs = std::filesystem;

namespace {

constexpr std::uintmax_t largestFile = 256 << 20;

QString fromWindows1252(const QByteArray &bytes)
{
    // Qt converts from this encoding only when it is built with ICU. It is Latin-1 but for these 32 codes.
    constexpr std::u16string_view upper = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
    QString text = QString::fromLatin1(bytes);
    for (QChar &c : text) {
        if (c.unicode() >= 0x80 && c.unicode() < 0xA0)
            c = upper[c.unicode() - 0x80];
    }
    return text;
}

std::string decoded(const QByteArray &bytes)
{
    std::optional<QStringConverter::Encoding> encoding = QStringConverter::encodingForData(bytes);
    if (!encoding && bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))
        encoding = bytes[0] == '\0' ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
    QStringDecoder decoder(encoding.value_or(QStringConverter::Utf8), QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    return (decoder.hasError() && !encoding ? fromWindows1252(bytes) : text).toStdString();
}

bool holds(const fs::path &path, const std::string &text)
{
    QFile file(path);
    return file.size() == qint64(text.size()) && file.open(QIODevice::ReadOnly) && file.readAll().toStdString() == text;
}

/// Files written beside their destinations. Those that have not been moved there are removed with this.
struct Staging
{
    ~Staging()
    {
        for (const auto &[temporary, destination] : moves)
            QFile::remove(temporary);
    }

    std::optional<FileError> add(const fs::path &path, const std::string &text);

    std::vector<std::pair<QString, fs::path>> moves;
};

std::optional<FileError> Staging::add(const fs::path &path, const std::string &text)
{
    std::error_code problem;
    if (fs::is_directory(path, problem))
        return FileError{path.string(), "this is a folder, not a file"};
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

std::optional<std::string> readTextFile(const fs::path &path, FileError &error)
{
    std::error_code problem;
    QFile file(path);
    std::string cause;
    if (!fs::exists(path, problem))
        cause = "there is no such file";
    else if (fs::is_directory(path, problem))
        cause = "this is a folder, not a file";
    else if (!file.open(QIODevice::ReadOnly))
        cause = "cannot open it: " + file.errorString().toStdString();

    // A pipe has no size to ask for.
    QByteArray bytes;
    while (cause.empty()) {
        const QByteArray more = file.read(1 << 16);
        if (more.isEmpty())
            return decoded(bytes);
        bytes += more;
        if (std::uintmax_t(std::max<qint64>(file.size(), bytes.size())) > largestFile)
            cause = "the file is larger than 256 MB, which no asset is";
    }
    error = {path.string(), cause};
    return std::nullopt;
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
