#include "editor/shell/Autosave.h"

#include "editor/shell/Preferences.h"
#include "editor/shell/Prompts.h"
#include "runtime/fields/Codec.h"

#include <QUuid>

namespace jibarm {

namespace {

QString lockFor(const QString &copy)
{
    return copy + ".lock";
}

bool isAbandoned(const QString &copy)
{
    QLockFile lock(lockFor(copy));
    lock.setStaleLockTime(0);
    return lock.tryLock();
}

std::string textOrNothing(const std::filesystem::path &file)
{
    FileError missing;
    return readTextFile(file, missing).value_or("");
}

} // namespace

Autosave::Autosave(Document &document, const Preferences &preferences)
    : m_document(document), m_folder(preferences.recoveryFolder()),
      m_file(m_folder + '/' + projectKey(document.root()) + '-' + QUuid::createUuid().toString(QUuid::Id128) + ".json"),
      m_lock(lockFor(m_file))
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(preferences.autosaveInterval);
    connect(&m_timer, &QTimer::timeout, this, &Autosave::write);
    connect(&document, &Document::saved, this, &Autosave::discard);
    connect(&document, &Document::changed, this, [this] {
        if (!m_timer.isActive())
            m_timer.start();
    });
}

bool Autosave::write()
{
    Json changes = Json::array();
    for (const UnsavedFile &file : m_document.unsavedFiles()) {
        changes.push_back({{"file", std::filesystem::path(file.path).lexically_relative(m_document.root()).string()},
                           {"text", file.text ? *file.text : ""},
                           {"savedText", file.savedText ? *file.savedText : ""}});
    }
    if (changes.empty()) {
        discard();
        return true;
    }
    if (!m_lock.isLocked() && QDir().mkpath(m_folder))
        m_lock.tryLock();
    const std::optional<FileError> error =
        writeFiles({{m_file.toStdString(), changes.dump(-1, ' ', false, Json::error_handler_t::replace)}});
    if (error)
        emit failed(QString::fromStdString(error->text()));
    return !error;
}

void Autosave::discard()
{
    m_timer.stop();
    QFile::remove(m_file);
}

std::optional<LostWork> Autosave::findLostWork() const
{
    const QStringList pattern{projectKey(m_document.root()) + "-*.json"};
    for (const QFileInfo &copy : QDir(m_folder).entryInfoList(pattern, QDir::Files, QDir::Time)) {
        if (!isAbandoned(copy.filePath()))
            continue;
        LostWork work{.file = copy.filePath(), .time = copy.lastModified(), .changes = Json::array()};
        for (const Json &change : Json::parse(textOrNothing(work.file.toStdString()), nullptr, false)) {
            const std::string name = textMember(change, "file");
            const std::string onDisk = textOrNothing(m_document.root() / name);
            if (name.empty() || onDisk == textMember(change, "text"))
                continue;
            work.changes.push_back(change);
            work.names << QString::fromStdString(name);
            if (onDisk != textMember(change, "savedText"))
                work.outdated << work.names.last();
        }
        if (!work.names.isEmpty())
            return work;
        QFile::remove(work.file);
    }
    return std::nullopt;
}

void Autosave::recover(const LostWork &work)
{
    m_document.edit(tr("Recover unsaved work"), [&](Edit &edit) {
        for (const Json &change : work.changes) {
            const std::string file = (m_document.root() / textMember(change, "file")).string();
            const AssetId id = m_document.findFile(file);
            Diagnostics ignored;
            const std::vector<Asset> assets = readAssets(textMember(change, "text"), file, ignored).assets;
            if (assets.empty() && id != m_document.find(AssetKind::Project))
                edit.remove(id);
            else if (!assets.empty() && id == AssetId::None)
                edit.insert(assets.front());
            else if (!assets.empty())
                edit.replace(id, assets.front());
        }
    });
    if (write())
        QFile::remove(work.file);
}

} // namespace jibarm
