#pragma once

#include "editor/document/Document.h"
#include "editor/preview/LiveGame.h"

#include <QElapsedTimer>
#include <QHostAddress>

class QWebSocket;
class QWebSocketServer;

namespace jibarm {

/// Listens for games, and keeps each one's cameras as the document's last good ones.
class LinkServer : public QObject
{
    Q_OBJECT

public:
    enum class Reach { ThisMachine, PairedMachines };

    LinkServer(Document &document, QObject *parent);
    ~LinkServer() override;

    /// Says why it cannot. Port 0 takes a free one.
    QString start(quint16 port, Reach reach);
    void stop();
    bool isOn() const { return m_server != nullptr; }
    quint16 port() const;
    QHostAddress address() const;
    /// Empty unless other machines may link.
    const QString &pairingCode() const { return m_code; }

    /// Those that are linked, and the last one that left.
    const std::vector<std::shared_ptr<LiveGame>> &games() const { return m_games; }
    /// Every linked game plays the document as it stands.
    bool areGamesUpToDate() const;

signals:
    void changed();
    void joined(const std::shared_ptr<jibarm::LiveGame> &game);
    void reported(const QString &message);

private:
    class Connection;

    void accept();
    std::string admit(const QWebSocket &socket, const std::string &code);
    std::shared_ptr<LiveGame> addGame(const QString &name, const std::function<void(const Request &)> &ask);
    void removeGame(const std::shared_ptr<LiveGame> &game);

    Document &m_document;
    std::unique_ptr<QWebSocketServer> m_server;
    std::vector<Connection *> m_connections;
    std::vector<std::shared_ptr<LiveGame>> m_games;
    QString m_code;
    int m_wrongCodes = 0;
    QString m_lastWrongCode;
    std::string m_lastRefusal;
    QElapsedTimer m_clock;
};

/// Whether a WebSocket's Origin is none, as for a game, or a page that this machine serves.
bool isLocalOrigin(const QString &origin);

} // namespace jibarm
