#include "world/Spawn.h"

#include "runtime/math/Rotation.h"
#include "world/collision/Solids.h"

#include <future>
#include <set>

namespace jibarm {

namespace {

constexpr int gridReach = 10; ///< Columns on each side of the middle.
constexpr std::size_t largeFloors = 150;
constexpr std::size_t enoughCentroids = 50'000;
constexpr int maxSurfacesInColumn = 64;
constexpr int directions = 12;
constexpr double stride = 100;
constexpr double ampleRoom = 600;
constexpr double sightRange = 5000;
constexpr double sameScore = 1e-9;
constexpr double uprightNormal = 0.3; ///< Tells a wall from a hillside.

/// Where the level's detail is. Counting triangles and not their area leaves out a huge ground or sky.
struct Core
{
    Vec2 middle{};
    Vec2 halfSize{};

    double offCenter(const Vec2 &column) const { return glm::length((column - middle) / halfSize); }
};

Vec2 centroidOf(const Triangle &triangle)
{
    return {(triangle.a + triangle.b + triangle.c) / 3.0};
}

template <typename Visit>
void forEachSolid(const LevelMesh &mesh, const Visit &visit)
{
    for (const LevelObject &object : mesh.objects) {
        if (!stopsCharacter(object.mark))
            continue;
        for (const Surface &surface : object.surfaces) {
            for (std::size_t i = 0; i < surface.triangleCount; ++i)
                visit(surface.firstTriangle + i);
        }
    }
}

/// None when nothing is solid.
std::optional<Core> coreOf(const TriangleTree &tree)
{
    std::size_t solids = 0;
    forEachSolid(tree.mesh(), [&](std::size_t) { ++solids; });
    std::vector<Vec2> centroids;
    std::size_t toSkip = 0;
    forEachSolid(tree.mesh(), [&](std::size_t index) {
        if (toSkip-- > 0)
            return;
        centroids.push_back(centroidOf(tree.triangle(index)));
        toSkip = solids / enoughCentroids;
    });
    if (centroids.empty())
        return std::nullopt;

    Core core;
    for (int axis = 0; axis < 2; ++axis) {
        const auto ranked = [&](std::size_t rank) {
            std::nth_element(centroids.begin(), centroids.begin() + static_cast<std::ptrdiff_t>(rank), centroids.end(),
                             [&](const Vec2 &a, const Vec2 &b) { return a[axis] < b[axis]; });
            return centroids[rank][axis];
        };
        const std::size_t last = centroids.size() - 1;
        core.middle[axis] = (ranked(last / 4) + ranked(last - last / 4)) / 2;
        core.halfSize[axis] = (ranked(last - last / 10) - ranked(last / 10)) / 2 + ampleRoom;
    }
    return core;
}

/// A grid over the core, and the largest floors in case the grid falls between them. The most central come first.
std::vector<Vec2> columnsToTry(const TriangleTree &tree, const Core &core)
{
    std::vector<Vec2> columns;
    for (int x = -gridReach; x <= gridReach; ++x) {
        for (int y = -gridReach; y <= gridReach; ++y)
            columns.push_back(core.middle + core.halfSize * Vec2(x, y) / double(gridReach));
    }

    std::set<std::pair<double, std::size_t>> largest;
    forEachSolid(tree.mesh(), [&](std::size_t index) {
        const Triangle triangle = tree.triangle(index);
        const double size = std::abs(glm::cross(triangle.b - triangle.a, triangle.c - triangle.a).z);
        if (largest.size() < largeFloors || size >= largest.begin()->first)
            largest.emplace(size, index);
        if (largest.size() > largeFloors)
            largest.erase(largest.begin());
    });
    for (auto large = largest.rbegin(); large != largest.rend(); ++large)
        columns.push_back(centroidOf(tree.triangle(large->second)));

    for (Vec2 &column : columns)
        column = glm::round(column) + 0.0; // Adding zero turns -0 into 0.
    std::stable_sort(columns.begin(), columns.end(),
                     [&](const Vec2 &a, const Vec2 &b) { return core.offCenter(a) < core.offCenter(b); });
    return columns;
}

class Surveyor
{
public:
    Surveyor(const TriangleTree &tree, const Walker &character)
        : m_solids(tree), m_mesh(tree.mesh()), m_character(character)
    {}

    /// Every walkable surface in a column, from the top down.
    std::vector<Touch> floorsAt(const Vec2 &column) const
    {
        std::vector<Touch> floors;
        double z = m_mesh.max.z + 1;
        for (int i = 0; i < maxSurfacesInColumn && z > m_mesh.min.z; ++i) {
            const std::optional<Touch> surface = m_solids.probe({column, z}, {0, 0, m_mesh.min.z - 1 - z});
            if (!surface)
                break;
            if (surface->fraction == 0)
                return {}; // The column runs down inside a wall, which hides what is below.
            if (isWalkable(*surface))
                floors.push_back(*surface);
            z = surface->point.z - 0.1;
        }
        return floors;
    }

