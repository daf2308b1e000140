#pragma once

#include "editor/preview/TakeReplay.h"

#include <QObject>

namespace jibarm {

/// A linked game's camera: where it is now, and its last minute. It outlasts its connection.
class LiveGame : public QObject
{
    Q_OBJECT

public:
    static constexpr double keptSeconds = 60;

    /// `ask` sends a request to the game.
    LiveGame(QString name, std::function<void(const Request &)> ask) : m_name(std::move(name)), m_ask(std::move(ask)) {}

    const QString &name() const { return m_name; }
    bool isConnected() const { return m_ask != nullptr; }
    void disconnectGame();
    /// False when the game has gone.
    bool ask(const Request &request) const;

    /// With no frame, its play begins anew.
    void add(const Playtest &mirror, std::shared_ptr<const LiveFrame> frame);
    /// Null until it has played. Its time, like the history's, runs from when the link began.
    const Playtest *present() const { return m_present ? &*m_present : nullptr; }
    const TakeReplay &history() const { return m_history; }

signals:
    void played();
    void left();

private:
    QString m_name;
    std::function<void(const Request &)> m_ask;
    std::optional<Playtest> m_present;
    TakeReplay m_history;
};

} // namespace jibarm
