#include "editor/shell/Workspace.h"

#include "editor/link/LinkBar.h"
#include "editor/shell/Preferences.h"
#include "editor/shell/WelcomePage.h"
#include "editor/widgets/Prompts.h"

#include <QFileDialog>
#include <QScreen>

namespace jibarm {

Workspace::Workspace(std::shared_ptr<Preferences> preferences, std::unique_ptr<Document> document)
    : m_preferences(std::move(preferences))
{
    show(std::move(document));
}

template <typename Window>
void Workspace::adopt(Window *window)
{
    m_window.reset(window);
    // Queued, because each of these may delete the window that asks.
    connect(window, &Window::newRequested, this, &Workspace::create, Qt::QueuedConnection);
    connect(window, &Window::openRequested, this, &Workspace::open, Qt::QueuedConnection);
    window->show();
}

void Workspace::show(std::unique_ptr<Document> document)
{
    m_window.reset();
    if (!document)
        return adopt(new WelcomePage(m_preferences->recentProjects()));
    auto *window = new MainWindow(std::move(document), m_preferences);
    const auto closeProject = [this, window] {
        if (window->prepareToClose())
            show(nullptr);
    };
    connect(window, &MainWindow::closeProjectRequested, this, closeProject, Qt::QueuedConnection);
    if (window->size() == window->screen()->availableSize())
        window->setWindowState(Qt::WindowMaximized);
    adopt(window);
    if (const QString problem = m_linkPort ? window->link().switchOn(*m_linkPort) : ""; !problem.isEmpty())
        tellFailure(window, tr("Link is off."), problem);
}

QString Workspace::linkOn(quint16 port)
{
    m_linkPort = port;
    auto *project = qobject_cast<MainWindow *>(window());
    return project ? project->link().switchOn(port) : QString();
}

QString Workspace::startFolder() const
{
    const QStringList recent = m_preferences->recentProjects();
    return recent.isEmpty() ? QDir::homePath() : QFileInfo(recent.first()).path();
}

void Workspace::create(const QString &templateName)
{
    QString folder;
    if (NewProjectDialog dialog(templateName, startFolder(), window()); dialog.exec() == QDialog::Accepted)
        folder = dialog.folder();
    if (!folder.isEmpty())
        open(folder);
}

void Workspace::open(QString path)
{
    if (path.isEmpty())
        path = QFileDialog::getOpenFileName(window(), tr("Open a project"), startFolder(),
                                            tr("Jibarm projects (%1)").arg(projectFileName));
    if (path.isEmpty())
        return;
    FileError error;
    std::unique_ptr<Document> document = Document::open(path.toStdString(), error);
    if (!document)
        return tellFailure(window(), tr("The project could not be opened."), QString::fromStdString(error.text()));
    auto *present = qobject_cast<MainWindow *>(window());
    const bool isOpen = present && projectKey(present->document().root()) == projectKey(document->root());
    if (!isOpen && (!present || present->prepareToClose()))
        show(std::move(document));
}

} // namespace jibarm
