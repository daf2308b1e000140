// A replay that grows as a linked game plays.

#include "editor/preview/TakeReplay.h"

namespace jibarm {

namespace {

constexpr int framesPerLiveCheckpoint = 120;
/// A minute at 240 fps.
constexpr int mostLiveFrames = 14'400 + framesPerLiveCheckpoint;
constexpr size_t mostLiveBytes = 64 << 20;

double roundedTo(double number, double scale)
{
    return std::round(number * scale) / scale + 0.0;
}

} // namespace

void TakeReplay::addLive(const Playtest &mirror, std::shared_ptr<const LiveFrame> frame, double seconds)
{
    const int number = int(m_times.size());
    m_checkpointFrames = framesPerLiveCheckpoint;
    m_states.resize(mirror.camera().assets().graph.layers.size());
    if (frame) {
        m_liveBytes += frame->bytes;
        for (const LiveFrame::Call &call : frame->calls) {
            const auto *request = std::get_if<Request>(&call);
            if (request && isEvent(*request))
                m_events.push_back({m_times.back(), {*request}});
        }
        m_live.push_back(std::move(frame));
    }
    m_times.push_back(mirror.time());
    note(mirror, number);
    if (number % m_checkpointFrames == 0)
        m_checkpoints.push_back(std::make_shared<const Playtest>(mirror));

    while (m_checkpoints.size() > 1 && (m_times.back() - m_times[m_checkpointFrames] >= seconds ||
                                        lastFrame() > mostLiveFrames || m_liveBytes > mostLiveBytes))
        dropFirstCheckpoint();
    // So much in so few frames is no play that anyone could go back to.
    if (m_liveBytes > mostLiveBytes) {
        *this = {};
        addLive(mirror, nullptr, seconds);
    }
}

void TakeReplay::dropFirstCheckpoint()
{
    const auto dropFrom = [](auto &list, int count) { list.erase(list.begin(), list.begin() + count); };
    for (int i = 0; i < m_checkpointFrames; ++i)
        m_liveBytes -= m_live[i]->bytes;
    dropFrom(m_checkpoints, 1);
    dropFrom(m_live, m_checkpointFrames);
    dropFrom(m_times, m_checkpointFrames);
    dropFrom(m_frames, m_checkpointFrames);
    std::erase_if(m_events, [&](const TakeEvent &event) { return event.t < m_times.front(); });
    for (std::vector<StateSpan> &spans : m_states) {
        for (StateSpan &span : spans)
            span.firstFrame = std::max(0, span.firstFrame - m_checkpointFrames);
        dropFrom(spans, int(std::ranges::count(spans, 0, &StateSpan::firstFrame)) - 1);
    }
}

std::shared_ptr<const TakeReplay> TakeReplay::liveSoFar(const Scenery &scenery) const
{
    const auto replay = std::make_shared<TakeReplay>(*this);
    const double origin = replay->m_origin = m_times.front();
    replay->m_liveScenery = scenery;
    for (double &time : replay->m_times)
        time -= origin;
    for (FrameSample &frame : replay->m_frames)
        frame.t -= origin;
    for (TakeEvent &event : replay->m_events)
        event.t -= origin;
    replay->m_step = std::max(1e-3, replay->duration() / std::max(1, lastFrame()));
    replay->m_pops = findPops(replay->m_frames);
    return replay;
}

Take TakeReplay::liveTake() const
{
    const Camera &first = start().camera();
    const int level = first.rig().zones().level();
    Take take{.level = {level < 0 ? "" : first.assets().levels[level].id}};
    Requests requests{restoring(first.state())};
    for (const std::shared_ptr<const LiveFrame> &frame : m_live) {
        // An edit or a correction is no part of what the game did.
        for (const LiveFrame::Call &call : frame->calls) {
            if (const auto *request = std::get_if<Request>(&call))
                requests.push_back(*request);
        }
        const auto &[at, turn, fov] = frame->update.seen;
        const SeenView seen{{roundedTo(at.x, 100), roundedTo(at.y, 100), roundedTo(at.z, 100)},
                            {roundedTo(turn.pitch, 100), roundedTo(turn.yaw, 100), roundedTo(turn.roll, 100)},
                            roundedTo(fov, 100)};
        take.frames.push_back({frame->update.step, std::exchange(requests, {}), seen});
        take.duration += frame->update.step;
    }
    return take;
}

} // namespace jibarm
