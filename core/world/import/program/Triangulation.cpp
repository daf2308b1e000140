#include "world/import/program/Triangulation.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <deque>
#include <numeric>

// However an outline is cut into triangles, their signed areas add up to the face at every point. So any cut in which
// no triangle is wound backward is exact.

namespace jibarm {

namespace {

struct Corner
{
    Vec2 at; ///< In the face's plane, where its outline runs counterclockwise.
    std::uint32_t point;
};
using Ring = std::vector<Corner>;

/// Twice the triangle's area; positive when `c` is left of the line from `a` to `b`.
double turnOf(const Vec2 &a, const Vec2 &b, const Vec2 &c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

Vec3 fanArea(std::span<const Point> points, const Outline &outline, std::size_t i)
{
    const Vec3 first(points[outline[0]]);
    return glm::cross(Vec3(points[outline[i]]) - first, Vec3(points[outline[i + 1]]) - first);
}

Vec3 areaOf(std::span<const Point> points, const Outline &outline)
{
    Vec3 area(0);
    for (std::size_t i = 1; i + 1 < outline.size(); ++i)
        area += fanArea(points, outline, i);
    return area;
}

/// Whether a cut from `from` to the ring's corner arrives on the inside, and crosses no edge.
bool canReach(const Ring &ring, std::size_t corner, const Vec2 &from, double slack)
{
    const auto side = [&](const Vec2 &a, const Vec2 &b, const Vec2 &c) {
        const double turn = turnOf(a, b, c);
        return std::abs(turn) <= slack * glm::distance(a, b) ? 0 : turn > 0 ? 1 : -1;
    };
    const Vec2 to = ring[corner].at;
    const auto neighbor = [&](std::size_t step) {
        std::size_t i = (corner + step) % ring.size();
        while (i != corner && ring[i].at == to)
            i = (i + step) % ring.size();
        return ring[i].at;
    };
    const Vec2 before = neighbor(ring.size() - 1);
    const Vec2 after = neighbor(1);
    const bool isInsideBefore = side(before, to, from) >= 0;
    const bool isInsideAfter = side(to, after, from) >= 0;
    if (side(before, to, after) > 0 ? !isInsideBefore || !isInsideAfter : !isInsideBefore && !isInsideAfter)
        return false;
    for (std::size_t i = 0, last = ring.size() - 1; i < ring.size(); last = i++) {
        const Vec2 &a = ring[last].at;
        const Vec2 &b = ring[i].at;
        if (side(from, to, a) * side(from, to, b) < 0 && side(a, b, from) * side(a, b, to) < 0)
            return false;
    }
    return true;
}

/// The nearest corner on the right that can be reached.
std::size_t cornerToJoin(const Ring &ring, const Vec2 &from, double slack)
{
    // Rounding can put a hole that touches the outline a little outside it.
    for (;; slack *= 4) {
        std::vector<std::pair<double, std::size_t>> nearest;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (ring[i].at.x >= from.x - slack)
                nearest.emplace_back(glm::distance(from, ring[i].at), i);
        }
        for (std::ranges::make_heap(nearest, std::greater()); !nearest.empty(); nearest.pop_back()) {
            if (canReach(ring, nearest.front().second, from, slack))
                return nearest.front().second;
            std::ranges::pop_heap(nearest, std::greater());
        }
    }
}

/// Makes each hole a part of the ring, by a cut that is walked there and back. Holes are taken from the right and
/// cut to the right, so no cut meets a hole that is still apart.
void joinHoles(Ring &ring, std::vector<Ring> holes, double slack)
{
    for (Ring &hole : holes)
        std::ranges::rotate(hole, std::ranges::max_element(hole, {}, [](const Corner &c) { return c.at.x; }));
    std::ranges::sort(holes, std::greater(), [](const Ring &hole) { return hole[0].at.x; });
    for (Ring &hole : holes) {
        const std::size_t corner = cornerToJoin(ring, hole[0].at, slack);
        hole.insert(hole.end(), {hole[0], ring[corner]});
        ring.insert(ring.begin() + std::ptrdiff_t(corner) + 1, hole.begin(), hole.end());
    }
}

/// Cuts off corners whose triangles no edge enters. Points within `slack` of a line count as on it.
class EarClipper
{
public:
    EarClipper(const Ring &ring, double slack, std::vector<Face> &faces)
        : m_ring(ring), m_slack(slack), m_faces(faces), m_links(ring.size()), m_left(ring.size()),
          m_firstLeaf(std::bit_ceil(ring.size())), m_boxes(2 * m_firstLeaf)
    {
        for (std::size_t i = 0; i < m_left; ++i)
            link(i, (i + 1) % m_left);
    }

