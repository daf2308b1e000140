#include "world/import/CacheFolder.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

#include <fstream>

namespace jibarm {

namespace {

namespace fs = std::filesystem;

/// Only files with this ending are ever removed, since the folder may be one that holds other things.
constexpr const char *entryEnding = ".jibarm-cache";

} // namespace

CacheFolder CacheFolder::chosen()
{
    QString named = qEnvironmentVariable("JIBARM_CACHE").trimmed();
    if (QStringList{"off", "no", "none", "false", "0"}.contains(named, Qt::CaseInsensitive))
        return CacheFolder({});
    // A CI's settings pass through no shell.
    if (named.startsWith("~/"))
        named.replace(0, 1, QDir::homePath());
    if (!named.isEmpty())
        return CacheFolder(QDir(named).filesystemAbsolutePath());
    const QString usual = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    return CacheFolder(usual.isEmpty() ? fs::path() : QDir(usual).filesystemPath() / "jibarm" / "levels");
}

fs::path CacheFolder::fileOf(Fingerprint key) const
{
    return m_folder / (QByteArray::number(qulonglong(key), 16).toStdString() + entryEnding);
}

bool CacheFolder::read(Fingerprint key, const std::function<bool(const ByteReader &)> &take) const
{
    std::error_code ignored;
    if (m_folder.empty() || !fs::is_regular_file(fileOf(key), ignored))
        return false;
    std::ifstream file(fileOf(key), std::ios::binary);
    Hasher hasher;
    hasher.addNumber(key);
    const auto readBytes = [&](void *bytes, std::size_t count) {
        if (!file.read(static_cast<char *>(bytes), std::streamsize(count)))
            return false;
        hasher.add(bytes, count);
        return true;
    };
    try {
        if (!take(readBytes))
            return false;
    } catch (const std::bad_alloc &) {
        return false; // A damaged count can ask for gigabytes.
    }
    const Fingerprint found = hasher.result();
    Fingerprint stated = 0;
    if (!readBytes(&stated, sizeof stated) || stated != found)
        return false;
    fs::last_write_time(fileOf(key), fs::file_time_type::clock::now(), ignored);
    return true;
}

void CacheFolder::write(Fingerprint key, const std::function<bool(const ByteWriter &)> &give) const
{
    if (m_folder.empty())
        return;
    std::error_code problem;
    fs::create_directories(m_folder, problem);
    QSaveFile file(QFile(fileOf(key)).fileName());
    Hasher hasher;
    hasher.addNumber(key);
    const auto writeBytes = [&](const void *bytes, std::size_t count) {
        hasher.add(bytes, count);
        return file.write(static_cast<const char *>(bytes), qint64(count)) == qint64(count);
    };
    if (!file.open(QIODevice::WriteOnly) || !give(writeBytes))
        return;
    const Fingerprint checksum = hasher.result();
    if (writeBytes(&checksum, sizeof checksum) && std::uintmax_t(file.pos()) <= m_capacity && file.commit())
        trim();
}

void CacheFolder::trim() const
{
    std::uintmax_t total = 0;
    // The second is what QSaveFile can leave when a program is killed.
    const QStringList names{QString("*") + entryEnding, QString("*") + entryEnding + ".??????"};
    for (const QFileInfo &entry : QDir(m_folder).entryInfoList(names, QDir::Files, QDir::Time)) {
        total += entry.size();
        if (total > m_capacity)
            QFile::remove(entry.filePath());
    }
}

} // namespace jibarm
