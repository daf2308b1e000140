#pragma once

#include "playtest/Playtest.h"

#include <nlohmann/json.hpp>

namespace jibarm {

/// A take that begins where the playtest's character stands and aims, and then gives its camera `first`.
Take takeStartingAt(const Playtest &playtest, Requests first);
/// All that the camera is doing, as the request that a recording begins with.
Request savedState(const Camera &camera);

/// Writes down live input as a take's tracks, which unlike a game's log of frames can drive the character again with
/// other settings. It rounds the input before it is played, and plays it in the steps that a replay takes, so that the
/// take gives the very views that the player saw.
class TakeRecorder
{
public:
    static constexpr double frameRate = 60;
    static constexpr double longestRecording = 1800;

    explicit TakeRecorder(Take start) : take{.level = start.level}, m_recorded(std::move(start)) {}

    Take take; ///< It has only the level, since the input is played live.

    void addMouse(const Vec2 &counts) { m_unplayedMouse += counts; }
    /// In place of what has not been played yet.
    void setMouse(const Vec2 &counts) { m_unplayedMouse = counts; }
    void holdSticks(const Vec2 &move, const Vec2 &look);
    /// It happens at the present time.
    void addEvent(const Requests &requests) { m_recorded.events.push_back({time(), requests}); }
    /// The targets, with the keys that move them during the next frame as an edit has moved their dummies.
    Map<TakeTarget> withMovedDummies(Map<TakeTarget> targets, const CameraSet &before, const CameraSet &after) const;
    /// Plays the whole frames that are due after `dt` more, and calls back after each.
    void play(Playtest &playtest, double dt, const std::function<void()> &onFrame);

    double time(int framesAhead = 0) const;
    /// The take so far, without targets.
    Take recorded() const;

private:
    struct Sample
    {
        Vec2 mouse{};
        Vec2 move{};
        Vec2 look{};
    };

    Take m_recorded; ///< Its keys after the first are still in the samples.
    std::vector<Sample> m_samples{1};
    Sample m_held;
    Vec2 m_unplayedMouse{};
    double m_owed = 0;
    double m_aspect = referenceAspect;
};

} // namespace jibarm
