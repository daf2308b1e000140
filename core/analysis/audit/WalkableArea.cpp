#include "analysis/audit/WalkableArea.h"

#include "world/Character.h"

#include <unordered_map>

namespace jibarm {

namespace {

constexpr std::uint32_t noEntry = ~std::uint32_t(0);

/// Numbered entries by the square that they lie in, of which one may hold several.
class Columns
{
public:
    /// The entry's number is the count of those before it.
    void add(const glm::ivec2 &square)
    {
        std::uint32_t &newest = m_newest.try_emplace(keyOf(square), noEntry).first->second;
        m_older.push_back(std::exchange(newest, std::uint32_t(m_older.size())));
    }

    template <typename Test>
    std::uint32_t find(const glm::ivec2 &square, const Test &matches) const
    {
        const auto column = m_newest.find(keyOf(square));
        std::uint32_t entry = column == m_newest.end() ? noEntry : column->second;
        while (entry != noEntry && !matches(entry))
            entry = m_older[entry];
        return entry;
    }

private:
    static std::uint64_t keyOf(const glm::ivec2 &square)
    {
        return std::uint64_t(std::uint32_t(square.x)) << 32 | std::uint32_t(square.y);
    }

    std::unordered_map<std::uint64_t, std::uint32_t> m_newest;
    std::vector<std::uint32_t> m_older;
};

Body bodyAt(const Footing &footing, const Mover &mover)
{
    Body body{{footing.feet, mover.settings().radius, halfHeightAt(footing, mover.settings())}};
    mover.land(body);
    body.grounded = true;
    return body;
}

class FloorSearch
{
public:
    FloorSearch(const Level &level, const CharacterSettings &character, bool jumps, WalkableArea &area)
        : m_mover(level.solids(), character), m_character(character), m_jumps(jumps), m_bottom(level.mesh().min.z - 1),
          m_lowHalfHeight(halfHeightAt({.crouched = true}, character)), m_area(area)
    {}

    void start(const Vec3 &feet) { arrive({{feet, m_character.radius, m_lowHalfHeight}}); }

