#include "editor/preview/TakeReplay.h"

#include "playtest/Simulation.h"

namespace jibarm {

namespace {

/// Half an hour at 60 fps. A longer take is played in longer steps, so that it fits in memory.
constexpr double mostFrames = 108'000;
constexpr int mostCheckpoints = 1000;
constexpr int fewestFramesPerCheckpoint = 30;

int innermostState(const Machine &machine)
{
    return machine.current() < 0 ? machine.settings().number : innermostState(machine.children()[machine.current()]);
}

/// From 0 to the take's end. A recorded update in which no time passes is shown with the next one.
std::vector<double> frameTimesOf(const Take &take, std::span<const TakeFrame> recorded, double step)
{
    const double shortest = std::max(shortestStep, take.duration / mostFrames);
    std::vector<double> times{0};
    double end = 0;
    for (const TakeFrame &frame : recorded) {
        end += frame.step;
        if (end - times.back() >= shortest && !hasElapsed(end, take.duration))
            times.push_back(end);
    }
    const double rate = 1 / step; // As sampleTake() rounds them.
    for (int frame = 1; !hasElapsed(end + frame / rate, take.duration); ++frame)
        times.push_back(end + frame / rate);
    if (!hasElapsed(0, take.duration))
        times.push_back(take.duration);
    return times;
}

std::vector<TakeEvent> eventsOf(const Take &take, bool (*isEvent)(const Request &))
{
    std::vector<TakeEvent> events = take.events;
    double start = 0;
    for (auto frame = take.frames.begin(); frame != take.frames.end() && start <= take.duration; ++frame) {
        for (const Request &request : frame->requests) {
            if (isEvent(request))
                events.push_back({start, {request}});
        }
        start += frame->step;
    }
    std::ranges::stable_sort(events, {}, &TakeEvent::t);
    return events;
}

} // namespace

Request forcing(const Symbols &symbols, int parameter, std::optional<double> value)
{
    const Name name = symbols.name(NameKind::Parameter, parameter);
    if (!value)
        return requests::Unforce{name};
    const Parameter &settings = symbols.parameters()[parameter];
    return requests::Force{requests::setting(name, settings.scalarOf(settings.confine(*value))).parameter};
}

bool ReplayConditions::operator==(const ReplayConditions &other) const
{
    const auto parts = [](const ReplayConditions &each) {
        return std::tie(each.scenery.level, each.scenery.models, each.screenAspect, each.step, each.forced,
                        each.droppedTargets);
    };
    return parts(*this) == parts(other);
}

Take ReplayConditions::withTargets(Take take) const
{
    for (size_t i = 0; i < droppedTargets->size() && take.targets.size() < maxTargets; ++i)
        take.targets.push_back((*droppedTargets)[i]);
    return take;
}

Playtest ReplayConditions::start(const std::shared_ptr<const CameraSet> &cameras, Take take) const
{
    Playtest playtest(cameras, scenery, withTargets(std::move(take)), screenAspect);
    for (const auto &[name, value] : forced) {
        if (const int parameter = cameras->symbols.find(NameKind::Parameter, name); parameter >= 0)
            playtest.insist(forcing(cameras->symbols, parameter, value));
    }
    if (!forced.empty())
        playtest.advanceTo(0);
    return playtest;
}

std::shared_ptr<const TakeReplay> TakeReplay::play(Playtest playtest, double step, const std::atomic<bool> &canceled)
{
    const Take &take = playtest.take();
    const double duration = take.duration;
    auto replay = std::make_shared<TakeReplay>();
    replay->m_step = std::max(step > 0 ? step : 1.0 / 60, duration / mostFrames);
    replay->m_times = frameTimesOf(take, step > 0 ? std::span<const TakeFrame>() : take.frames, replay->m_step);
    replay->m_events = eventsOf(take, isEvent);
    const int lastFrame = replay->lastFrame();
    if (!take.frames.empty() && lastFrame > 0)
        replay->m_step = std::max(shortestStep, duration / lastFrame);
    replay->m_checkpointFrames = std::max(fewestFramesPerCheckpoint, lastFrame / mostCheckpoints);
    replay->m_checkpoints.reserve(lastFrame / replay->m_checkpointFrames + 1);
    replay->m_checkpoints.push_back(std::make_shared<const Playtest>(playtest));
    replay->m_states.resize(playtest.camera().assets().graph.layers.size());
    const int framesBeyond = int(std::ceil(popLookahead / replay->m_step));
    replay->m_frames.reserve(lastFrame + 1 + framesBeyond);
    replay->note(playtest, 0);
    for (int frame = 1; frame <= lastFrame; ++frame) {
        if (canceled)
            return nullptr;
        playtest.advanceTo(replay->timeOf(frame));
        replay->note(playtest, frame);
        if (frame % replay->m_checkpointFrames == 0)
            replay->m_checkpoints.push_back(std::make_shared<const Playtest>(playtest));
    }

    // A pop in the last frames is known only by what follows it.
    for (int frame = 1; frame <= framesBeyond; ++frame) {
        playtest.advanceTo(duration + frame * replay->m_step);
        sampleFrame(playtest, replay->m_frames);
    }
    replay->m_pops = findPops(replay->m_frames);
    std::erase_if(replay->m_pops, [&](const Pop &pop) { return int(pop.frame) > lastFrame; });
    replay->m_frames.resize(lastFrame + 1);
    replay->findPartings();
    return replay;
}

bool TakeReplay::isEvent(const Request &request)
{
    return !isContinuous(request) && !std::holds_alternative<requests::Modify>(request);
}

void TakeReplay::findPartings()
{
    // The least that counts as a pop, too.
    constexpr PopThresholds least;
    constexpr double shortestGap = 0.25;
    const std::vector<TakeFrame> &recorded = take().frames;
    if (std::ranges::none_of(recorded, [](const TakeFrame &frame) { return frame.seen.has_value(); }))
        return;
    m_seen.resize(m_times.size());
    double time = 0;
    for (const TakeFrame &frame : recorded) {
        time += frame.step;
        // At another frame rate, few frames fall where the game's did.
        if (const int nearest = frameNearest(time); frame.seen && std::abs(m_times[nearest] - time) < 1e-3)
            m_seen[nearest] = &*frame.seen;
    }
    for (int frame = 1; frame <= lastFrame(); ++frame) {
        const View &view = m_frames[frame].view;
        if (!m_seen[frame] || !m_seen[frame]->differsFrom(view, least.distance, least.angle))
            continue;
        if (m_partings.empty() || m_times[frame] - m_partings.back().end > shortestGap)
            m_partings.push_back({m_times[frame]});
        Parting &parting = m_partings.back();
        parting.end = m_times[frame];
        parting.distance = std::max(parting.distance, glm::distance(view.position, m_seen[frame]->position));
    }
}

const SeenView *TakeReplay::seenAt(int frame) const
{
    return size_t(frame) < m_seen.size() ? m_seen[frame] : nullptr;
}

void TakeReplay::note(const Playtest &playtest, int frame)
{
    const Rig &rig = playtest.camera().rig();
    sampleFrame(playtest, m_frames);
    for (size_t i = 0; i < rig.graph().layers().size(); ++i) {
        const Machine &layer = rig.graph().layers()[i];
        const int state = layer.current() < 0 ? -1 : innermostState(layer);
        if (m_states[i].empty() || m_states[i].back().state != state)
            m_states[i].push_back({frame, state});
    }
}

int TakeReplay::frameNearest(double time) const
{
    const auto next = std::lower_bound(m_times.begin(), m_times.end() - 1, time);
    return int(next - m_times.begin()) - int(next != m_times.begin() && time - next[-1] < *next - time);
}

Playtest TakeReplay::playtestAt(int frame) const
{
    const int checkpoint = frame / m_checkpointFrames;
    Playtest playtest = *m_checkpoints[checkpoint];
    for (int next = checkpoint * m_checkpointFrames + 1; next <= frame; ++next) {
        if (m_liveScenery)
            playtest.mirror(*m_live[next - 1]);
        else
            playtest.advanceTo(timeOf(next));
    }
    if (m_liveScenery)
        playtest.showMirror(*m_liveScenery, m_origin);
    return playtest;
}

} // namespace jibarm
