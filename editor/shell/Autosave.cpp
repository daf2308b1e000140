#include "editor/shell/Autosave.h"

#include "editor/document/AssetEdits.h"
#include "editor/document/Merge.h"
#include "editor/preview/Preview.h"
#include "editor/shell/Preferences.h"
#include "editor/widgets/Prompts.h"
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

std::string savedFileOf(const Json &change)
{
    return textMember(change, memberOf(change, "savedFile") ? "savedFile" : "file");
}

AssetState assetFrom(const std::string &text, const std::filesystem::path &file)
{
    Diagnostics ignored;
    const std::vector<Asset> assets = readAssets(text, file.generic_string(), ignored).assets;
    return assets.empty() ? AssetState() : assets.front();
}

} // namespace

Autosave::Autosave(Document &document, const Preview &preview, const Preferences &preferences)
    : m_document(document), m_preview(preview), m_folder(preferences.recoveryFolder()),
      m_file(m_folder + '/' + projectKey(document.root()) + '-' + QUuid::createUuid().toString(QUuid::Id128) + ".json"),
      m_lock(lockFor(m_file))
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(preferences.autosaveInterval);
    connect(&m_timer, &QTimer::timeout, this, &Autosave::write);
    connect(&document, &Document::saved, this, &Autosave::write);
    const auto schedule = [this] {
        if (!m_timer.isActive())
            m_timer.start();
    };
    connect(&document, &Document::changed, this, schedule);
    connect(&preview, &Preview::advanced, this, [this, schedule] {
        if (m_preview.isRecording())
            schedule();
    });
}

bool Autosave::write()
{
    Json changes = Json::array();
    const auto nameOf = [this](const std::string &file) {
        return std::filesystem::path(file).lexically_relative(m_document.root()).generic_string();
    };
    for (const UnsavedAsset &asset : m_document.unsavedAssets()) {
        changes.push_back({{"file", nameOf(asset.file())},
                           {"text", asset.now ? *asset.now->text : ""},
                           {"savedFile", nameOf(asset.saved ? asset.saved->file : asset.file())},
                           {"savedText", asset.saved ? *asset.saved->text : ""}});
    }
    if (Json recording = m_preview.recordingSoFar(); !recording.is_null())
        changes.push_back({{"recording", std::move(recording)}});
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
        FileError error;
        const std::optional<std::string> bytes = readBytes(copy.filePath().toStdString(), std::string::npos, error);
        if (!bytes || !isAbandoned(copy.filePath()))
            continue;
        LostWork work{.file = copy.filePath(), .time = copy.lastModified(), .changes = Json::array()};
        for (const Json &change : Json::parse(*bytes, nullptr, false)) {
            const std::string name = textMember(change, "file");
            const bool isRecording = memberOf(change, "recording");
            if (!isRecording && (name.empty() || textOrNothing(m_document.root() / name) == textMember(change, "text")))
                continue;
            work.changes.push_back(change);
            work.names << (isRecording ? tr("A take that was being recorded") : QString::fromStdString(name));
            if (!isRecording &&
                textOrNothing(m_document.root() / savedFileOf(change)) != textMember(change, "savedText"))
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
            if (const Json *recording = memberOf(change, "recording")) {
                edit.add(AssetKind::Take, freeAssetId(m_document, AssetKind::Take, "recovered"), *recording);
                continue;
            }
            const std::filesystem::path savedFile = m_document.root() / savedFileOf(change);
            const AssetState base = assetFrom(textMember(change, "savedText"), savedFile);
            const AssetState mine =
                assetFrom(textMember(change, "text"), m_document.root() / textMember(change, "file"));
            // A new asset may have the file of one that was renamed or deleted, in a change of its own.
            const auto leavesIt = [&](const Json &other) {
                return &other != &change && !textMember(other, "savedText").empty() &&
                       savedFileOf(other) == savedFileOf(change);
            };
            const bool isNew = !base && std::any_of(work.changes.begin(), work.changes.end(), leavesIt);
            const AssetId id = isNew ? AssetId::None : m_document.findFile(savedFile.generic_string());
            if (!base && mine && mine->kind == AssetKind::Take && id != AssetId::None) {
                edit.add(AssetKind::Take, freeAssetId(m_document, AssetKind::Take, mine->id), *mine->json);
                continue;
            }
            const AssetState both = merged(base, mine, stateOf(m_document.assets(), id), Winner::Mine).state;
            if (both)
                id == AssetId::None ? edit.insert(*both) : edit.replace(id, *both);
            else if (id != m_document.find(AssetKind::Project))
                edit.remove(id);
        }
    });
    if (write())
        QFile::remove(work.file);
}

} // namespace jibarm
