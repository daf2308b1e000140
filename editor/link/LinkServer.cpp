#include "editor/link/LinkServer.h"

#include "playtest/EditorEnd.h"

#include <QNetworkProxy>
#include <QRandomGenerator>
#include <QTimer>
#include <QWebSocket>
#include <QWebSocketCorsAuthenticator>
#include <QWebSocketServer>

namespace jibarm {

namespace {

constexpr size_t mostGames = 8;
/// Those that are yet to say hello count too.
constexpr size_t mostConnections = 16;
constexpr int helloMilliseconds = 5000;
constexpr int pingMilliseconds = 5000;
constexpr int partingMilliseconds = 250;
constexpr int mostWrongCodes = 10;

QString newPairingCode()
{
    constexpr std::string_view unmistakable = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
    QString code;
    while (code.size() < 8)
        code += unmistakable[QRandomGenerator::system()->bounded(int(unmistakable.size()))];
    return code;
}

} // namespace

bool isLocalOrigin(const QString &origin)
{
    // Some engines' sockets give a bare address.
    const QUrl url(origin.contains("://") ? origin : "ws://" + origin);
    return origin.isEmpty() || url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
}

class LinkServer::Connection : public QObject
{
public:
    Connection(LinkServer &server, QWebSocket *socket)
        : QObject(&server), m_server(server), m_socket(socket),
          m_end({[this](const std::string &message) { send(message); },
                 [this](const std::string &code) { return m_server.admit(*m_socket, code); },
                 [this](const std::string &problem) { tell(problem); },
                 [this](const Playtest &mirror, std::shared_ptr<const LiveFrame> frame) {
                     m_game->add(mirror, std::move(frame));
                 }})
    {
        socket->setParent(this);
        socket->setMaxAllowedIncomingFrameSize(link::longestMessage);
        socket->setMaxAllowedIncomingMessageSize(link::longestMessage);
        // Beyond this the game's own socket backs up, and it drops what it cannot send.
        socket->setReadBufferSize(link::longestMessage + 1024);
        m_end.setCameras(server.m_document.lastGood().cameras);
        connect(socket, &QWebSocket::binaryMessageReceived, this, &Connection::receive);
        connect(socket, &QWebSocket::textMessageReceived, this, [this] { receive({}); });
        connect(socket, &QWebSocket::disconnected, this, &Connection::end);
        connect(&server.m_document, &Document::changed, this,
                [this] { m_end.setCameras(m_server.m_document.lastGood().cameras); });
        QTimer::singleShot(helloMilliseconds, this, [this] {
            if (!m_game)
                end();
        });
        // A machine that is switched off says nothing, and is noticed only by writing to it.
        connect(&m_ping, &QTimer::timeout, this, [this] {
            if (m_game && m_socket->bytesToWrite() == 0)
                send(link::messageOf(link::Message::Alive));
        });
        m_ping.start(pingMilliseconds);
    }

    bool isUpToDate() const { return !m_game || m_end.isUpToDate(); }

    void end()
    {
        if (std::erase(m_server.m_connections, this) == 0)
            return;
        m_socket->disconnect(this);
        m_server.m_document.disconnect(this);
        m_socket->close();
        m_socket->flush();
        deleteLater();
        if (m_game)
            m_server.removeGame(m_game);
    }

private:
    void receive(const QByteArray &message)
    {
        const std::string refusal =
            m_end.receive({message.data(), size_t(message.size())}, double(m_server.m_clock.nsecsElapsed()) * 1e-9);
        if (!refusal.empty()) {
            // Godot drops a message that arrives together with the close, so the game gets a moment to close first.
            disconnect(m_socket, &QWebSocket::binaryMessageReceived, this, nullptr);
            disconnect(m_socket, &QWebSocket::textMessageReceived, this, nullptr);
            QTimer::singleShot(m_game ? 0 : partingMilliseconds, this, &Connection::end);
            // It tries again every second.
            if (std::exchange(m_server.m_lastRefusal, refusal) != refusal)
                emit m_server.reported(LinkServer::tr("A game at %1 was not linked: %2.")
                                           .arg(m_socket->peerAddress().toString(), refusal.c_str()));
        } else if (!m_game) {
            m_game = m_server.addGame(QString::fromStdString(m_end.name()),
                                      [this](const Request &request) { m_end.ask(request); });
            emit m_server.joined(m_game);
        }
    }

