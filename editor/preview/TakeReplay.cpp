#include "editor/preview/TakeReplay.h"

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

} // namespace

bool ReplayConditions::operator==(const ReplayConditions &other) const
{
    const auto parts = [](const ReplayConditions &each) {
        return std::tie(each.scenery.level, each.scenery.colorScale, each.screenAspect, each.step, each.forced,
                        each.droppedTargets);
    };
    return parts(*this) == parts(other);
}

Take ReplayConditions::withTargets(Take take, const Symbols &symbols) const
{
    for (size_t i = 0; i < droppedTargets->size() && take.targets.size() < maxTargets; ++i) {
        Entry<TakeTarget> &target = take.targets.emplace_back((*droppedTargets)[i]);
        target.key.index = int(take.targets.size());
        target.value.mode.index = symbols.find(NameKind::Mode, target.value.mode.name);
    }
    return take;
}

Playtest ReplayConditions::start(const std::shared_ptr<const CameraSet> &cameras, Take take) const
{
    Playtest playtest(cameras, scenery, withTargets(std::move(take), cameras->symbols), screenAspect);
    for (const auto &[name, value] : forced)
        playtest.camera().rig().parameters().force(cameras->symbols.find(NameKind::Parameter, name), value);
    if (!forced.empty())
        playtest.advanceTo(0);
    return playtest;
}

std::shared_ptr<const TakeReplay> TakeReplay::play(Playtest playtest, double step, const std::atomic<bool> &canceled)
{
    const double duration = playtest.take().duration;
    auto replay = std::make_shared<TakeReplay>();
    replay->m_step = std::max(step, duration / mostFrames);
    replay->m_lastFrame = std::max(0, int(std::ceil((duration - timeSlack) / replay->m_step)));
    replay->m_checkpointFrames = std::max(fewestFramesPerCheckpoint, replay->m_lastFrame / mostCheckpoints);
    replay->m_checkpoints.reserve(replay->m_lastFrame / replay->m_checkpointFrames + 1);
    replay->m_states.resize(replay->m_checkpoints.emplace_back(playtest).camera().assets().graph.layers.size());
    const int framesBeyond = int(std::ceil(popLookahead / replay->m_step));
    replay->m_frames.reserve(replay->m_lastFrame + 1 + framesBeyond);
    replay->note(playtest, 0);
    for (int frame = 1; frame <= replay->m_lastFrame; ++frame) {
        if (canceled)
            return nullptr;
        playtest.advanceTo(replay->timeOf(frame));
        replay->note(playtest, frame);
        if (frame % replay->m_checkpointFrames == 0)
            replay->m_checkpoints.push_back(playtest);
    }

    // A pop in the last frames is known only by what follows it.
    for (int frame = 1; frame <= framesBeyond; ++frame) {
        playtest.advanceTo(duration + frame * replay->m_step);
        sampleFrame(playtest, replay->m_frames);
    }
    replay->m_pops = findPops(replay->m_frames);
    std::erase_if(replay->m_pops, [&](const Pop &pop) { return int(pop.frame) > replay->m_lastFrame; });
    replay->m_frames.resize(replay->m_lastFrame + 1);
    return replay;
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

double TakeReplay::timeOf(int frame) const
{
    return frame >= m_lastFrame ? take().duration : frame / (1 / m_step); // As sampleTake() rounds it.
}

int TakeReplay::frameNearest(double time) const
{
    return time >= take().duration ? m_lastFrame
                                   : std::min(int(std::lround(std::max(time, 0.0) / m_step)), m_lastFrame);
}

Playtest TakeReplay::playtestAt(int frame) const
{
    const int checkpoint = frame / m_checkpointFrames;
    Playtest playtest = m_checkpoints[checkpoint];
    for (int next = checkpoint * m_checkpointFrames + 1; next <= frame; ++next)
        playtest.advanceTo(timeOf(next));
    return playtest;
}

} // namespace jibarm
