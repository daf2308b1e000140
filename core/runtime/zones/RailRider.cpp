#include "runtime/zones/RailRider.h"

#include "runtime/math/Follow.h"
#include "runtime/state/Archive.h"

namespace jibarm {

RailPath::Sample RailRider::update(const RailPath &path, const Vec3 &subject, const Pace &pace, double dt)
{
    const double goal = path.confine(path.nearest(subject) + pace.offset);
    double distance = goal;
    if (m_distance) {
        const double gap = path.between(*m_distance, goal);
        const double move = follow(0, gap - path.between(m_goal, goal), gap, pace.lagSpeed, dt);
        const double reach = pace.maxSpeed > 0 ? pace.maxSpeed * dt : HUGE_VAL;
        distance = path.confine(*m_distance + std::clamp(move, -reach, reach));
    }
    m_distance = distance;
    m_goal = goal;
    return path.at(distance);
}

void RailRider::keep(Archive &archive)
{
    archive.keep("distance", m_distance);
    archive.keep("goal", m_goal);
}

} // namespace jibarm
