#pragma once

#include "editor/preview/Gamepads.h"
#include "editor/viewport/FreePane.h"
#include "editor/viewport/GamePane.h"

class QMenu;
class QSplitter;
class QToolBar;

namespace jibarm {

/// The game's view and the free view, with the controls of the preview.
class Viewport : public QWidget
{
    Q_OBJECT

public:
    Viewport(Document &document, Preview &preview, QWidget *parent = nullptr);
    ~Viewport() override;

    GamePane &gamePane() { return *m_game; }
    FreePane &freePane() { return *m_free; }
    /// A's view, which shows beside the game's while settings are compared.
    GamePane &pinnedPane() { return *m_pinned; }
    QAction *recordAction() const { return m_record; }
    /// For other panels' commands, in the Show menu.
    void addShowOption(QAction *action);
    /// A command of the window whose key also works while the game has the keyboard.
    void allowDuringPlay(QAction *action) { m_game->allowDuringPlay(m_allowedDuringPlay << action); }

private:
    QAction *addCommand(const QString &name, const QString &text, const QString &tip, const QKeySequence &shortcut);
    void addChoice(const QString &name, const QString &tip, const QList<std::pair<QString, double>> &choices,
                   const std::function<void(double)> &choose);
    void addLayouts();
    void addTransport();
    void addTakes();
    void addRecording();
    void addTools();
    void addHints(const QAction *option);
    void addOptions();
    void addNotices(QWidget *stage);
    void arrangePanes();
    void shapeScreens();

    Document &m_document;
    Preview &m_preview;
    PreviewScene m_scene;
    Gamepads m_gamepads;
    QTimer m_padRest;
    QToolBar *m_toolBar;
    QSplitter *m_panes;
    GamePane *m_game;
    GamePane *m_pinned;
    FreePane *m_free;
    double m_screenShape = 0;
    QList<QAction *> m_allowedDuringPlay;
    QAction *m_record = nullptr;
    QMenu *m_showMenu = nullptr;
    QAction *m_showSelected = nullptr;
};

} // namespace jibarm
