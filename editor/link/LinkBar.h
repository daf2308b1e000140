#pragma once

#include "editor/link/LinkServer.h"
#include "editor/preview/Preview.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSettings;
class QToolButton;

namespace jibarm {

/// The link's switch, its games, and the button that keeps a game's last minute.
class LinkBar : public QWidget
{
    Q_OBJECT

public:
    LinkBar(Document &document, Preview &preview, QSettings &settings);
    ~LinkBar() override;

    LinkServer &server() { return m_server; }
    /// On this port, and for this machine alone. Says why it cannot.
    QString switchOn(quint16 port);

signals:
    void reported(const QString &message);

private:
    void follow(bool isOn);
    void choosePort();
    void welcome(const std::shared_ptr<LiveGame> &game);
    void refresh();

    Preview &m_preview;
    QSettings &m_settings;
    LinkServer m_server;
    quint16 m_port;
    QAction *m_switch;
    QAction *m_others;
    QAction *m_keep;
    QComboBox *m_games;
    QLabel *m_status;
    QToolButton *m_keepButton;
};

} // namespace jibarm
