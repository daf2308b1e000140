#include "runtime/framing/Leash.h"

#include "runtime/math/Follow.h"

namespace jibarm {

namespace {

/// Beyond the soft zone this much speed is added, which makes four times as much.
constexpr double catchUp = 3;
/// Following is exact until a zone's edge is crossed, and short parts keep that from depending on the frame rate.
constexpr double longestPart = 1.0 / 240;
constexpr double maxParts = 64;

double beyond(const Vec2 &zone, double stray)
{
    return stray - std::min(std::max(stray, zone.x), zone.y);
}

double pulledIn(const Vec2 &zone, double before, double after, double speed, double dt)
{
    const double excess = beyond(zone, after);
    const double pull = follow(0, beyond(zone, before), excess, speed, dt);
    return after - std::clamp(pull, std::min(excess, 0.0), std::max(excess, 0.0));
}

} // namespace

double Leash::strayAfter(double stray, double drift, double speed, double dt) const
{
    const int parts = speed > 0 ? int(std::clamp(std::ceil(dt / longestPart), 1.0, maxParts)) : 1;
    for (int part = 0; part < parts; ++part) {
        const double eased = pulledIn(dead, stray, stray + drift / parts, speed, dt / parts);
        stray = pulledIn(soft, stray, eased, speed * catchUp, dt / parts);
        stray -= beyond(hard, stray);
    }
    return stray;
}

} // namespace jibarm
