#pragma once

#include "world/Character.h"

#include <QString>

#include <random>

namespace jibarm::test {

/// Builds a level in memory. Each shape is an object of its own.
class Scene
{
public:
    /// Starts with a floor at z = 0 that reaches this far from the origin, unless that is 0.
    explicit Scene(double floorReach = 5000);

    /// A convex polygon.
    Scene &polygon(const std::vector<Vec3> &corners, const std::string &name = "Polygon");
    Scene &box(const Vec3 &low, const Vec3 &high, const std::string &name = "Box");
    /// A plane that rises along +X from the floor at `x`, 20 m wide.
    Scene &slope(double x, double angle, double height);
    /// Steps that rise along +X from `x`, with a long landing.
    Scene &stairs(double x, double rise, double tread, int steps);

    std::shared_ptr<const Level> level(const LevelSettings &settings = {.spawn = Vec3(0)}) const;

private:
    LevelMesh m_mesh;
};

std::shared_ptr<const Level> sampleCourse();

/// Adds the column "file" and a row for the sample course and for each third-party level.
void addLevelRows();
/// Null for a third-party level when their folder is not given.
std::shared_ptr<const Level> levelOfRow(const QString &file);

class Random
{
public:
    explicit Random(unsigned seed) : m_engine(seed) {}

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(m_engine); }
    bool chance(double share) { return between(0, 1) < share; }
    Vec3 offset(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    /// A point on one of the triangles.
    Vec3 on(const LevelMesh &mesh);

private:
    std::mt19937 m_engine;
};

inline constexpr double tick = 1.0 / 120;

inline void play(Character &character, const CharacterInput &input, double seconds)
{
    for (long i = std::lround(seconds / tick); i > 0; --i)
        character.step(input, tick);
}

} // namespace jibarm::test

/// Declares `level` for the current row, or skips the row.
#define FETCH_LEVEL() \
    QFETCH(QString, file); \
    const auto level = jibarm::test::levelOfRow(file); \
    if (!level) \
    QSKIP("JIBARM_TEST_LEVELS is not set")
