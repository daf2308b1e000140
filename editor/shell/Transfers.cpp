#include "editor/shell/Transfers.h"

#include "editor/levels/ImportLevel.h"
#include "editor/shell/Preferences.h"
#include "editor/shell/Prompts.h"
#include "project/Export.h"

#include <QFileDialog>

namespace jibarm {

namespace {

QStringList meshPatterns()
{
    return {"*.obj", "*.gltf", "*.glb", "*.fbx", "*.dae"};
}

} // namespace

Transfers::Transfers(Document &document, Preferences &preferences, QWidget *window)
    : m_document(document), m_preferences(preferences), m_window(window)
{}

void Transfers::chooseLevel()
{
    QSettings &settings = m_preferences.settings();
    const QString mesh = QFileDialog::getOpenFileName(
        m_window, tr("Import a level"), settings.value("levelFolder", pathText(m_document.root())).toString(),
        tr("Meshes (%1);;All files (*)").arg(meshPatterns().join(' ')));
    if (mesh.isEmpty())
        return;
    settings.setValue("levelFolder", QFileInfo(mesh).path());
    importLevel(m_document, mesh.toStdString());
}

QStringList Transfers::draggedMeshes(const QMimeData &data)
{
    QStringList files = draggedFiles(data);
    files.removeIf([](const QString &file) { return !QDir::match(meshPatterns(), QFileInfo(file).fileName()); });
    return files;
}

bool Transfers::mayExport()
{
    if (m_document.compiled().cameras)
        return true;
    QStringList errors;
    for (const Diagnostic &problem : m_document.compiled().diagnostics) {
        if (problem.severity == Severity::Error)
            errors << QFileInfo(pathText(problem.file)).fileName() + ": " + QString::fromStdString(problem.message);
    }
    emit refused();
    tellFailure(m_window, tr("Nothing was exported, because the project has errors."), bulletList(errors));
    return false;
}

void Transfers::chooseExportFolder()
{
    if (!mayExport())
        return;
    QString start = m_preferences.exportFolder(m_document.root());
    if (start.isEmpty())
        start = pathText(m_document.root() / "export");
    // The dialog can only offer a folder that exists.
    const bool isMade = QDir().mkdir(start);
    const QString folder = QFileDialog::getExistingDirectory(m_window, tr("Export to a folder"), start);
    if (isMade)
        QDir().rmdir(start);
    if (!folder.isEmpty())
        exportTo(folder);
}

void Transfers::exportAgain()
{
    const QString folder = m_preferences.exportFolder(m_document.root());
    if (folder.isEmpty())
        return chooseExportFolder();
    exportTo(folder);
}

void Transfers::exportTo(const QString &folder)
{
    if (!mayExport())
        return;
    const CameraSet &cameras = *m_document.compiled().cameras;
    if (const std::optional<FileError> error = exportCameras(cameras, folder.toStdString()))
        return tellFailure(m_window, tr("The export failed."), QString::fromStdString(error->text()));
    m_preferences.setExportFolder(m_document.root(), folder);
    const size_t modes = cameras.modes.size();
    emit reported(tr("Exported %1 and %2 to %3")
                      .arg(bundleFileName, modes == 1 ? tr("1 mode") : tr("%1 modes").arg(modes), folder));
}

} // namespace jibarm
