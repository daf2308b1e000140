#pragma once

#include "Game.h"

#include <random>

namespace jibarm::test {

/// Makes every kind of request of a camera, in the sample course. A seed gives the same game in any space.
class RandomGame
{
public:
    RandomGame(Game &game, unsigned seed, bool aimsItself = false);

    /// Plays a frame, and returns its length.
    double playFrame();
    /// The same with any legal calls in any order: odd steps, input in real time, other screens, a crowd of focuses.
    double playUnrulyFrame();

private:
    double between(double low, double high) { return low + (high - low) * (m_random() / 4294967296.0); }
    bool rarely(double chance = 0.015) { return between(0, 1) < chance; }
    /// Null when the bundle has none.
    const char *any(jibarm_name_kind kind);

    void aim(double dt);
    void request();
    void direct();
    void stage();
    void rearrange();
    void moveSubject(double dt);
    void moveSockets();
    void moveTargets();
    void moveActors();

    Game &m_game;
    const Engine &m_engine;
    std::mt19937 m_random;
    bool m_aimsItself;
    std::array<std::vector<const char *>, JIBARM_NAMES_ROLES + 1> m_names;

    double m_time = 0;
    Vec2 m_stick{};
    Vec3 m_position{0, 0, 90};
    double m_heading = 0;
    int m_lostFrames = 0;
    std::array<double, 3> m_weights{};
};

} // namespace jibarm::test