    /// Returns the slack that it came to need.
    double run()
    {
        for (std::size_t start = 0; m_left > 2;) {
            const std::size_t before = m_left;
            for (std::size_t i = 0; i < before; ++i, start = m_links[start].next)
                enqueue(start);
            for (; !m_queue.empty() && m_left > 2; m_queue.pop_front()) {
                const std::size_t corner = m_queue.front();
                // A corner whose neighbor was just cut waits for its later turn, which keeps triangles small.
                if (--m_links[corner].queued == 0 && isEar(corner))
                    start = clip(corner);
            }
            // Rounding makes edges that should touch cross a little.
            if (m_left == before)
                m_slack *= 2;
        }
        return m_slack;
    }

private:
    struct Links
    {
        std::size_t previous = 0;
        std::size_t next = 0;
        int queued = 0;
    };
    struct Box
    {
        Vec2 low{HUGE_VAL};
        Vec2 high{-HUGE_VAL};
    };

    void enqueue(std::size_t corner)
    {
        ++m_links[corner].queued;
        m_queue.push_back(corner);
    }

    void setBox(std::size_t edge, const Box &box)
    {
        m_boxes[m_firstLeaf + edge] = box;
        for (std::size_t i = (m_firstLeaf + edge) / 2; i > 0; i /= 2)
            m_boxes[i] = {glm::min(m_boxes[2 * i].low, m_boxes[2 * i + 1].low),
                          glm::max(m_boxes[2 * i].high, m_boxes[2 * i + 1].high)};
    }

    void link(std::size_t from, std::size_t to)
    {
        m_links[from].next = to;
        m_links[to].previous = from;
        setBox(from, {glm::min(m_ring[from].at, m_ring[to].at), glm::max(m_ring[from].at, m_ring[to].at)});
    }

    std::size_t clip(std::size_t corner)
    {
        const Links links = m_links[corner];
        m_faces.push_back({m_ring[links.previous].point, m_ring[corner].point, m_ring[links.next].point});
        setBox(corner, {});
        link(links.previous, links.next);
        enqueue(links.previous);
        enqueue(links.next);
        --m_left;
        return links.next;
    }

    /// Whether `test` holds for any edge in the boxes that `mayHold` picks.
    template <typename BoxTest, typename EdgeTest>
    bool anyEdge(const BoxTest &mayHold, const EdgeTest &test, std::size_t box = 1) const
    {
        if (m_boxes[box].low.x > m_boxes[box].high.x || !mayHold(m_boxes[box]))
            return false;
        if (box >= m_firstLeaf)
            return test(m_ring[box - m_firstLeaf].at, m_ring[m_links[box - m_firstLeaf].next].at);
        return anyEdge(mayHold, test, 2 * box) || anyEdge(mayHold, test, 2 * box + 1);
    }

    bool isInside(const Vec2 &point) const
    {
        int winding = 0;
        anyEdge([&](const Box &box) { return box.low.y <= point.y && box.high.y > point.y && box.high.x >= point.x; },
                [&](const Vec2 &a, const Vec2 &b) {
                    if ((a.y < b.y) == (turnOf(a, b, point) > 0))
                        winding += a.y < b.y ? 1 : -1;
                    return false;
                });
        return winding > 0;
    }

