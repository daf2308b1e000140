#include "world/collision/Solids.h"

namespace jibarm {

namespace {

constexpr double roundingError = 1e-7;
constexpr int maxAdvances = 24;

Vec3 halfSizeOf(const Capsule &capsule)
{
    return {capsule.radius, capsule.radius, capsule.halfHeight};
}

/// A quick test on boxes around the triangle and the moving axis, which spares most exact ones among fine detail.
bool isOutOfReach(const Triangle &triangle, const Capsule &capsule, const Vec3 &path)
{
    const Vec3 low = capsule.lowerCenter() + glm::min(path, 0.0);
    const Vec3 high = capsule.upperCenter() + glm::max(path, 0.0);
    const Vec3 apart = glm::max(glm::max(triangle.min() - high, low - triangle.max()), 0.0);
    const double reach = capsule.radius + 2 * capsuleSkin;
    return glm::dot(apart, apart) > reach * reach;
}

/// Whether the capsule keeps so far from the triangle's plane that it cannot be stopped, as from the floor that it
/// walks on.
bool staysOffPlane(const Triangle &triangle, const Capsule &capsule, const Vec3 &path)
{
    const Vec3 normal = triangle.normal();
    const double height = glm::dot(capsule.center() + path / 2.0 - triangle.a, normal);
    const double spread =
        std::abs(normal.z) * (capsule.halfHeight - capsule.radius) + std::abs(glm::dot(path, normal)) / 2;
    return std::abs(height) - spread - capsule.radius > 0.75 * capsuleSkin;
}

/// The gap between two convex shapes is a convex function of a straight move, so its tangent never overshoots.
/// A move that only grazes the outer half of the skin goes on. Otherwise every seam would stop a slide.
std::optional<Touch> firstTouch(const Triangle &triangle, const Capsule &capsule, const Vec3 &path, double limit)
{
    std::optional<Touch> atSkin;
    double fraction = 0;
    for (int advances = 0;; ++advances) {
        const Capsule moved = capsule.movedBy(path * fraction);
        Touch touch = touchOf(triangle, moved.lowerCenter(), moved.upperCenter(), capsule.radius);
        touch.fraction = fraction;
        const double closing = -glm::dot(path, touch.normal);
        const double loss = closing * (1 - fraction);
        if (loss <= 0 || touch.gap - loss >= capsuleSkin / 2 || (loss < roundingError && touch.gap > loss))
            return std::nullopt;
        if (!atSkin && (touch.gap <= capsuleSkin + roundingError || advances == maxAdvances))
            atSkin = touch;
        if (touch.gap <= capsuleSkin / 2 + roundingError || advances == maxAdvances)
            return atSkin;
        fraction += (touch.gap - (atSkin ? capsuleSkin / 2 : capsuleSkin)) / closing;
        if (!atSkin && fraction >= limit)
            return std::nullopt;
    }
}

} // namespace

Touch touchOf(const Triangle &triangle, const Vec3 &from, const Vec3 &to, double radius)
{
    const ClosestPoints closest = closestPoints(triangle.relativeTo(from), Vec3(0), to - from);
    const double distance = closest.distance();
    const Vec3 normal = distance > roundingError ? (closest.onSegment - closest.onTriangle) / distance : Vec3(0);
    return {.point = from + closest.onTriangle, .normal = normal, .gap = distance - radius};
}

std::optional<Touch> Solids::probe(const Vec3 &from, const Vec3 &path, double radius) const
{
    std::optional<Touch> first;
    const auto consider = [&](const std::optional<Hit> &hit, const Triangle &triangle) {
        if (hit && (!first || hit->fraction < first->fraction))
            first = {.point = hit->center - hit->normal * std::max(radius, rayRadius),
                     .normal = hit->normal,
                     .fraction = hit->fraction,
                     .backFace = glm::dot(hit->normal, triangle.normal()) < 0};
    };
    if (const auto hit = m_tree.sweep(from, from + path, radius,
                                      [this](std::size_t index) { return stopsCharacter(m_tree.markOf(index)); }))
        consider(hit, m_tree.triangle(hit->triangle));
    for (const Triangle &triangle : m_more)
        consider(sweepSphere(triangle, from, from + path, radius), triangle);
    return first;
}

std::optional<Touch> Solids::sweep(const Capsule &capsule, const Vec3 &path) const
{
    std::optional<Touch> first;
    forEachNear(capsule.center(), path, halfSizeOf(capsule) + capsuleSkin, [&](const Triangle &triangle) {
        const double limit = first ? first->fraction : 1;
        if (isOutOfReach(triangle, capsule, path * limit) || staysOffPlane(triangle, capsule, path))
            return;
        const std::optional<Touch> touch = firstTouch(triangle, capsule, path, limit);
        if (!touch)
            return;
        // At a seam, the face that the capsule rests on is nearer than its neighbor's edge, and has the true normal.
        if (!first || touch->fraction < first->fraction || touch->gap < first->gap)
            first = touch;
    });
    return first;
}

std::optional<Touch> Solids::deepest(const Capsule &capsule) const
{
    std::optional<Touch> found;
    forEachNear(capsule.center(), Vec3(0), halfSizeOf(capsule), [&](const Triangle &triangle) {
        if (isOutOfReach(triangle, capsule, Vec3(0)))
            return;
        const Touch touch = touchOf(triangle, capsule.lowerCenter(), capsule.upperCenter(), capsule.radius);
        if (touch.gap < (found ? found->gap : capsuleSkin / 4))
            found = touch;
    });
    return found;
}

} // namespace jibarm
