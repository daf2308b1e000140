#pragma once

#include "editor/preview/Preview.h"
#include "editor/shell/DockLayout.h"

#include <QMainWindow>

namespace jibarm {

class LinkBar;
class Preferences;
class Safekeeper;
class ShortcutTable;
class Transfers;
class Viewport;

/// The window of one open project. It only puts the panels and the commands together.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// Without preferences it remembers nothing.
    explicit MainWindow(std::unique_ptr<Document> document, std::shared_ptr<Preferences> preferences = {});
    ~MainWindow() override;

    Document &document() { return *m_document; }
    Preview &preview() { return m_preview; }
    LinkBar &link() { return *m_link; }

    /// Asks about unsaved work and remembers the layout. False when the user wants to stay.
    bool prepareToClose();

signals:
    void newRequested(const QString &templateName);
    /// The path is empty when the user is yet to choose it.
    void openRequested(const QString &path);
    void closeProjectRequested();

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragMoveEvent(QDragMoveEvent *event) override;
    void dragLeaveEvent(QDragLeaveEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void addPanels();
    void fitImportedLevel();
    QDockWidget *addPanel(QWidget *panel, const QString &title, Qt::DockWidgetArea area);
    void addTimeline(Viewport &viewport);
    void frontGraphWhenSelected();
    void report(const QString &message);
    void showProblems();

    void addFileMenu(QToolBar *toolBar);
    void addEditMenu(QToolBar *toolBar);
    void addRecipeMenu(QToolBar *toolBar);
    void addWindowMenu(QToolBar *toolBar);
    void addWorkspaces(QMenu *menu, QToolBar *toolBar);
    void addHelpMenu();

    std::unique_ptr<Document> m_document;
    Preview m_preview;
    std::shared_ptr<Preferences> m_preferences;
    std::unique_ptr<Safekeeper> m_safekeeper;
    std::unique_ptr<Transfers> m_transfers;
    std::unique_ptr<ShortcutTable> m_shortcuts;
    DockLayout m_layout;
    LinkBar *m_link = nullptr;
    QDockWidget *m_problems = nullptr;
};

} // namespace jibarm