    bool isEar(std::size_t corner) const
    {
        const Vec2 ear[] = {m_ring[m_links[corner].previous].at, m_ring[corner].at, m_ring[m_links[corner].next].at};
        const auto leftOf = [&](int side, const Vec2 &point) { return turnOf(ear[side], ear[(side + 1) % 3], point); };
        const Vec3 margins =
            m_slack * Vec3(glm::distance(ear[0], ear[1]), glm::distance(ear[1], ear[2]), glm::distance(ear[2], ear[0]));
        if (std::abs(leftOf(0, ear[2])) <= std::max({margins[0], margins[1], margins[2]}))
            return true;
        if (leftOf(0, ear[2]) < 0)
            return false;

        const Box around{glm::min(ear[0], glm::min(ear[1], ear[2])), glm::max(ear[0], glm::max(ear[1], ear[2]))};
        const auto mayEnter = [&](const Box &box) {
            for (int side = 0; side < 3; ++side) {
                const Vec2 along = ear[(side + 1) % 3] - ear[side];
                const Vec2 leftmost(along.y < 0 ? box.high.x : box.low.x, along.x > 0 ? box.high.y : box.low.y);
                if (leftOf(side, leftmost) <= margins[side])
                    return false;
            }
            return glm::all(glm::lessThan(box.low, around.high)) && glm::all(glm::greaterThan(box.high, around.low));
        };
        const auto enters = [&](const Vec2 &a, const Vec2 &b) {
            for (int side = 0; side < 3; ++side) {
                if (leftOf(side, a) <= margins[side] && leftOf(side, b) <= margins[side])
                    return false;
            }
            const auto [low, high] = std::minmax({turnOf(a, b, ear[0]), turnOf(a, b, ear[1]), turnOf(a, b, ear[2])});
            return std::min(-low, high) > m_slack * glm::distance(a, b);
        };
        // Where the face has no width, a corner can turn the right way around what is outside.
        return !anyEdge(mayEnter, enters) &&
               (!runsBackAlong(ear[0], ear[1]) || isInside((ear[0] + ear[1] + ear[2]) / 3.0));
    }

    bool runsBackAlong(const Vec2 &from, const Vec2 &to) const
    {
        const Vec2 middle = (from + to) / 2.0;
        const auto isNear = [&](const Box &box) {
            return glm::distance(glm::clamp(middle, box.low, box.high), middle) <= 2 * m_slack;
        };
        return anyEdge(isNear, [&](const Vec2 &a, const Vec2 &b) {
            return glm::dot(b - a, to - from) < 0 &&
                   std::abs(turnOf(a, b, middle)) <= 2 * m_slack * glm::distance(a, b);
        });
    }

    const Ring &m_ring;
    double m_slack;
    std::vector<Face> &m_faces;
    std::vector<Links> m_links;
    std::size_t m_left;
    std::deque<std::size_t> m_queue;
    std::size_t m_firstLeaf;
    std::vector<Box> m_boxes; ///< A binary tree over the edges, in the ring's order.
};

} // namespace

bool triangulate(std::span<const Point> points, const Outline &outline, std::span<const Outline> holes,
                 std::vector<Face> &faces)
{
    const auto addFan = [&] {
        for (std::size_t i = 1; i + 1 < outline.size(); ++i)
            faces.push_back({outline[0], outline[i], outline[i + 1]});
        return true;
    };
    if (outline.size() <= 3 && holes.empty())
        return addFan();
    const Vec3 area = areaOf(points, outline);
    const auto isUsable = [&](const Outline &hole) { return isFinite(areaOf(points, hole)); };
    if (area == Vec3(0) || !isFinite(area) || !std::ranges::all_of(holes, isUsable))
        return addFan();
    bool isFan = holes.empty();
    for (std::size_t i = 1; isFan && i + 1 < outline.size(); ++i)
        isFan = glm::dot(fanArea(points, outline, i), area) >= 0;
    if (isFan)
        return addFan();
    // A quad has only one other cut.
    if (outline.size() == 4 && holes.empty()) {
        faces.insert(faces.end(), {{outline[1], outline[2], outline[3]}, {outline[1], outline[3], outline[0]}});
        return true;
    }

    const Vec3 normal = glm::normalize(area);
    const Vec3 across = glm::normalize(glm::cross(normal, std::abs(normal.x) < 0.5 ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
    const Vec3 up = glm::cross(normal, across);
    double reach = 0;
    const auto flattened = [&](const Outline &corners) {
        Ring ring;
        for (const std::uint32_t index : corners) {
            const Vec3 point(points[index]);
            reach = std::max(reach, glm::length(point));
            ring.push_back({{glm::dot(point, across), glm::dot(point, up)}, index});
        }
        if (glm::dot(areaOf(points, corners), normal) > 0 && &corners != &outline)
            std::ranges::reverse(ring);
        return ring;
    };
    Ring ring = flattened(outline);
    std::vector<Ring> inner;
    for (const Outline &hole : holes) {
        if (hole.size() >= 3)
            inner.push_back(flattened(hole));
    }
    const double rounding = reach * FLT_EPSILON;
    joinHoles(ring, std::move(inner), rounding);
    return EarClipper(ring, rounding, faces).run() <= std::max(4 * rounding, 0.02 * std::sqrt(glm::length(area)));
}

} // namespace jibarm
