#pragma once

#include "editor/preview/Gamepads.h"
#include "editor/viewport/FreePane.h"
#include "editor/viewport/GamePane.h"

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

private:
    QAction *addCommand(const QString &name, const QString &text, const QString &tip, const QKeySequence &shortcut);
    void addChoice(const QString &name, const QString &tip, const QList<std::pair<QString, double>> &choices,
                   const std::function<void(double)> &choose);
    void addLayouts();
    void addTransport();
    void addTakes();
    void addTools();
    void addOptions();
    void addNotices(QWidget *stage);

    Document &m_document;
    Preview &m_preview;
    PreviewScene m_scene;
    Gamepads m_gamepads;
    QTimer m_padRest;
    QToolBar *m_toolBar;
    QSplitter *m_panes;
    GamePane *m_game;
    FreePane *m_free;
    QAction *m_showSelected = nullptr;
};

} // namespace jibarm
