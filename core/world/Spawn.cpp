#include "world/Spawn.h"

#include "runtime/math/Rotation.h"
#include "world/collision/Solids.h"

namespace jibarm {

namespace {

constexpr int gridReach = 10; ///< Columns on each side of the middle.
constexpr std::size_t largeFloors = 150;
constexpr int maxSurfacesInColumn = 64;
constexpr int directions = 12;
constexpr double stride = 100;
constexpr double ampleRoom = 600;
constexpr double sightRange = 5000;
constexpr double uprightNormal = 0.3; ///< Tells a wall from a hillside.

/// Where the level's detail is. Counting triangles and not their area leaves out a huge ground or sky.
struct Core
{
    Vec2 middle{};
    Vec2 halfSize{};
};

Vec2 centroidOf(const Triangle &triangle)
{
    return {(triangle.a + triangle.b + triangle.c) / 3.0};
}

Core coreOf(const TriangleTree &tree, const std::vector<std::size_t> &solid)
{
    Core core;
    std::vector<double> values(solid.size());
    for (int axis = 0; axis < 2; ++axis) {
        for (std::size_t i = 0; i < solid.size(); ++i)
            values[i] = centroidOf(tree.triangle(solid[i]))[axis];
        const auto ranked = [&](std::size_t rank) {
            std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rank), values.end());
            return values[rank];
        };
        const std::size_t last = values.size() - 1;
        core.middle[axis] = (ranked(last / 4) + ranked(last - last / 4)) / 2;
        core.halfSize[axis] = (ranked(last - last / 10) - ranked(last / 10)) / 2 + ampleRoom;
    }
    return core;
}

/// A grid over the core, and the largest floors in case the grid falls between them.
std::vector<Vec2> columnsToTry(const TriangleTree &tree, const std::vector<std::size_t> &solid, const Core &core)
{
    std::vector<Vec2> columns;
    for (int x = -gridReach; x <= gridReach; ++x) {
        for (int y = -gridReach; y <= gridReach; ++y)
            columns.push_back(core.middle + core.halfSize * Vec2(x, y) / double(gridReach));
    }

    std::vector<std::pair<double, std::size_t>> bySize;
    for (const std::size_t index : solid) {
        const Triangle triangle = tree.triangle(index);
        bySize.emplace_back(std::abs(glm::cross(triangle.b - triangle.a, triangle.c - triangle.a).z), index);
    }
    const auto end = bySize.begin() + static_cast<std::ptrdiff_t>(std::min(largeFloors, bySize.size()));
    std::partial_sort(bySize.begin(), end, bySize.end(), std::greater());
    for (auto large = bySize.begin(); large != end; ++large)
        columns.push_back(centroidOf(tree.triangle(large->second)));
    return columns;
}

class Surveyor
{
public:
    Surveyor(const TriangleTree &tree, const CharacterSettings &character)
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
    double rate(const Touch &floor, bool aboveAnotherFloor) const
    {
        const Vec3 waist = floor.point + worldUp * m_character.halfHeight;
        double room = 0;
        double leastRoom = 1;
        double walls = 0;
        double backs = 0;
        for (int i = 0; i < directions; ++i) {
            const Vec3 direction = axesOf({0, 360.0 * i / directions, 0}).forward;
            const double free = walkableDistance(floor.point, direction) / ampleRoom;
            room += free / directions;
            leastRoom = std::min(leastRoom, free);
            if (const std::optional<Touch> wall = m_solids.probe(waist, direction * sightRange)) {
                walls += std::abs(wall->normal.z) < uprightNormal ? 1.0 / directions : 0;
                backs += wall->backFace ? 1.0 / directions : 0;
            }
        }
        const std::optional<Touch> ceiling = m_solids.probe(waist, worldUp * sightRange);
        const double underside = (floor.backFace ? 0.15 : 0) + (ceiling && ceiling->backFace ? 0.25 : 0);
        const double roof = aboveAnotherFloor && !ceiling ? 1.5 * (1 - walls) : 0;
        return room + 0.5 * leastRoom + 0.6 * walls - 1.2 * backs - underside - roof;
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
    const CharacterSettings &m_character;
};

} // namespace

Vec3 findSpawn(const TriangleTree &tree, const CharacterSettings &character)
{
    const LevelMesh &mesh = tree.mesh();
    Vec3 best(Vec2(mesh.min + mesh.max) / 2.0, mesh.max.z);
    std::vector<std::size_t> solid;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        if (stopsCharacter(tree.markOf(i)))
            solid.push_back(i);
    }
    if (solid.empty())
        return best;

    const Core core = coreOf(tree, solid);
    const Surveyor surveyor(tree, character);
    double bestScore = std::numeric_limits<double>::lowest();
    for (const Vec2 &exact : columnsToTry(tree, solid, core)) {
        const Vec2 column = glm::round(exact) + 0.0; // Adding zero turns -0 into 0.
        const double offCenter = glm::length((column - core.middle) / core.halfSize);
        const std::vector<Touch> floors = surveyor.floorsAt(column);
        for (const Touch &floor : floors) {
            if (!surveyor.hasRoomOn(floor))
                continue;
            const double stories = (floor.point.z - floors.back().point.z) / (2 * character.halfHeight);
            const double score = surveyor.rate(floor, stories > 1) - 0.25 * std::log1p(offCenter) -
                                 0.03 * std::log1p(stories) - (1 - floor.normal.z);
            if (score > bestScore) {
                bestScore = score;
                best = {column, std::round(floor.point.z * 1e4) / 1e4 + 0.0};
            }
        }
    }
    return best;
}

} // namespace jibarm
