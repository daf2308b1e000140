#pragma once

#include "playtest/Playtest.h"
#include "runtime/fields/Shape.h"

#include <nlohmann/json.hpp>

namespace jibarm {

/// The fields of a take that begins where the playtest is now, with its aim and its parameters.
Json takeStartingAt(const Playtest &playtest);

/// As a take's file would state it, without defaults.
Json eventJson(const TakeEvent &event);

/// Writes down live input as a take. It rounds the input before it is played, and plays it in the steps that a replay
/// takes, so that the take gives the very views that the player saw.
class TakeRecorder
{
public:
    static constexpr double frameRate = 60;
    static constexpr double longestRecording = 1800;

    /// `start` is from takeStartingAt().
    explicit TakeRecorder(Json start) : take{.level = {start.value("level", "")}}, m_fields(std::move(start)) {}

    Take take; ///< It has only the level.

    void addMouse(const Vec2 &counts) { m_unplayedMouse += counts; }
    /// In place of what has not been played yet.
    void setMouse(const Vec2 &counts) { m_unplayedMouse = counts; }
    void holdSticks(const Vec2 &move, const Vec2 &look);
    /// It happens at the present time.
    void addEvent(const TakeEvent &event);
    /// The targets, with the keys that move them during the next frame as an edit has moved their dummies.
    Map<TakeTarget> withMovedDummies(Map<TakeTarget> targets, const CameraSet &before, const CameraSet &after) const;
    /// Plays the whole frames that are due after `dt` more, and calls back after each.
    void play(Playtest &playtest, double dt, const std::function<void()> &onFrame);

    double time() const { return double(m_samples.size() - 1) / frameRate; }
    /// As the take's file states it, and a frame later.
    double keyTime(int framesAhead = 0) const;
    /// The take so far, without its header.
    Json fields(const Map<TakeTarget> &targets) const;

private:
    struct Sample
    {
        Vec2 mouse{};
        Vec2 move{};
        Vec2 look{};
    };

    Json m_fields;
    std::vector<Sample> m_samples{1};
    Sample m_held;
    Vec2 m_unplayedMouse{};
    double m_owed = 0;
};

} // namespace jibarm
