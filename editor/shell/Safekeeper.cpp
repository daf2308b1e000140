#include "editor/shell/Safekeeper.h"

#include "editor/shell/Prompts.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QDirIterator>
#include <QLineEdit>
#include <QPointer>

namespace jibarm {

Safekeeper::Safekeeper(Document &document, const Preferences &preferences, QWidget *window)
    : m_document(document), m_window(window), m_autosave(document, preferences)
{
    // Other programs write in several steps, and a checkout touches many files.
    m_settling.setSingleShot(true);
    m_settling.setInterval(200);
    connect(&m_settling, &QTimer::timeout, this, &Safekeeper::onDiskChanged);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_autosave, &Autosave::failed, this,
            [this](const QString &reason) { emit reported(tr("Autosave failed: %1").arg(reason)); });
    watchFiles();
}

void Safekeeper::watchFiles()
{
    // A watch ends when its file is replaced, so all are set anew each time.
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    const QString root = pathText(m_document.root());
    QStringList paths{root};
    for (const std::filesystem::path &file : scanFolder(m_document.root()).jsonFiles)
        paths << pathText(file);
    constexpr int mostPaths = 4000;
    QDirIterator folders(root, QDir::Dirs | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
    while (folders.hasNext() && paths.size() < mostPaths)
        paths << folders.next();
    m_watcher.addPaths(paths);
}

void Safekeeper::onDiskChanged()
{
    if (m_document.isInGesture() || QApplication::activeModalWidget())
        return m_settling.start();
    watchFiles();
    followDisk();
}

QStringList Safekeeper::namesOf(const std::vector<std::string> &files) const
{
    QStringList names;
    for (const std::string &file : files)
        names << pathText(std::filesystem::path(file).lexically_relative(m_document.root()));
    return names;
}

bool Safekeeper::followDisk()
{
    const OutsideChanges changes = m_document.followDisk(OnConflict::Report);
    if (!changes.reloaded.empty())
        emit reported(tr("Reloaded %1").arg(namesOf(changes.reloaded).join(", ")));
    if (std::exchange(m_postponed, changes.conflicts) == changes.conflicts || changes.conflicts.empty())
        return changes.conflicts.empty();

    const int answer =
        askUser(m_window, tr("Files that you have edited have also changed on disk."),
                bulletList(namesOf(changes.conflicts)) + tr("\n\nIf you keep yours, saving replaces what is on disk. "
                                                            "If you load those on disk, Undo brings yours back."),
                {tr("Keep mine"), tr("Load from disk"), tr("Decide later")});
    if (answer == 2)
        return false;
    m_document.followDisk(answer == 0 ? OnConflict::KeepMine : OnConflict::TakeTheirs);
    m_postponed.clear();
    return true;
}

bool Safekeeper::mayOverwrite()
{
    std::vector<std::string> commented;
    std::vector<std::string> unreadable;
    for (const UnsavedFile &file : m_document.unsavedFiles()) {
        if (file.isUnreadable)
            unreadable.push_back(file.path);
        else if (file.losesComments)
            commented.push_back(file.path);
    }
    const auto agrees = [this](const std::vector<std::string> &files, const QString &question, const QString &advice) {
        return files.empty() || askUser(m_window, question, bulletList(namesOf(files)) + "\n\n" + advice,
                                        {tr("Save anyway"), tr("Cancel")}) == 0;
    };
    return agrees(unreadable, tr("Saving replaces files that have changed on disk."),
                  tr("They cannot be read as they are now, so those changes will be lost.")) &&
           agrees(commented, tr("The comments in these files will be lost."),
                  tr("A note in a field named \"comment\" is kept."));
}

void Safekeeper::finishTyping()
{
    const QPointer<QWidget> field = m_window->focusWidget();
    if (!qobject_cast<QLineEdit *>(field) && !qobject_cast<QAbstractSpinBox *>(field))
        return;
    field->clearFocus();
    if (field && field->isVisible())
        field->setFocus();
}

bool Safekeeper::save()
{
    finishTyping();
    m_postponed.clear();
    if (!followDisk() || !mayOverwrite())
        return false;
    const size_t count = m_document.unsavedFiles().size();
    if (const std::optional<FileError> error = m_document.save()) {
        tellFailure(m_window, tr("The project could not be saved."),
                    QString::fromStdString(error->text()) +
                        tr("\n\nYour edits are still here. Mend that and save again."));
        return false;
    }
    m_settling.start();
    const QString summary = count == 0   ? tr("There was nothing to save")
                            : count == 1 ? tr("Saved 1 file")
                                         : tr("Saved %1 files").arg(count);
    emit reported(summary);
    emit saved(summary);
    return true;
}

bool Safekeeper::mayClose()
{
    finishTyping();
    m_document.endGesture();
    std::vector<std::string> files;
    for (const UnsavedFile &file : m_document.unsavedFiles())
        files.push_back(file.path);
    if (!files.empty()) {
        const int answer = askUser(m_window, tr("Save the changes to %1?").arg(pathText(m_document.root().filename())),
                                   bulletList(namesOf(files)), {tr("Save"), tr("Discard"), tr("Cancel")});
        if (answer == 2 || (answer == 0 && !save()))
            return false;
    }
    m_autosave.discard();
    return true;
}

void Safekeeper::offerRecovery()
{
    const std::optional<LostWork> work = m_autosave.findLostWork();
    if (!work)
        return;
    QString explanation = tr("The editor stopped with these changes unsaved (%1):\n%2")
                              .arg(QLocale().toString(work->time, QLocale::ShortFormat), bulletList(work->names));
    if (!work->outdated.isEmpty())
        explanation +=
            tr("\n\nThese have changed on disk since, and recovering sets that aside:\n") + bulletList(work->outdated);
    const int answer =
        askUser(m_window, tr("Recover unsaved work?"), explanation, {tr("Recover"), tr("Discard"), tr("Decide later")});
    if (answer == 0)
        m_autosave.recover(*work);
    else if (answer == 1)
        QFile::remove(work->file);
}

} // namespace jibarm
