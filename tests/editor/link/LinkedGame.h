#pragma once

#include "bindings/c/Game.h"

#include <QNetworkProxy>
#include <QWebSocket>

namespace jibarm::test {

/// A game that carries its camera's messages over a real socket, as a plug-in does.
struct LinkedGame : Game
{
    LinkedGame(const std::string &bundleText, quint16 port, const std::string &name, const QString &origin = {},
               const std::string &code = {})
        : Game(bundleText), socket(origin)
    {
        QObject::connect(&socket, &QWebSocket::connected, [this, name, code] {
            must(jibarm_camera_link_open(*this, name.c_str(), code.c_str()));
            send();
        });
        QObject::connect(&socket, &QWebSocket::binaryMessageReceived, [this](const QByteArray &message) {
            bundles += message.startsWith('B');
            if (jibarm_camera_link_receive(*this, reinterpret_cast<const uint8_t *>(message.data()),
                                           uint32_t(message.size()), nullptr) != JIBARM_OK)
                refusal = jibarm_last_error();
            send();
        });
        QObject::connect(&socket, &QWebSocket::disconnected, [this] {
            hasEnded = true;
            must(jibarm_camera_link_close(*this));
        });
        socket.setProxy(QNetworkProxy::NoProxy);
        socket.open(QUrl(QStringLiteral("ws://127.0.0.1:%1").arg(port)));
    }

    ~LinkedGame() { socket.disconnect(); }

    void send()
    {
        const uint8_t *message = nullptr;
        for (uint32_t length = 0; must(jibarm_camera_link_next_message(*this, &message, &length)), length > 0;)
            socket.sendBinaryMessage({reinterpret_cast<const char *>(message), qsizetype(length)});
        socket.flush();
    }

    jibarm_view frame(double dt = 0.04)
    {
        must(jibarm_camera_set_subject(*this, &subject));
        const jibarm_view shown = step(dt);
        send();
        return shown;
    }

    QWebSocket socket;
    QString refusal;
    int bundles = 0;
    bool hasEnded = false;
};

} // namespace jibarm::test