    bool hasRoomOn(const Touch &surface) const
    {
        const double radius = m_character.radius;
        const double lift = radius / surface.normal.z - radius + 1;
        return m_solids.fits({surface.point + worldUp * lift, radius, std::max(m_character.halfHeight, radius)});
    }

    /// Higher for room to walk and for walls in sight. Lower for a roof, and for the inside of a solid, which shows
    /// back faces. Those only count against a place, since many levels are wound carelessly.
    /// None as soon as it is plain that the rating will be below `toBeat`.
    std::optional<double> rate(const Touch &floor, bool aboveAnotherFloor, double toBeat) const
    {
        const Vec3 waist = floor.point + worldUp * m_character.halfHeight;
        const std::optional<Touch> ceiling = m_solids.probe(waist, worldUp * sightRange);
        const double underside = (floor.backFace ? 0.15 : 0) + (ceiling && ceiling->backFace ? 0.25 : 0);
        const double roofWeight = aboveAnotherFloor && !ceiling ? 1.5 : 0;
        // Each direction counts as the best that it could be, until it has been tried.
        double room = 1;
        double leastRoom = 1;
        double walls = 1;
        double backs = 0;
        const auto rating = [&] {
            return room + 0.5 * leastRoom + 0.6 * walls - 1.2 * backs - underside - roofWeight * (1 - walls);
        };
        for (int i = 0; i < directions && rating() >= toBeat; ++i) {
            const Vec3 direction = axesOf({0, 360.0 * i / directions, 0}).forward;
            const double free = walkableDistance(floor.point, direction) / ampleRoom;
            room -= (1 - free) / directions;
            leastRoom = std::min(leastRoom, free);
            const std::optional<Touch> wall = m_solids.probe(waist, direction * sightRange);
            walls -= wall && std::abs(wall->normal.z) < uprightNormal ? 0 : 1.0 / directions;
            backs += wall && wall->backFace ? 1.0 / directions : 0;
        }
        return rating() >= toBeat ? std::optional(rating()) : std::nullopt;
    }

private:
    bool isWalkable(const Touch &surface) const
    {
        return surface.normal.z > 0 && surface.normal.z >= std::cos(radians(m_character.slopeLimit));
    }

    double walkableDistance(Vec3 feet, const Vec3 &direction) const
    {
        const Vec3 knee = worldUp * (m_character.stepHeight + 1);
        double distance = 0;
        while (distance < ampleRoom) {
            if (const std::optional<Touch> wall = m_solids.probe(feet + knee, direction * stride))
                return distance + stride * wall->fraction;
            const std::optional<Touch> floor = m_solids.probe(feet + knee + direction * stride, knee * -2.0);
            if (!floor || !isWalkable(*floor))
                break;
            feet = floor->point;
            distance += stride;
        }
        return distance;
    }

    Solids m_solids;
    const LevelMesh &m_mesh;
    const Walker &m_character;
};

struct Choice
{
    double score = -HUGE_VAL;
    std::size_t column = 0;
    Vec3 feet{};
};

/// Tries every other column, from the `first` on.
Choice chooseAmong(const std::vector<Vec2> &columns, std::size_t first, const Core &core, const Surveyor &surveyor,
                   double story)
{
    Choice best;
    for (std::size_t i = first; i < columns.size(); i += 2) {
        const std::vector<Touch> floors = surveyor.floorsAt(columns[i]);
        for (const Touch &floor : floors) {
            const double stories = (floor.point.z - floors.back().point.z) / story;
            const double handicap =
                0.25 * std::log1p(core.offCenter(columns[i])) + 0.03 * std::log1p(stories) + (1 - floor.normal.z);
            const std::optional<double> rating = surveyor.rate(floor, stories > 1, best.score + handicap + sameScore);
            if (rating && surveyor.hasRoomOn(floor))
                best = {*rating - handicap, i, {columns[i], std::round(floor.point.z * 1e4) / 1e4 + 0.0}};
        }
    }
    return best;
}

} // namespace

Vec3 findSpawn(const TriangleTree &tree, const Walker &character)
{
    const LevelMesh &mesh = tree.mesh();
    const Vec3 top(Vec2(mesh.min + mesh.max) / 2.0, mesh.max.z);
    const std::optional<Core> core = coreOf(tree);
    if (!core)
        return top;

    const Surveyor surveyor(tree, character);
    const std::vector<Vec2> columns = columnsToTry(tree, *core);
    const auto choose = [&](std::size_t first) {
        return chooseAmong(columns, first, *core, surveyor, 2 * character.halfHeight);
    };
    std::future<Choice> aside = std::async(choose, 1);
    Choice earlier = choose(0);
    Choice later = aside.get();
    if (later.column < earlier.column)
        std::swap(earlier, later);
    const Choice &best = later.score > earlier.score + sameScore ? later : earlier;
    return std::isfinite(best.score) ? best.feet : top;
}

} // namespace jibarm
