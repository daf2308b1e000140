#pragma once

#include <QElapsedTimer>
#include <QTimer>

namespace jibarm {

/// Turns real time into the preview's frames. It is silent until it is started.
class PreviewClock : public QObject
{
    Q_OBJECT

public:
    PreviewClock();

    void start();
    bool isPaused() const { return m_paused; }
    void setPaused(bool paused);
    /// Pauses, and plays one frame.
    void step();
    /// Game seconds in a real one.
    void setSpeed(double speed) { m_speed = speed; }
    /// Every frame is then exactly this long in game time. 0 plays one frame for each that can be drawn.
    void setFrameRate(double framesPerSecond);
    /// The simulated frame's length, or else 0.
    double frameTime() const { return m_frameTime; }
    /// Something is going on. When nothing has for a while, the clock rests until the next call.
    void wake();
    bool isResting() const { return m_started && !m_paused && !m_timer.isActive(); }

signals:
    void frameDue(double dt);
    /// A wake() in answer keeps it going.
    void aboutToRest();
    void pausedChanged(bool paused);
    void frameRateChanged();

private:
    void tick();

    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    QElapsedTimer m_sinceWake;
    bool m_started = false;
    bool m_paused = false;
    double m_speed = 1;
    double m_frameTime = 0;
    double m_owed = 0;
};

} // namespace jibarm
