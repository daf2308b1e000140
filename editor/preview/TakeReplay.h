#pragma once

#include "analysis/metrics/Pops.h"

#include <atomic>
#include <map>

namespace jibarm {

/// What a take is played in and with, apart from the cameras.
struct ReplayConditions
{
    Scenery scenery;
    std::optional<double> screenAspect; ///< None is the take's own.
    double step = 0;                    ///< 0 is a game's recording's own frames, and otherwise 60 fps.
    /// Locked parameters. No value opens a lock that the take begins with.
    std::map<std::string, std::optional<double>> forced;
    std::shared_ptr<const Map<TakeTarget>> droppedTargets = std::make_shared<const Map<TakeTarget>>();

    bool operator==(const ReplayConditions &other) const;
    /// The take with as many of the dropped targets as it has room for.
    Take withTargets(Take take) const;
    Playtest start(const std::shared_ptr<const CameraSet> &cameras, Take take) const;
};

/// Force, or with no value Unforce. The parameter must exist.
Request forcing(const Symbols &symbols, int parameter, std::optional<double> value);

/// A take played to its end: what happened in every frame, and copies of the playtest to go back to.
class TakeReplay
{
public:
    /// A graph layer's innermost current state, from a frame until the next span.
    struct StateSpan
    {
        int firstFrame = 0;
        int state = -1; ///< Into CameraSet::statePaths.
    };

    /// Where the replay is not what the player of a game's recording saw.
    struct Parting
    {
        double start = 0;
        double end = 0;
        double distance = 0; ///< The largest, in centimeters.
    };

    /// Null when it was canceled.
    static std::shared_ptr<const TakeReplay> play(Playtest playtest, double step, const std::atomic<bool> &canceled);

    const Playtest &start() const { return *m_checkpoints.front(); }
    const Take &take() const { return start().take(); }
    const CameraSet &cameras() const { return start().camera().assets(); }
    double duration() const { return m_times.back(); }
    /// The usual length of a frame.
    double step() const { return m_step; }
    int lastFrame() const { return int(m_times.size()) - 1; }
    double timeOf(int frame) const { return m_times[std::min(frame, lastFrame())]; }
    int frameNearest(double time) const;
    /// Exactly as it was when that frame was played.
    Playtest playtestAt(int frame) const;

    /// The take's own, and whatever a game's recording asks for only now and then. They are in order of time.
    const std::vector<TakeEvent> &events() const { return m_events; }
    FrameSamples frames() const { return m_frames; }
    const std::vector<Pop> &pops() const { return m_pops; }
    /// One list for each layer of the graph.
    const std::vector<std::vector<StateSpan>> &states() const { return m_states; }

    /// What the player saw in this frame; null unless the take has that.
    const SeenView *seenAt(int frame) const;
    const std::vector<Parting> &partings() const { return m_partings; }

    // TakeReplayLive.cpp
    /// Adds a linked game's frame, and forgets what is older than `seconds`. The first has no frame.
    void addLive(const Playtest &mirror, std::shared_ptr<const LiveFrame> frame, double seconds);
    /// A copy whose time begins at 0, with its pops found.
    std::shared_ptr<const TakeReplay> liveSoFar(const Scenery &scenery) const;
    /// The mirror's time at the start of that.
    double origin() const { return m_origin; }
    Take liveTake() const;

private:
    static bool isEvent(const Request &request);
    void dropFirstCheckpoint();
    void findPartings();
    void note(const Playtest &playtest, int frame);

    double m_step = 0;
    std::vector<double> m_times;
    std::vector<TakeEvent> m_events;
    int m_checkpointFrames = 1;
    std::vector<std::shared_ptr<const Playtest>> m_checkpoints;
    std::vector<FrameSample> m_frames;
    std::vector<Pop> m_pops;
    std::vector<std::vector<StateSpan>> m_states;
    std::vector<const SeenView *> m_seen; ///< Into the take.
    std::vector<Parting> m_partings;

    std::vector<std::shared_ptr<const LiveFrame>> m_live; ///< What leads to each frame after the first.
    size_t m_liveBytes = 0;
    std::optional<Scenery> m_liveScenery;
    double m_origin = 0;
};

} // namespace jibarm
