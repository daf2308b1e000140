#include "editor/preview/PreviewClock.h"

#include <algorithm>
#include <utility>

namespace jibarm {

namespace {

constexpr int tickMilliseconds = 16;
constexpr int millisecondsUntilQuiet = 1000;
/// After a stall of the editor, the game goes on where it was.
constexpr double longestTick = 0.2;
constexpr double usualFrame = 1.0 / 60;

} // namespace

PreviewClock::PreviewClock()
{
    m_timer.setTimerType(Qt::PreciseTimer);
    m_sinceWake.start();
    connect(&m_timer, &QTimer::timeout, this, &PreviewClock::tick);
}

void PreviewClock::start()
{
    m_started = true;
    wake();
}

void PreviewClock::setPaused(bool paused)
{
    if (std::exchange(m_paused, paused) == paused)
        return;
    m_timer.stop();
    wake();
    emit pausedChanged(paused);
}

void PreviewClock::step()
{
    setPaused(true);
    emit frameDue(m_frameTime > 0 ? m_frameTime : usualFrame);
}

void PreviewClock::setFrameRate(double framesPerSecond)
{
    m_frameTime = framesPerSecond > 0 ? 1 / framesPerSecond : 0;
    m_owed = 0;
    emit frameRateChanged();
}

void PreviewClock::wake()
{
    m_sinceWake.start();
    if (m_started && !m_paused && !m_timer.isActive()) {
        m_sinceTick.start();
        m_timer.start(tickMilliseconds);
    }
}

void PreviewClock::tick()
{
    m_owed += std::min(double(m_sinceTick.nsecsElapsed()) * 1e-9, longestTick) * m_speed;
    m_sinceTick.start();
    if (m_frameTime == 0)
        emit frameDue(std::exchange(m_owed, 0));
    while (m_frameTime > 0 && m_owed >= m_frameTime) {
        m_owed -= m_frameTime;
        emit frameDue(m_frameTime);
    }
    if (m_sinceWake.hasExpired(millisecondsUntilQuiet))
        emit aboutToRest();
    if (m_sinceWake.hasExpired(millisecondsUntilQuiet))
        m_timer.stop();
}

} // namespace jibarm