    void send(const std::string &message)
    {
        // A game that has stalled is spared all but its one bundle.
        if (message[0] == char(link::Message::Bundle) || m_socket->bytesToWrite() < qint64(link::longestMessage))
            m_socket->sendBinaryMessage(QByteArray::fromStdString(message));
        m_socket->flush();
    }

    void tell(const std::string &problem)
    {
        emit m_server.reported(QString::fromStdString(m_end.name() + ": " + problem));
    }

    LinkServer &m_server;
    QWebSocket *m_socket;
    link::EditorEnd m_end;
    std::shared_ptr<LiveGame> m_game;
    QTimer m_ping;
};

LinkServer::LinkServer(Document &document, QObject *parent) : QObject(parent), m_document(document)
{
    m_clock.start();
}

LinkServer::~LinkServer()
{
    blockSignals(true);
    stop();
}

QString LinkServer::start(quint16 port, Reach reach)
{
    stop();
    auto server = std::make_unique<QWebSocketServer>("Jibarm", QWebSocketServer::NonSecureMode);
    server->setProxy(QNetworkProxy::NoProxy);
    server->setHandshakeTimeout(helloMilliseconds);
    if (!server->listen(reach == Reach::ThisMachine ? QHostAddress::LocalHost : QHostAddress::Any, port))
        return tr("The editor cannot listen on port %1: %2.").arg(port).arg(server->errorString());

    m_server = std::move(server);
    m_code = reach == Reach::ThisMachine ? QString() : newPairingCode();
    m_wrongCodes = 0;
    m_lastRefusal.clear();
    connect(m_server.get(), &QWebSocketServer::newConnection, this, &LinkServer::accept);
    connect(m_server.get(), &QWebSocketServer::originAuthenticationRequired, this,
            [this](QWebSocketCorsAuthenticator *page) {
                page->setAllowed(isLocalOrigin(page->origin()) || !m_code.isEmpty());
            });
    emit changed();
    return {};
}

void LinkServer::stop()
{
    while (!m_connections.empty())
        m_connections.back()->end();
    m_server.reset();
    m_code.clear();
    m_games.clear();
    emit changed();
}

quint16 LinkServer::port() const
{
    return m_server ? m_server->serverPort() : 0;
}

QHostAddress LinkServer::address() const
{
    return m_server ? m_server->serverAddress() : QHostAddress();
}

bool LinkServer::areGamesUpToDate() const
{
    return std::ranges::all_of(m_connections, &Connection::isUpToDate);
}

void LinkServer::accept()
{
    while (QWebSocket *socket = m_server->nextPendingConnection()) {
        m_connections.push_back(new Connection(*this, socket));
        if (m_connections.size() > mostConnections)
            m_connections.back()->end();
    }
}

std::string LinkServer::admit(const QWebSocket &socket, const std::string &code)
{
    if (size_t(std::ranges::count_if(m_games, &LiveGame::isConnected)) >= mostGames)
        return std::to_string(mostGames) + " cameras are linked already";
    if (socket.peerAddress().isLoopback() && isLocalOrigin(socket.origin()))
        return {};
    if (m_wrongCodes >= mostWrongCodes)
        return "too many wrong pairing codes were tried; switch Link off and on for a new code";
    const QString given = QString::fromStdString(code).remove(' ').remove('-').toUpper();
    if (!m_code.isEmpty() && given == m_code)
        return {};
    // A game that tries again and again with an old code is no guesser.
    m_wrongCodes += !given.isEmpty() && std::exchange(m_lastWrongCode, given) != given;
    return "a game on another machine needs the pairing code that the editor shows";
}

std::shared_ptr<LiveGame> LinkServer::addGame(const QString &name, const std::function<void(const Request &)> &ask)
{
    QString own = name;
    const auto hasName = [&](const auto &game) { return game->isConnected() && game->name() == own; };
    for (int number = 2; std::ranges::any_of(m_games, hasName); ++number)
        own = name + ' ' + QString::number(number);
    m_games.push_back(std::make_shared<LiveGame>(own, ask));
    emit changed();
    return m_games.back();
}

void LinkServer::removeGame(const std::shared_ptr<LiveGame> &game)
{
    std::erase_if(m_games, [](const auto &other) { return !other->isConnected(); });
    game->disconnectGame();
    emit changed();
}

} // namespace jibarm
