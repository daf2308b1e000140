#pragma once

#include "editor/sequence/OpenSequence.h"

#include <QWidget>

class QLabel;
class QMenu;
class QStackedLayout;
class QToolBar;

namespace jibarm {

class ShotTrack;
class Viewport;

/// Cuts the selected sequence on a track, while the preview rehearses it.
class SequencePanel : public QWidget
{
    Q_OBJECT

public:
    SequencePanel(Document &document, Preview &preview, Viewport &viewport);
    ~SequencePanel() override;

signals:
    void reported(const QString &message);

private:
    QAction *addCommand(const QString &name, const QString &text, const char *iconName, const QList<QKeySequence> &keys,
                        const QString &help, const std::function<void()> &run);
    void addTransport();
    void addCutting();
    void fillShotMenu(QMenu *menu);
    /// After the current one. `makeMode` gives the id of its mode, which it may first add.
    void addShot(const std::function<std::string(Edit &)> &makeMode);
    void addShotFromView();
    void addCue(double time);
    void split();
    void removeSelected();
    void swapSide();
    void refresh();

    OpenSequence m_sequence;
    Viewport &m_viewport;
    QToolBar *m_toolBar;
    QStackedLayout *m_pages;
    ShotTrack *m_track;
    QLabel *m_emptyText;
};

} // namespace jibarm
