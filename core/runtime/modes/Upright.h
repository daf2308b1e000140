#pragma once

#include "runtime/math/Horizon.h"

namespace jibarm {

class Archive;

/// Carries a camera's horizon along with an up direction. It keeps pace with one that turns steadily, as on a small
/// planet, and eases after one that jumps, as at the foot of a wall.
class Upright
{
public:
    const Horizon &horizon() const { return m_shown; }
    /// Where the easing will end.
    const Horizon &goal() const { return m_goal; }

    /// Takes an up at once. The world's own also brings back the world's axes, whatever way it came.
    void arrive(const Vec3 &up);
    /// An up of zero length changes nothing. `yaw` is the aim's, which a flip rolls about.
    void update(const Vec3 &up, double yaw, double speed, double dt);
    void keep(Archive &archive);

private:
    Horizon m_goal;
    Horizon m_shown;
    Vec3 m_goalRate{};
    Vec3 m_trailRate{};
};

} // namespace jibarm
