#include "world/import/program/Sources.h"

#include "runtime/support/Text.h"
#include "world/LevelLimits.h"
#include "world/import/Fingerprint.h"
#include "world/import/MeshStream.h"

#include <QFile>
#include <QStringDecoder>

namespace jibarm {

std::optional<QByteArray> Sources::read(const std::filesystem::path &file)
{
    Fingerprint &contents = m_files[plainPath(file).generic_string()] = noFileFingerprint;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored))
        return std::nullopt;
    const std::string name = inQuotes(file.filename().string());
    QFile device(file);
    if (std::uint64_t(device.size()) > maxMeshFileMegabytes << 20)
        throw std::runtime_error(name + " is larger than " + std::to_string(maxMeshFileMegabytes) +
                                 " MB, which is the limit; export it without textures, or in several files");
    QByteArray bytes = device.open(QFile::ReadOnly) ? device.readAll() : QByteArray();
    if (device.error() != QFile::NoError)
        throw ReadError(name + " cannot be read (" + device.errorString().toStdString() +
                        "); check the disk or the shared folder, and that you may read it");
    contents = Hasher().add(bytes.constData(), bytes.size()).result();
    return bytes;
}

std::vector<MeshSource> Sources::list() const
{
    std::vector<MeshSource> sources;
    for (const auto &[path, contents] : m_files) {
        if (sources.size() == mostMeshSources || path.size() >= 4096)
            return {};
        sources.push_back({path, contents});
    }
    return sources;
}

QByteArray unmarked(const QByteArray &text)
{
    const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(text);
    return marked ? QString(QStringDecoder(*marked)(text)).toUtf8() : text;
}

std::string validUtf8(std::string_view text)
{
    const QByteArrayView bytes(text.data(), qsizetype(text.size()));
    return bytes.isValidUtf8() ? std::string(text) : QString::fromUtf8(bytes).toStdString();
}

std::string percentDecoded(std::string_view uri)
{
    return QByteArray::fromPercentEncoding(QByteArray(uri.data(), qsizetype(uri.size()))).toStdString();
}

} // namespace jibarm
