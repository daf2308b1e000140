// A playtest that mirrors a linked game.

#include "playtest/Playtest.h"

namespace jibarm {

Playtest Playtest::mirroring(std::shared_ptr<const CameraSet> cameras, const Request &restore, Echo echo)
{
    Playtest mirror(std::move(cameras), {}, {.frames = {{0, {restore}}}});
    // Making it has played a frame with no collision.
    mirror.m_echo = std::move(echo);
    mirror.ask(restore);
    return mirror;
}

bool Playtest::mirror(const LiveFrame &frame)
{
    if (!m_echo)
        return false;
    m_events.clear();
    m_looked = {};
    m_echo->begin(frame);
    for (const LiveFrame::Call &call : frame.calls) {
        if (const auto *request = std::get_if<Request>(&call)) {
            ask(*request);
        } else if (const auto *correction = std::get_if<LiveFrame::Correction>(&call)) {
            ask(correction->restore);
            ++m_jumps;
        } else if (const auto *edit = std::get_if<LiveFrame::Edit>(&call)) {
            m_cameras = edit->cameras;
            camera().setAssets(m_cameras, edit->easeTime);
        }
    }
    m_time = m_cameraTime = m_time + frame.update.step;
    stepFrame(frame.update.step);

    const bool isInStep = m_echo->end() && !frame.update.seen.differsFrom(m_camera.view(), 0.05, 0.01);
    // What it shows meanwhile is no pop of the game's.
    m_jumps += !isInStep;
    return isInStep;
}

void Playtest::showMirror(Scenery scenery, double origin)
{
    m_scenery = std::move(scenery);
    m_time = m_cameraTime = m_time - origin;
}

} // namespace jibarm
