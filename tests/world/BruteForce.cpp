#include "world/BruteForce.h"

namespace jibarm::test {

namespace {

using Corners = std::array<Vec3, 3>;

double volume(const Vec3 &origin, const Vec3 &p, const Vec3 &q, const Vec3 &r)
{
    return glm::dot(glm::cross(p - origin, q - origin), r - origin);
}

bool pierces(const Vec3 &from, const Vec3 &to, const Corners &t)
{
    const double before = volume(t[0], t[1], t[2], from);
    const double after = volume(t[0], t[1], t[2], to);
    if (before * after > 0 || before == after)
        return false;
    const auto [least, most] =
        std::minmax({volume(from, t[0], t[1], to), volume(from, t[1], t[2], to), volume(from, t[2], t[0], to)});
    return least >= 0 || most <= 0;
}

double pointToSegment(const Vec3 &point, const Vec3 &p, const Vec3 &q)
{
    if (glm::dot(point - p, q - p) <= 0)
        return glm::distance(point, p);
    if (glm::dot(point - q, p - q) <= 0)
        return glm::distance(point, q);
    return glm::length(glm::cross(point - p, q - p)) / glm::distance(p, q);
}

double pointToTriangle(const Vec3 &point, const Corners &t)
{
    const Vec3 normal = glm::cross(t[1] - t[0], t[2] - t[0]);
    const double u = glm::dot(glm::cross(point - t[0], t[2] - t[0]), normal) / glm::dot(normal, normal);
    const double v = glm::dot(glm::cross(t[1] - t[0], point - t[0]), normal) / glm::dot(normal, normal);
    if (u >= 0 && v >= 0 && u + v <= 1)
        return std::abs(glm::dot(point - t[0], normal)) / glm::length(normal);
    return std::min(
        {pointToSegment(point, t[0], t[1]), pointToSegment(point, t[1], t[2]), pointToSegment(point, t[2], t[0])});
}

/// The distance to a triangle is convex along a segment, so a golden-section search finds its least value.
/// It gives up once that value cannot be below `limit`.
double segmentToTriangle(const Vec3 &from, const Vec3 &to, const Corners &t, double limit)
{
    const auto at = [&](double share) { return pointToTriangle(from + (to - from) * share, t); };
    constexpr double golden = 0.6180339887498949;
    const double length = glm::distance(from, to);
    double outer = 0;
    double other = 1;
    double best = golden;
    double least = at(best);
    for (int i = 0; i < 56; ++i) {
        if (least - std::abs(other - outer) * length >= limit)
            return limit;
        const double trial = outer + (best - outer) * golden;
        const double value = at(trial);
        if (value < least) {
            other = best;
            best = trial;
            least = value;
        } else {
            outer = other;
            other = trial;
        }
    }
    return std::min({least, at(0), at(1)});
}

/// Cuts away the part of a polygon that is not on the same side of a plane as `inside`.
void clip(std::vector<Vec3> &polygon, const Corners &plane, const Vec3 &inside)
{
    const double sign = volume(plane[0], plane[1], plane[2], inside) < 0 ? -1 : 1;
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 &p = polygon[i];
        const Vec3 &q = polygon[(i + 1) % polygon.size()];
        const double depthP = sign * volume(plane[0], plane[1], plane[2], p);
        const double depthQ = sign * volume(plane[0], plane[1], plane[2], q);
        if (depthP >= 0)
            kept.push_back(p);
        if ((depthP >= 0) != (depthQ >= 0))
            kept.push_back(p + (q - p) * (depthP / (depthP - depthQ)));
    }
    polygon = std::move(kept);
}

} // namespace

bool BruteForce::Facet::meets(const Vec3 &boxLow, const Vec3 &boxHigh) const
{
    return low.x <= boxHigh.x && high.x >= boxLow.x && low.y <= boxHigh.y && high.y >= boxLow.y && low.z <= boxHigh.z &&
           high.z >= boxLow.z;
}

BruteForce::BruteForce(const LevelMesh &mesh, bool (*counts)(ObjectMark))
{
    for (const LevelObject &object : mesh.objects) {
        if (!counts(object.mark))
            continue;
        for (const Surface &surface : object.surfaces) {
            for (const Face &face : std::span(mesh.triangles).subspan(surface.firstTriangle, surface.triangleCount)) {
                const Corners t{mesh.vertices[face[0]], mesh.vertices[face[1]], mesh.vertices[face[2]]};
                m_facets.push_back({t, glm::min(glm::min(t[0], t[1]), t[2]), glm::max(glm::max(t[0], t[1]), t[2])});
            }
        }
    }
}

bool BruteForce::crosses(const Vec3 &from, const Vec3 &to) const
{
    const Vec3 low = glm::min(from, to);
    const Vec3 high = glm::max(from, to);
    return std::any_of(m_facets.begin(), m_facets.end(),
                       [&](const Facet &facet) { return facet.meets(low, high) && pierces(from, to, facet.corners); });
}

bool BruteForce::reachesInto(const Pyramid &pyramid) const
{
    const std::array<Vec3, 4> &base = pyramid.base;
    const Vec3 inside = (pyramid.apex + base[0] + base[1] + base[2] + base[3]) / 5.0;
    const Vec3 low = glm::min(glm::min(glm::min(base[0], base[1]), glm::min(base[2], base[3])), pyramid.apex);
    const Vec3 high = glm::max(glm::max(glm::max(base[0], base[1]), glm::max(base[2], base[3])), pyramid.apex);
    return std::any_of(m_facets.begin(), m_facets.end(), [&](const Facet &facet) {
        if (!facet.meets(low, high))
            return false;
        std::vector<Vec3> polygon(facet.corners.begin(), facet.corners.end());
        clip(polygon, {base[0], base[1], base[2]}, inside);
        for (std::size_t i = 0; i < 4; ++i)
            clip(polygon, {pyramid.apex, base[i], base[(i + 1) % 4]}, inside);
        return !polygon.empty();
    });
}

double BruteForce::distance(const Vec3 &from, const Vec3 &to, double limit) const
{
    const Vec3 low = glm::min(from, to) - limit;
    const Vec3 high = glm::max(from, to) + limit;
    double least = limit;
    for (const Facet &facet : m_facets) {
        if (!facet.meets(low, high))
            continue;
        if (pierces(from, to, facet.corners))
            return 0;
        least = std::min(least, segmentToTriangle(from, to, facet.corners, least));
    }
    return least;
}

} // namespace jibarm::test
