#include "bench/core/Areas.h"
#include "bench/core/Fans.h"
#include "bench/core/Levels.h"
#include "bench/core/Peers.h"
#include "runtime/collision/ArmCollision.h"

#include <map>
#include <random>

namespace jibarm::bench {

namespace {

constexpr double sphereRadius = 14;

template <typename Peer>
const Peer &peerOf(const std::string &level)
{
    static std::map<std::string, Peer> peers;
    return peers.try_emplace(level, levelNamed(level)->mesh()).first->second;
}

/// Arms of 300 cm, from free points 150 cm above floors. Every triangle is as likely, so poses gather where detail is.
const std::vector<Fan> &scatteredFans(const std::string &name)
{
    static std::map<std::string, std::vector<Fan>> all;
    std::vector<Fan> &fans = all[name];
    const Level &level = *levelNamed(name);
    const LevelMesh &mesh = level.mesh();
    std::mt19937 engine(1);
    const auto between = [&](double low, double high) { return lerp(low, high, double(engine()) / engine.max()); };
    while (fans.size() < 10'000) {
        const Face &face = mesh.triangles[engine() % mesh.triangles.size()];
        const Triangle floor{mesh.vertices[face[0]], mesh.vertices[face[1]], mesh.vertices[face[2]]};
        const Vec3 onEdge = lerp(floor.b, floor.c, between(0, 1));
        const Vec3 foot = lerp(floor.a, onEdge, std::sqrt(between(0, 1)));
        const Vec3 origin = foot + worldUp * 150.0;
        if (floor.normal().z > 0.7 && !level.cameraCollision().sweep(foot + worldUp * 30.0, origin, sphereRadius, {}))
            fans.emplace_back(origin, axesOf({between(-40, 40), between(-180, 180), 0}).forward * 300.0);
    }
    return fans;
}

template <typename Query>
void timeFans(benchmark::State &state, const std::vector<Fan> &fans, size_t first, size_t last, const Query &query)
{
    while (state.KeepRunningBatch(std::ssize(fans))) {
        for (const Fan &fan : fans) {
            for (size_t i = first; i <= last; ++i)
                benchmark::DoNotOptimize(query(fan.origin, fan.ends[i], i == 0 ? sphereRadius : 0));
        }
    }
}

auto stockQuery(const std::string &level)
{
    return [&bullet = peerOf<StockBullet>(level)](const Vec3 &from, const Vec3 &to, double radius) {
        return radius > 0 ? bullet.sweep(from, to, radius) : bullet.ray(from, to);
    };
}

auto ourQuery(const std::string &level)
{
    return [&collision = levelNamed(level)->cameraCollision()](const Vec3 &from, const Vec3 &to, double radius) {
        const std::optional<Hit> hit = collision.sweep(from, to, radius, {});
        return hit ? hit->fraction : 1;
    };
}

auto embreeQuery(const std::string &level)
{
    return [&embree = peerOf<EmbreeRays>(level)](const Vec3 &from, const Vec3 &to, double) {
        return embree.ray(from, to);
    };
}

/// A ratio means something only if both sides do the same work.
bool agreesWithStock(const std::string &level)
{
    const auto ours = ourQuery(level);
    const auto stock = stockQuery(level);
    const std::vector<Fan> &fans = scatteredFans(level);
    const auto differs = [&](const Fan &fan) {
        return std::abs(ours(fan.origin, fan.ends[0], sphereRadius) - stock(fan.origin, fan.ends[0], sphereRadius)) +
                   std::abs(ours(fan.origin, fan.ends[1], 0) - stock(fan.origin, fan.ends[1], 0)) >
               0.01;
    };
    return std::count_if(fans.begin(), fans.begin() + 1000, differs) <= 5;
}

} // namespace

Fan::Fan(const Vec3 &from, const Vec3 &arm) : origin(from)
{
    const CollisionSettings wide;
    for (size_t i = 0; i < ends.size(); ++i)
        ends[i] = from + feelerRay(arm, wide.feelers()[i].pitch, wide.feelers()[i].yaw);
}

void timeStockFans(benchmark::State &state, const std::string &level, const std::vector<Fan> &fans)
{
    timeFans(state, fans, 0, 6, stockQuery(level));
}

void addQueryBenchmarks()
{
    for (const std::string &level : levelNames()) {
        addBenchmark("queries/ours/" + level, [level](benchmark::State &state) {
            if (!agreesWithStock(level))
                return state.SkipWithError("the answers differ from Bullet's");
            timeFans(state, scatteredFans(level), 0, 6, ourQuery(level));
        });
        addBenchmark("queries/stock/" + level,
                     [level](benchmark::State &state) { timeStockFans(state, level, scatteredFans(level)); });
        addFigure(
            {"A sweep and six rays / stock Bullet: " + level, "queries/ours/" + level, "queries/stock/" + level, 0.4});
    }
    for (const std::string &level : levelNames()) {
        const auto add = [&](const std::string &name, size_t first, size_t last, auto queryOf) {
            addBenchmark(name + level, [=](benchmark::State &state) {
                timeFans(state, scatteredFans(level), first, last, queryOf(level));
            });
        };
        add("rays/ours/", 1, 6, ourQuery);
        add("rays/embree/", 1, 6, embreeQuery);
        addFigure({"Six rays / Embree: " + level, "rays/ours/" + level, "rays/embree/" + level});
    }
}

} // namespace jibarm::bench
