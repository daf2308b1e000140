#pragma once

#include "analysis/metrics/MoveParts.h"

namespace jibarm {

/// A change within this many seconds is seen as a jump.
inline constexpr double popWindow = 1.0 / 30;
/// A pop is found only once this much more has been played.
inline constexpr double popLookahead = 4 * popWindow;

/// A discontinuity that a player sees: the part of the view's change in `popWindow` that its motion just before and
/// just after cannot account for. So a jump of 50 cm is a pop of 50 cm at any frame rate and at any speed, while a
/// sudden start, a stop or a quick ease is none. Cuts, teleports, shakes, the player's own turning and whatever a fade
/// hides are left out.
struct Pop
{
    size_t frame = 0; ///< The first that shows it.
    double t = 0;
    double distance = 0; ///< Centimeters.
    double angle = 0;    ///< Degrees of turn.
    double zoom = 0;     ///< Degrees of FOV.
    MovePart cause;      ///< The part of that frame's move that is most to blame.

    double size(ViewChannel channel) const
    {
        return channel == ViewChannel::Move ? distance : channel == ViewChannel::Turn ? angle : zoom;
    }
};

/// The least that counts.
struct PopThresholds
{
    double distance = 10;
    double angle = 2; ///< For turn and zoom.
};

/// In order of time. It takes time in proportion to the frames; to follow live play, give it the last second or so.
std::vector<Pop> findPops(FrameSamples frames, const PopThresholds &least = {});

} // namespace jibarm
