#include "bench/core/Areas.h"
#include "bench/core/Command.h"
#include "bench/core/Fans.h"
#include "bench/core/Levels.h"
#include "bench/core/Wanderer.h"
#include "bench/harness/Seconds.h"
#include "runtime/requests/Apply.h"
#include "support/Allocations.h"

#include <map>

namespace jibarm::bench {

namespace {

/// What a game tells its camera in each frame of a minute's walk, and the queries that such a camera stands for.
struct Walk
{
    struct Frame
    {
        Subject subject;
        Rotation control;
        Requests changes;
    };

    std::vector<Frame> frames;
    std::vector<Fan> fans;
};

const Walk &walkIn(const std::string &level)
{
    static std::map<std::string, Walk> walks;
    Walk &walk = walks[level];
    if (!walk.frames.empty())
        return walk;
    Wanderer wanderer(busyCameras(), levelNamed(level));
    const Camera &camera = wanderer.playtest().camera();
    std::vector<double> told(camera.rig().parameters().values().size(), NAN);
    while (walk.frames.size() < 3600) {
        wanderer.playFrame();
        Walk::Frame &frame =
            walk.frames.emplace_back(Walk::Frame{wanderer.playtest().subject(), camera.controlRotation()});
        for (int i = StanceParameter; i < std::ssize(told); ++i) {
            const Symbols &symbols = camera.assets().symbols;
            if (symbols.parameters()[i].isMeasured)
                continue;
            if (const double value = camera.rig().parameters().goal(i); std::exchange(told[i], value) != value)
                frame.changes.emplace_back(
                    requests::setting(symbols.name(NameKind::Parameter, i), symbols.parameters()[i].scalarOf(value)));
        }
        const Shot &shot = camera.rig().stack().layers()[0].shot;
        walk.fans.emplace_back(shot.anchor, axesOf(shot.view.rotation).forward * -300.0);
    }
    return walk;
}

/// Calls a camera as a game does. It is always between two modes, and always shakes.
class Game
{
public:
    explicit Game(const Collision *collision)
    {
        camera.setAssets(busyCameras());
        camera.setCollision(collision);
    }

    void play(const Walk::Frame &frame)
    {
        constexpr size_t framesBetweenShakes = 29;
        const ModeStack &stack = camera.rig().stack();
        const Shakes &shakes = camera.director().modifiers().shakes();
        if (m_frames > 0 && stack.layers()[0].weight > 0.8) {
            const bool isClose = camera.assets().modes[stack.top()].id == "close";
            apply(camera, requests::Override{isClose ? "follow" : "close", "game"});
        }
        if (m_frames++ % framesBetweenShakes == 0)
            apply(camera, requests::PlayShake{"hit"});
        for (const Request &change : frame.changes)
            apply(camera, change);
        camera.setSubject(frame.subject);
        camera.setControlRotation(frame.control);
        camera.update(frameTime);
        benchmark::DoNotOptimize(camera.view());
        m_busyFrames += stack.layers().size() == 2 && !shakes.playing().empty();
    }

    bool bearsItsLoad() const { return m_busyFrames + 2 >= m_frames; }

    Camera camera;

private:
    size_t m_frames = 0;
    size_t m_busyFrames = 0;
};

/// One iteration is one frame.
void timeUpdates(benchmark::State &state, const Walk &walk, const Collision *collision)
{
    Game game(collision);
    size_t allocations = 0;
    while (state.KeepRunningBatch(std::ssize(walk.frames))) {
        const size_t allocationsBefore = test::allocationCount();
        game.camera.teleport(walk.frames[0].subject, TeleportKind::Reset);
        for (const Walk::Frame &frame : walk.frames)
            game.play(frame);
        allocations += test::allocationCount() - allocationsBefore;
    }
    state.counters["allocations"] = double(allocations);
    if (!game.bearsItsLoad())
        state.SkipWithError("the camera was not kept blending and shaking");
}

/// Each frame counts with the best of its passes, so that an interruption is not taken for the camera's own work.
double slowestFrame(const std::string &level)
{
    const Walk &walk = walkIn(level);
    std::vector<double> seconds(walk.frames.size(), HUGE_VAL);
    for (int pass = 0; pass < 3; ++pass) {
        Game game(&levelNamed(level)->cameraCollision());
        for (size_t i = 0; i < seconds.size(); ++i)
            seconds[i] = std::min(seconds[i], secondsOf([&] { game.play(walk.frames[i]); }));
    }
    return *std::max_element(seconds.begin(), seconds.end());
}

} // namespace

void addUpdateBenchmarks()
{
    for (const std::string &level : levelNames()) {
        addBenchmark("update/whole/" + level, [level](benchmark::State &state) {
            timeUpdates(state, walkIn(level), &levelNamed(level)->cameraCollision());
        });
        addBenchmark("update/stockOnWalk/" + level,
                     [level](benchmark::State &state) { timeStockFans(state, level, walkIn(level).fans); });
        addFigure({"A whole update / seven stock queries, scattered: " + level, "update/whole/" + level,
                   "queries/stock/" + level, 1});
    }
    for (const std::string &level : levelNames())
        addFigure({"A whole update / seven stock queries on the same walk: " + level, "update/whole/" + level,
                   "update/stockOnWalk/" + level, 1});

    for (const std::string &level : levelNames()) {
        addTiming("update/slowest/" + level, [level](benchmark::State &) { return slowestFrame(level); });
        addFigure({"The slowest update of that walk: " + level, "update/slowest/" + level});
    }
    addFigure({"Allocations in all whole updates: sample", "update/whole/sample:allocations", {}, 0});
}

} // namespace jibarm::bench