    void spreadFrom(size_t index)
    {
        static constexpr std::array<std::array<int, 2>, 8> ways{
            {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
        const Footing from = m_area.footings[index];
        for (const std::array<int, 2> &way : ways) {
            const glm::ivec2 square(from.x + way[0], from.y + way[1]);
            if (isKnown(square, from.feet.z))
                continue;
            // Crouched, it goes wherever it could go standing.
            Body body{{from.feet, m_character.radius, m_lowHalfHeight}, {}, true, m_floorHeights[index]};
            const Vec3 goal(Vec2(square) * m_area.square, 0);
            const bool reached = walk(body, goal);
            arrive(body);
            if (m_jumps && !reached)
                jump(from, bearingOf(goal - from.feet));
        }
    }

private:
    bool isKnown(const glm::ivec2 &square, double z) const
    {
        return m_columns.find(square, [&](std::uint32_t entry) {
            return std::abs(m_area.footings[entry].feet.z - z) < m_lowHalfHeight;
        }) != noEntry;
    }

    /// True when it gets there without leaving the ground.
    bool walk(Body &body, const Vec3 &goal) const
    {
        const double stride = std::max(m_character.radius / 2, m_area.square / 8);
        bool fell = false;
        for (int strides = 0; strides < 16; ++strides) {
            const Vec3 before = body.capsule.feet;
            const double left = glm::length(horizontal(goal - before));
            if (left < 0.01)
                return !fell;
            const double length = std::min(left, stride);
            body.velocity = horizontal(goal - before) * (length / left / strideTime) + worldUp * body.velocity.z;
            m_mover.move(body, strideTime);
            fell = fell || !body.grounded;
            if (glm::length(horizontal(body.capsule.feet - before)) < length / 50)
                break;
        }
        return false;
    }

    void jump(const Footing &from, const Vec3 &direction)
    {
        Body body = bodyAt(from, m_mover);
        if (const std::optional<Mantle> mantle = findMantle(m_mover, body, direction))
            return start(mantle->end);
        body.grounded = false;
        body.velocity.z = std::sqrt(2 * m_character.gravity * m_character.jumpHeight);
        fly(body, direction * m_character.speeds.run);
        arrive(body);
    }

    void fly(Body &body, const Vec3 &drift) const
    {
        constexpr int longestFall = 500;
        for (int i = 0; i < longestFall && !body.grounded && body.capsule.feet.z > m_bottom; ++i) {
            body.velocity = drift + worldUp * body.velocity.z;
            m_mover.move(body, strideTime);
        }
    }

    void arrive(Body body)
    {
        fly(body, Vec3(0));
        const Vec3 &feet = body.capsule.feet;
        const Vec2 squares = glm::round(Vec2(feet) / m_area.square);
        constexpr double farthest = 1e9;
        if (!body.grounded || !(glm::length(squares) < farthest) || isKnown(squares, feet.z))
            return;
        const bool stands = m_mover.solids().fits({feet, m_character.radius, halfHeightAt({}, m_character)});
        m_area.footings.push_back({feet, int(squares.x), int(squares.y), 0, !stands});
        m_floorHeights.push_back(body.floorHeight);
        m_columns.add(squares);
    }

    Mover m_mover;
    const CharacterSettings &m_character;
    bool m_jumps;
    double m_bottom;
    double m_lowHalfHeight;
    WalkableArea &m_area;
    std::vector<double> m_floorHeights;
    Columns m_columns;
};

/// In each block of squares, the footing nearest to its middle: one for each floor, and one more where it is low.
void chooseSpots(WalkableArea &area, double leastStory)
{
    Columns blocks;
    for (std::uint32_t index = 0; index < area.footings.size(); ++index) {
        Footing &footing = area.footings[index];
        const glm::ivec2 block = area.blockOf(footing);
        const auto offCenter = [&](const Footing &each) {
            return glm::distance(Vec2(each.feet), Vec2(block) * (area.square * area.squaresPerSpot));
        };
        footing.spot = blocks.find(block, [&](std::uint32_t spot) {
            const Footing &chosen = area.spot(spot);
            return chosen.crouched == footing.crouched && std::abs(chosen.feet.z - footing.feet.z) < leastStory;
        });
        if (footing.spot == noEntry) {
            footing.spot = std::uint32_t(area.spots.size());
            area.spots.push_back(index);
            blocks.add(block);
        } else if (offCenter(footing) < offCenter(area.spot(footing.spot))) {
            area.spots[footing.spot] = index;
        }
    }
}

} // namespace

glm::ivec2 WalkableArea::blockOf(const Footing &footing) const
{
    return glm::floor(Vec2(footing.x, footing.y) / double(squaresPerSpot) + 0.5);
}

double halfHeightAt(const Footing &footing, const CharacterSettings &character)
{
    return std::max(character.radius,
                    std::min(footing.crouched ? character.crouchedHalfHeight : HUGE_VAL, character.halfHeight));
}

WalkableArea findWalkableArea(const std::shared_ptr<const Level> &level, const CharacterSettings &character,
                              const AuditSettings &settings, AuditProgress &progress)
{
    if (!level)
        return {.square = settings.spacing, .footings = {{}}, .spots = {0}};

    // A square's diagonal is no longer than the capsule is wide, so the two sides of a wall never share one, and a
    // row of squares leads into every opening.
    const double widest = std::max(1.45 * character.radius, 10.0);
    WalkableArea area{.squaresPerSpot = int(std::ceil(settings.spacing / widest))};
    area.square = settings.spacing / area.squaresPerSpot;

    FloorSearch search(*level, character, settings.jumps, area);
    search.start(Character(character, level, level->spawn(), 0).state().feet);
    for (size_t next = 0; next < area.footings.size() && area.complete; ++next) {
        progress.area = area.squareMeters(area.footings.size());
        area.complete = progress.area <= settings.maxArea && !progress.canceled;
        if (area.complete)
            search.spreadFrom(next);
    }
    chooseSpots(area, 2 * halfHeightAt({.crouched = true}, character));
    return area;
}

std::vector<Vec3> runFrom(const Footing &footing, double yaw, double distance, const Level &level,
                          const CharacterSettings &character)
{
    constexpr double slowest = 100;
    const double speed = std::max(slowest, (footing.crouched ? character.crouchedSpeeds : character.speeds).run);
    const Vec3 velocity = axesOf({0, yaw, 0}).forward * speed;
    const Mover mover(level.solids(), character);
    Body body = bodyAt(footing, mover);
    std::vector<Vec3> path{footing.feet};
    for (int strides = int(std::ceil(distance / (speed * strideTime))); strides > 0; --strides) {
        body.velocity = velocity;
        mover.move(body, strideTime);
        if (!body.grounded || glm::distance(body.capsule.feet, path.back()) < speed * strideTime / 2)
            break;
        path.push_back(body.capsule.feet);
    }
    return path;
}

} // namespace jibarm
