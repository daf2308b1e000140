#include "editor/shell/Safekeeper.h"

#include "editor/widgets/Prompts.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QLineEdit>
#include <QPointer>

namespace jibarm {

namespace {

QString describe(const MergeConflict &conflict)
{
    const auto brief = [&](const std::string &json) {
        const bool isShort = json.size() <= 30 && !conflict.pointer.empty();
        return json.empty() ? Safekeeper::tr("removed")
               : isShort    ? QString::fromStdString(json)
                            : Safekeeper::tr("changed");
    };
    const QString field = QString::fromStdString(conflict.pointer).mid(1).replace('/', '.');
    return (field.isEmpty() ? "" : ", " + field) +
           Safekeeper::tr(": %1 here, %2 on disk").arg(brief(conflict.mine), brief(conflict.theirs));
}

} // namespace

Safekeeper::Safekeeper(Document &document, const Preview &preview, const Preferences &preferences, QWidget *window)
    : m_document(document), m_window(window), m_autosave(document, preview, preferences)
{
    // Other programs write in several steps, and a checkout touches many files.
    m_settling.setSingleShot(true);
    m_settling.setInterval(200);
    connect(&m_settling, &QTimer::timeout, this, &Safekeeper::onDiskChanged);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_autosave, &Autosave::failed, this,
            [this](const QString &reason) { emit reported(tr("Autosave failed: %1").arg(reason)); });
    connect(&document, &Document::keptOutsideChanges, this, [this](const std::vector<std::string> &files) {
        emit reported(tr("Kept what has changed on disk since: %1").arg(namesOf(files).join(", ")));
    });
    watchFiles();
}

void Safekeeper::watchFiles()
{
    // A watch ends when its file is replaced, so all are set anew each time.
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    const FolderContents contents = scanFolder(m_document.root());
    QStringList paths;
    // A game's tree may have more folders than the system lets one user watch. Saving looks at every file anyway.
    constexpr size_t mostFolders = 4000;
    for (size_t i = 0; i < std::min(contents.folders.size(), mostFolders); ++i)
        paths << pathText(contents.folders[i]);
    for (const std::filesystem::path &file : contents.jsonFiles)
        paths << pathText(file);
    m_watcher.addPaths(paths);
}

void Safekeeper::onDiskChanged()
{
    // Reloading may rebuild the field that is being typed in. A filter keeps its text, and is never done with it.
    const auto *field = qobject_cast<QLineEdit *>(QApplication::focusWidget());
    const bool isTyping = field && field->isModified() && !field->isClearButtonEnabled();
    if (isTyping || m_document.isInGesture() || QApplication::activeModalWidget())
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
    const OutsideChanges changes = m_document.followDisk();
    if (!changes.reloaded.empty())
        emit reported(tr("Reloaded %1").arg(namesOf(changes.reloaded).join(", ")));
    std::vector<std::string> files;
    QStringList places;
    for (const auto &[file, conflicts] : changes.conflicts) {
        files.push_back(file);
        for (const MergeConflict &conflict : conflicts)
            places << namesOf({file}).first() + describe(conflict);
    }
    if (std::exchange(m_postponed, files) == files || files.empty())
        return files.empty();

    const int answer =
        askUser(m_window, tr("What you have edited has also changed on disk."),
                bulletList(places) + tr("\n\nAll other changes on both sides are kept. If you load these from disk, "
                                        "Undo brings yours back."),
                {tr("Keep mine"), tr("Load from disk"), tr("Decide later")}, DefaultAnswer::Last);
    if (answer == 2)
        return false;
    m_document.followDisk({files, answer == 0});
    m_postponed.clear();
    // More may have changed while the question was open.
    return followDisk();
}

bool Safekeeper::mayOverwrite()
{
    std::vector<std::string> agreed;
    for (std::vector<std::string> files; !std::ranges::includes(agreed, files = m_document.filesInTheWay());
         agreed = files) {
        if (askUser(m_window, tr("Saving replaces files that have changed on disk."),
                    bulletList(namesOf(files)) +
                        tr("\n\nThey cannot be read as assets now, so what they hold will be lost."),
                    {tr("Save anyway"), tr("Cancel")}, DefaultAnswer::Last) != 0)
            return false;
    }
    return true;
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
    const size_t count = m_document.unsavedAssets().size();
    if (const std::optional<FileError> error = m_document.save()) {
        tellFailure(m_window, tr("The project could not be saved."),
                    QString::fromStdString(error->text()) +
                        tr("\n\nYour edits are still here. Fix that and save again."));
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
    for (const UnsavedAsset &asset : m_document.unsavedAssets())
        files.push_back(asset.file());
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
        explanation += tr("\n\nThese have changed on disk since. Where the two differ, yours wins:\n") +
                       bulletList(work->outdated);
    const int answer =
        askUser(m_window, tr("Recover unsaved work?"), explanation, {tr("Recover"), tr("Discard"), tr("Decide later")});
    if (answer == 0)
        m_autosave.recover(*work);
    else if (answer == 1)
        QFile::remove(work->file);
}

} // namespace jibarm
