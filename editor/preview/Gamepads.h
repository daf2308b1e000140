#pragma once

#include "editor/preview/Preview.h"

#include <set>

namespace jibarm {

/// Plays the preview with whatever game controllers are plugged in, now or later.
class Gamepads : public QObject
{
    Q_OBJECT

public:
    explicit Gamepads(Preview &preview);
    ~Gamepads() override;

signals:
    /// A button is down, or a stick is beyond its dead zone.
    void used();

private:
    void poll();
    void followPlugs();

    Preview &m_preview;
    bool m_started = false;
    QTimer m_timer;
    std::set<int> m_open; ///< SDL's instance ids.
    std::set<std::string> m_down;
};

} // namespace jibarm
