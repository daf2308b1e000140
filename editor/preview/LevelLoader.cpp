#include "editor/preview/LevelLoader.h"

#include "project/Project.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QFileInfo>
#include <QFutureWatcher>
#include <QPointer>
#include <QPromise>
#include <QThreadPool>

namespace jibarm {

namespace {

/// An exporter writes a mesh in many pieces.
constexpr int quietMilliseconds = 300;

/// Qt draws with the global pool, which a long import must not hold up.
QThreadPool &loadingPool()
{
    static QPointer<QThreadPool> pool;
    if (!pool)
        pool = new QThreadPool(QCoreApplication::instance());
    return *pool;
}

LevelSettings withAbsolutePaths(const LevelEntry &entry)
{
    LevelSettings settings = entry.settings;
    if (!settings.file.empty())
        settings.files.insert(settings.files.begin(), std::exchange(settings.file, {}));
    std::error_code problem;
    const std::filesystem::path folder = std::filesystem::weakly_canonical(meshFolder(entry), problem);
    for (std::string &file : settings.files)
        file = (folder / file).lexically_normal().generic_string();
    return settings;
}

bool isSamePlace(const LevelSettings &a, const LevelSettings &b)
{
    return std::tie(a.files, a.scale, a.up, a.spawn, a.spawnYaw) ==
           std::tie(b.files, b.scale, b.up, b.spawn, b.spawnYaw);
}

} // namespace

LevelLoader::LevelLoader()
{
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(quietMilliseconds);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_quiet, &QTimer::timeout, this, [this] {
        if (watchFiles() != m_stamps)
            reload();
    });
}

void LevelLoader::request(const LevelEntry *entry, const CharacterSettings &character)
{
    m_character = character;
    const std::optional<LevelSettings> wanted = entry ? std::optional(withAbsolutePaths(*entry)) : std::nullopt;
    if (std::exchange(m_wanted, wanted) != wanted)
        reload();
}

void LevelLoader::reload()
{
    m_job.reset();
    m_stamps = watchFiles();
    if (!m_wanted)
        return finish({});

    const auto promise = std::make_shared<QPromise<LevelResult>>();
    auto *watcher = new QFutureWatcher<LevelResult>;
    m_job.reset(watcher);
    connect(watcher, &QObject::destroyed, [promise] { promise->future().cancel(); });
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher] {
        m_job.release()->deleteLater();
        finish(watcher->result());
    });
    watcher->setFuture(promise->future());
    promise->start();
    loadingPool().start([promise, settings = *m_wanted, character = m_character] {
        if (!promise->isCanceled())
            promise->addResult(loadLevel(settings, {}, character, [&] { return promise->isCanceled(); }));
        promise->finish();
    });
    setState(State::Loading);
}

void LevelLoader::cancel()
{
    if (m_state != State::Loading)
        return;
    m_job.reset();
    setState(State::Canceled);
}

QString LevelLoader::answerText() const
{
    return m_state == State::Loading ? tr("Cancel") : m_state == State::Ready ? tr("Dismiss") : tr("Try Again");
}

void LevelLoader::answer()
{
    if (m_state == State::Loading)
        return cancel();
    if (m_state != State::Ready)
        return reload();
    m_dismissedDoubts = m_doubts;
    emit stateChanged();
}

void LevelLoader::finish(const LevelResult &result)
{
    const LevelSettings wanted = m_wanted.value_or(LevelSettings());
    const bool samePlace = m_level && isSamePlace(wanted, m_loaded);
    m_error = result.error;
    QStringList doubts;
    for (const LevelError &warning : result.level ? result.level->mesh().warnings : std::vector<LevelError>())
        doubts << QFileInfo(QString::fromStdString(warning.file)).fileName() + ": " +
                      QString::fromStdString(warning.message);
    m_doubts = doubts.join('\n');
    // A broken revision leaves the last good one to play in.
    if (result.level || !samePlace) {
        m_level = result.level;
        m_loaded = wanted;
        emit levelChanged(samePlace);
    }
    setState(result.level || !m_wanted ? State::Ready : State::Failed);
}

void LevelLoader::setState(State state)
{
    m_state = state;
    emit stateChanged();
}

QString LevelLoader::message() const
{
    if (m_state == State::Ready)
        return m_doubts == m_dismissedDoubts ? QString() : m_doubts;
    if (m_state == State::Failed) {
        const std::string place = m_error.file.empty() ? "" : m_error.file + ": ";
        return tr("The level did not load. %1").arg(QString::fromStdString(place + m_error.message));
    }
    const QString name =
        m_wanted->files.empty() ? tr("the level") : QFileInfo(QString::fromStdString(m_wanted->files[0])).fileName();
    return (m_state == State::Loading ? tr("Loading %1…") : tr("Loading %1 was canceled.")).arg(name);
}

QStringList LevelLoader::watchFiles()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    QStringList stamps;
    const LevelSettings wanted = m_wanted.value_or(LevelSettings());
    for (const std::string &file : wanted.files) {
        const QFileInfo info(QString::fromStdString(file));
        // The folder tells of a file that appears, or is replaced by another.
        for (const QString &path : {info.filePath(), info.path()}) {
            if (QFileInfo::exists(path) && !m_watcher.directories().contains(path))
                m_watcher.addPath(path);
        }
        stamps << QString("%1 %2").arg(info.size()).arg(info.lastModified().toMSecsSinceEpoch());
    }
    return stamps;
}

} // namespace jibarm
