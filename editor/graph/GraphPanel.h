#pragma once

#include "editor/graph/GraphModel.h"

#include <QWidget>

class QLabel;
class QMenu;
class QToolButton;

namespace jibarm {

class GraphCanvas;
class Preview;

/// A graph's layers and one of its machines, with the commands that edit them.
class GraphPanel : public QWidget
{
    Q_OBJECT

public:
    GraphPanel(Document &document, Preview &preview);
    ~GraphPanel() override;

    const GraphModel &model() const { return m_model; }
    QSize sizeHint() const override { return {700, 340}; }

protected:
    void changeEvent(QEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    QAction *command(const char *name, const QString &text, const QString &help, const QList<QKeySequence> &keys,
                     const std::function<bool()> &applies, const std::function<void()> &run);
    void addStateCommands();
    void addClipboardCommands();
    void addViewCommands();
    void fillKindMenu();
    void showMenu(const QPoint &position);
    Json copied() const;
    /// The first state goes to the point.
    void paste(const QString &description, const Json &states, const QPointF &point);
    void removeSelected();
    void refresh();
    void showActivity();

    GraphModel m_model;
    Preview &m_preview;
    GraphCanvas *m_canvas;
    QLabel *m_breadcrumb;
    QToolButton *m_kind;
    QMenu *m_kindMenu;
    std::vector<std::pair<QAction *, std::function<bool()>>> m_commands; ///< A null action parts the menu.
};

} // namespace jibarm
