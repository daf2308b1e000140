#include "runtime/modes/Crosshair.h"

#include "runtime/state/Archive.h"

namespace jibarm {

Rotation Crosshair::update(const Frame &frame)
{
    const Vec3 mountMove = frame.mount - m_mount.value_or(frame.mount);
    const Vec3 reachMove = m_mount ? frame.reach - m_reach : Vec3();
    m_mount = frame.mount;
    m_reach = frame.reach;
    m_hasLooked = m_hasLooked && frame.isChanging;
    if (frame.weight <= 0 || !frame.isChanging || (mountMove == Vec3(0) && reachMove == Vec3(0)))
        return {};

    const Axes axes = frame.horizon.axesOf(frame.view.rotation);
    const Vec3 move = axes.toLocal(mountMove) + reachMove;
    if (!std::exchange(m_hasLooked, true)) {
        constexpr double farthest = 20000;
        // Holding a wall at arm's length would swing the view around.
        constexpr double nearest = 300;
        // From beside the subject, since the eye itself may be behind a wall.
        const Vec3 start = frame.view.position - axes.toWorld({frame.reach.x, move.y, move.z});
        const std::optional<Hit> hit = frame.probe.sweep(start, start + axes.forward * farthest, 0);
        m_range = hit ? std::max(nearest, hit->fraction * farthest) : 0;
    }
    if (m_range <= 0)
        return {};
    const double level = std::max(frame.horizon.levelLength(axes.forward), 0.2);
    return Rotation{degrees(-move.z / m_range), degrees(-move.y / m_range) / level, 0} * frame.weight;
}

void Crosshair::keep(Archive &archive)
{
    archive.keep("mount", m_mount);
    archive.keep("reach", m_reach);
    archive.keep("hasLooked", m_hasLooked);
    archive.keep("range", m_range);
}

} // namespace jibarm
