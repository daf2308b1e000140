#pragma once

#include "runtime/camera/Camera.h"
#include "runtime/takes/Take.h"

#include <functional>

namespace jibarm {

/// A place in a recording's frames. At the game's own frame times it repeats the game's calls one for one. A frame
/// that other times cut in two is played in parts, through which the subject, the targets and the aim move evenly.
class Player
{
public:
    struct Host
    {
        const Camera &camera;
        std::function<void(const Request &)> ask;
        std::function<void(double step)> update;
    };

    /// Makes at least one update. Past the last frame, time goes on with no requests.
    void playTo(double time, std::span<const TakeFrame> frames, const Host &host);
    size_t framesPlayed() const { return m_frame; }

private:
    /// From the share of the frame that has been played, up to this one.
    void playPart(const TakeFrame &frame, double upTo, const Host &host);

    size_t m_frame = 0;
    double m_frameStart = 0;
    double m_played = 0;
};

} // namespace jibarm
