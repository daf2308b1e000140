#include "runtime/zones/PictureBounds.h"

#include "runtime/framing/ScreenSpace.h"

namespace jibarm {

namespace {

/// A picture's corners on the subject's plane.
class Footprint
{
public:
    Footprint(const View &view, const Zone &bounds, const PictureFrame &frame)
        : m_bounds(bounds), m_frame(frame), m_axes(frame.horizon.axesOf(view.rotation)),
          m_box(axesOf({0, bounds.yaw, 0}))
    {
        double leastDescent = 1;
        forEachCorner(view, [&](const Vec3 &, const Vec3 &ray) { leastDescent = std::min(leastDescent, -ray.z); });
        const Vec3 ahead = unitOr({m_axes.forward.x, m_axes.forward.y, 0}, m_axes.forward);
        m_normal = unitOr(lerp(ahead, -worldUp, glm::smoothstep(0.05, 0.15, leastDescent)), ahead);
    }

    /// Where the middle of the picture meets the plane.
    Vec3 middle(const View &view) const { return onPlane(view.position, m_axes.forward); }

    bool fits(const View &view) const
    {
        const Vec3 half = extent(view).second;
        return m_bounds.shape == ZoneShape::Sphere ? glm::length(half) <= m_bounds.radius
                                                   : glm::min(2.0 * half, m_bounds.size) == 2.0 * half;
    }

    /// Where the subject shows.
    Vec2 subjectOn(const View &view) const
    {
        return ScreenSpace(view, m_frame.screenAspect).project(m_axes.toLocal(m_frame.subject - view.position));
    }

    /// The move along the plane that shows the subject within `edge` of the middle.
    Vec3 shiftToSubject(const View &view, const Vec2 &edge) const
    {
        const ScreenSpace space(view, m_frame.screenAspect);
        const Vec2 shown = subjectOn(view);
        const Vec2 within = glm::clamp(shown, -edge, edge);
        const Vec3 start = m_axes.toWorld(space.unproject(within, 0));
        const Vec3 ray = glm::normalize(m_axes.toWorld(space.unproject(within, 1)) - start);
        return within == shown ? Vec3() : m_frame.subject - onPlane(view.position + start, ray);
    }

    /// The move along the plane that takes it toward the inside.
    Vec3 shift(const View &view, double softness) const
    {
        const auto [center, half] = extent(view);
        const Vec3 move = m_bounds.nearestTo(center, softness, half) - center;
        return move - m_normal * glm::dot(move, m_normal);
    }

private:
    template <typename Visit>
    void forEachCorner(const View &view, const Visit &visit) const
    {
        const ScreenSpace space(view, m_frame.screenAspect);
        for (const Vec2 &corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
            const Vec3 start = m_axes.toWorld(space.unproject(corner, 0));
            const Vec3 end = m_axes.toWorld(space.unproject(corner, 1));
            visit(view.position + start, glm::normalize(end - start));
        }
    }

    Vec3 onPlane(const Vec3 &start, const Vec3 &ray) const
    {
        const double depth = std::max(0.0, glm::dot(m_frame.subject - start, m_normal));
        return start + ray * (depth / std::max(glm::dot(ray, m_normal), 0.02));
    }

    /// The center, and the half-size in the bounds' axes. The axis that the view looks along does not count.
    std::pair<Vec3, Vec3> extent(const View &view) const
    {
        Vec3 low(HUGE_VAL);
        Vec3 high(-HUGE_VAL);
        forEachCorner(view, [&](const Vec3 &start, const Vec3 &ray) {
            const Vec3 corner = m_box.toLocal(onPlane(start, ray) - m_bounds.position);
            low = glm::min(low, corner);
            high = glm::max(high, corner);
        });
        const Vec3 counts =
            m_bounds.shape == ZoneShape::Sphere ? Vec3(1) : glm::step(glm::abs(m_box.toLocal(m_normal)), Vec3(0.9));
        return {m_bounds.position + m_box.toWorld((low + high) / 2.0 * counts), (high - low) / 2.0 * counts};
    }

    const Zone &m_bounds;
    const PictureFrame &m_frame;
    Axes m_axes;
    Axes m_box;
    Vec3 m_normal{};
};

} // namespace

View pictureWithin(const View &view, const Zone &bounds, double softness, const PictureFrame &frame)
{
    const Footprint footprint(view, bounds, frame);
    const auto scaled = [&](double scale) {
        View smaller = view;
        if (view.projection == Projection::Orthographic)
            smaller.orthoWidth = std::max(1.0, view.orthoWidth * scale);
        else if (frame.zooms)
            zoom(smaller, std::clamp(view.fov * scale, minFov, maxFov));
        else
            smaller.position = lerp(footprint.middle(view), view.position, scale);
        return smaller;
    };
    View held = view;
    // A picture that grows toward its largest slows down over this share of it.
    const double knee = std::min(softness / 700, 0.4);
    if (const double roomy = 1 / (1 - knee); !footprint.fits(scaled(roomy))) {
        double largest = 0;
        for (int halving = 1; halving <= 28; ++halving) {
            const double step = std::ldexp(roomy, -halving);
            largest += footprint.fits(scaled(largest + step)) ? step : 0;
        }
        const double into = 1 / std::max(largest, 1e-9) - (1 - knee);
        held = scaled(into >= 2 * knee ? largest : 1 - largest * into * into / (4 * knee));
        held.position += footprint.shiftToSubject(held, glm::max(glm::abs(footprint.subjectOn(view)), 0.7));
    }
    // Where the plane lies aslant in the bounds, one move along it makes up only a part.
    constexpr int mostMoves = 12;
    for (int move = 0; move < mostMoves; ++move) {
        const Vec3 shift = footprint.shift(held, move == 0 ? softness : 0);
        held.position += shift;
        if (glm::length(shift) < 1e-6)
            break;
    }
    return held;
}

} // namespace jibarm
