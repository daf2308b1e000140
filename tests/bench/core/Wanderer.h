#pragma once

#include "playtest/Playtest.h"

#include <random>

namespace jibarm::bench {

inline constexpr double frameTime = 1.0 / 60;

/// The locomotion template with the wide feelers, and a second mode, "close", that takes a second to blend in or out.
std::shared_ptr<const CameraSet> busyCameras();

/// Plays as a restless player does: it runs, looks around, turns away from walls, sprints, crouches and aims.
class Wanderer
{
public:
    Wanderer(std::shared_ptr<const CameraSet> cameras, std::shared_ptr<const Level> level);

    void playFrame();
    Playtest &playtest() { return m_playtest; }

private:
    double between(double low, double high);
    void chooseAnew();

    Playtest m_playtest;
    std::mt19937 m_random{1};
    std::int64_t m_frames = 0;
    Rotation m_turnRate;
};

} // namespace jibarm::bench
