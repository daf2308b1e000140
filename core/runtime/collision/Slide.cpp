#include "runtime/collision/Slide.h"

namespace jibarm {

namespace {

/// It looks this far ahead of its move, and closes the gap to what it finds there at that pace.
constexpr double cushionTime = 0.06;
constexpr double longestCushion = 120;
constexpr int mostSweeps = 3;
constexpr double hair = 0.01;

/// Comes back along the normal from the open side, since a sweep does not say how deep it began.
std::optional<Vec3> wayOut(Probe &probe, const Vec3 &center, const Vec3 &normal, double radius)
{
    const Vec3 open = center + normal * radius;
    const std::optional<Hit> hit = probe.sweep(open, center, radius, solids);
    if (hit && (hit->beganInside || probe.sweep(center, hit->center, 0, solids)))
        return std::nullopt;
    return hit ? hit->center + normal * hair : center;
}

/// For a host that gives none: where two sweeps beside this one stop tells how the surface lies.
Vec3 findNormal(Probe &probe, const Hit &hit, const Vec3 &from, const Vec3 &way, double radius)
{
    constexpr double apart = 0.5;
    const Axes axes = axesOf(headingOf(way));
    Vec3 normal = -axes.forward;
    for (const Vec3 &across : {axes.right, axes.up}) {
        for (const double side : {apart, -apart}) {
            const Vec3 start = from + across * side;
            if (const auto other = probe.sweep(start, start + way, radius, solids); other && !other->beganInside) {
                normal += across * ((other->fraction - hit.fraction) * glm::length(way) / side);
                break;
            }
        }
    }
    return glm::normalize(normal);
}

} // namespace

Slid slide(Probe &probe, const Vec3 &from, const Vec3 &to, double radius, double dt)
{
    Slid slid{from};
    Vec3 move = to - from;
    Vec3 lastNormal{};
    for (int sweep = 0; sweep <= mostSweeps; ++sweep) {
        // A move that is only rounding has no direction to look in.
        const double length = glm::length(move) > 1e-6 ? glm::length(move) : 0;
        const double ahead = std::min(length * std::max(0.0, cushionTime / std::max(dt, 1e-9) - 1), longestCushion);
        // The last sweep only checks the move, which three surfaces have shaped.
        const double reach = sweep == mostSweeps ? length : length + ahead + skin;
        const Vec3 direction = length > 0 ? move / length : Vec3();
        std::optional<Hit> hit = probe.sweep(slid.position, slid.position + direction * reach, radius, solids);
        if (!hit)
            break;
        if (!hit->knowsNormal && !hit->beganInside)
            hit->normal = findNormal(probe, *hit, slid.position, direction * reach, radius);
        // An engine may also say this of a sphere that is only very near.
        if (const std::optional<Vec3> out =
                hit->beganInside ? wayOut(probe, slid.position, hit->normal, radius) : slid.position;
            out != slid.position) {
            slid.contact = hit;
            if (out) {
                move -= *out - slid.position;
                move -= hit->normal * std::min(0.0, glm::dot(move, hit->normal));
                slid.position = *out;
                slid.wasPushed = true;
            } else {
                // It is in a gap too narrow for it, and must be able to leave.
                radius = sweep + 1 < mostSweeps ? radius / 2 : 0;
            }
            if (sweep == mostSweeps)
                move = {};
            continue;
        }

        const double steepness = std::max(0.0, -glm::dot(direction, hit->normal));
        const double free = hit->fraction * reach;
        // Measured along the path, as the error of a sweep is.
        const double allowed = std::max(0.0, free - skin) * length / std::max(length + ahead, 1e-9);
        if (allowed >= length)
            break;
        if (!slid.contact)
            slid.contact = hit;
        if (sweep == mostSweeps) {
            move = direction * std::max(0.0, free - skin);
            break;
        }
        const Vec3 braked = move + hit->normal * (steepness * (length - allowed));
        const bool isSame = glm::dot(hit->normal, lastNormal) > 0.999;
        if (isSame && free - skin >= length)
            break;
        move = braked;
        // In a corner, one wall must not send it into the other.
        if (glm::dot(hit->normal, lastNormal) < 0) {
            const Vec3 along = lastNormal - hit->normal * glm::dot(lastNormal, hit->normal);
            const double added = glm::dot(hit->normal, lastNormal) * steepness * (length - allowed);
            if (const double squared = glm::dot(along, along); squared > 0.01)
                move -= along * (added / squared);
        }
        lastNormal = hit->normal;
    }
    slid.position = slid.contact ? slid.position + move : to;
    return slid;
}

} // namespace jibarm
