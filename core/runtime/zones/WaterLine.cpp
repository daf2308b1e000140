#include "runtime/zones/WaterLine.h"

#include "runtime/math/Follow.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

/// The eye is this far past the surface before the view follows, so that a swimmer's bobbing does not flicker.
constexpr double reluctance = 15;
constexpr double surfaceGap = 0.5;
constexpr double catchUpSpeed = 10;

struct Surface
{
    double height = 0; ///< Of the eye above it.
    Vec3 normal = worldUp;
};

/// Of all the water that the eye is in or over, that in which it is deepest.
std::optional<Surface> surfaceAt(const Vec3 &eye, const LevelLayout &level, const ValueInputs &inputs)
{
    std::optional<Surface> deepest;
    for (const auto &[key, zone] : level.zones) {
        if (!zone.water || !zone.when.holds(inputs))
            continue;
        const Vec3 offset = eye - zone.position;
        Surface surface{glm::length(offset) - zone.radius, unitOr(offset, worldUp)};
        if (zone.shape == ZoneShape::Box) {
            const Vec3 local = axesOf({0, zone.yaw, 0}).toLocal(offset);
            const Vec3 half = zone.size / 2.0;
            if (std::abs(local.x) > half.x || std::abs(local.y) > half.y || local.z < -half.z)
                continue;
            surface = {local.z - half.z};
        }
        if (!deepest || surface.height < deepest->height)
            deepest = surface;
    }
    return deepest;
}

} // namespace

Vec3 WaterLine::update(const View &view, const Frame &frame)
{
    const std::optional<Surface> surface = surfaceAt(frame.steadyEye, frame.level, frame.inputs);
    // An orthographic view is a cross-section, and is meant to show both sides.
    if (!surface || view.projection == Projection::Orthographic) {
        *this = {};
        m_isUnder = surface && surface->height < 0;
        return {};
    }
    double low = 0;
    double high = 0;
    for (const Vec3 &corner : nearPyramid(view, frame.screenAspect).base) {
        low = std::min(low, glm::dot(corner - view.position, surface->normal));
        high = std::max(high, glm::dot(corner - view.position, surface->normal));
    }
    const auto sideOf = [](bool isUnder) { return isUnder ? -1.0 : 1.0; };
    const auto clearance = [&](bool isUnder) { return surfaceGap + (isUnder ? high : -low); };

    const double steady = surface->height;
    const std::optional<double> last = std::exchange(m_height, steady);
    m_lag *= 1 - decayFraction(catchUpSpeed, frame.dt);
    // A dive that clears the whole rectangle in one step needs no holding.
    if (frame.cuts || !last || std::abs(steady - *last) > std::max(high - low, reluctance)) {
        m_isUnder = steady < 0;
        m_lag = 0;
    } else if (steady * sideOf(m_isUnder) < -reluctance) {
        m_isUnder = !m_isUnder;
        m_lag = std::max(0.0, reluctance - clearance(m_isUnder));
    }

    const double height = steady + glm::dot(view.position - frame.steadyEye, surface->normal);
    for (const bool isUnder : {m_isUnder, !m_isUnder}) {
        const double side = sideOf(isUnder);
        const Vec3 move = surface->normal * (side * std::max(side * height - m_lag, clearance(isUnder)) - height);
        View moved = view;
        moved.position += move;
        const auto isBlocked = [&](const Vec3 &from) { return frame.probe.sweep(from, moved.position, 0, solids); };
        if (glm::length(move) < 1e-6 || !(isBlocked(view.position) || (frame.mustSee && isBlocked(*frame.mustSee)) ||
                                          frame.probe.overlaps(nearPyramid(moved, frame.screenAspect, 0.02), solids))) {
            m_isUnder = isUnder;
            return glm::length(move) < 1e-6 ? Vec3() : move;
        }
        m_lag = 0;
    }
    m_isUnder = height < 0;
    return {};
}

void WaterLine::keep(Archive &archive)
{
    archive.keep("height", m_height);
    archive.keep("isUnder", m_isUnder);
    archive.keep("lag", m_lag);
}

} // namespace jibarm
