#pragma once

#include "playtest/Script.h"

namespace jibarm {

/// The mouse and the sticks: a take's tracks, with live input on top. Live input changes evenly through the next
/// frame, as a track does between two keys.
class Controls
{
public:
    void addMouse(const Vec2 &counts) { m_to.mouse += counts; }
    /// Before their dead zones. They stay until they are set again.
    void holdMove(const Vec2 &stick) { m_to.move = stick; }
    void holdLook(const Vec2 &stick) { m_to.look = stick; }

    /// What the script's mouse has moved up to this time does not count.
    void startAt(const Script &script, double time) { m_mouse = script.mouse.at(time, JumpSide::After) + m_from.mouse; }
    void beginFrame(double end) { m_to.t = end; }
    void endFrame() { m_from = m_to; }

    /// The counts since this was last asked.
    Vec2 takeMouse(const Script &script, double time)
    {
        const Vec2 counts = script.mouse.at(time, JumpSide::After) + live(&Sample::mouse, time);
        return counts - std::exchange(m_mouse, counts);
    }

    Vec2 look(const Script &script, double time) const
    {
        return script.look.at(time, JumpSide::After) + live(&Sample::look, time);
    }

    Vec2 move(const Script &script, double time) const
    {
        return script.moveStick.at(time, JumpSide::After) + live(&Sample::move, time);
    }

private:
    struct Sample
    {
        double t = 0;
        Vec2 mouse{}; ///< Cumulative.
        Vec2 move{};
        Vec2 look{};
    };

    Vec2 live(Vec2 Sample::*input, double time) const
    {
        const double part = m_to.t > m_from.t ? saturate((time - m_from.t) / (m_to.t - m_from.t)) : 1;
        return lerp(m_from.*input, m_to.*input, part);
    }

    Sample m_from;
    Sample m_to;
    Vec2 m_mouse{};
};

} // namespace jibarm
