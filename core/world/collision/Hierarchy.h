#pragma once

#include "world/LevelMesh.h"
#include "world/collision/Lanes.h"

#include <bit>

namespace jibarm {

/// A tree of boxes around the triangles that collide, four to a node. The boxes are floats, and only ever choose which
/// triangles get an exact test. It holds no pointer, so it can be saved as it lies in memory.
struct Hierarchy
{
    /// A run of `triangles`; or, with a count of 0, the node that lies so far after its parent.
    struct Link
    {
        std::uint32_t bits;

        static constexpr unsigned countBits = 3;
        static Link to(std::size_t place, std::size_t count) { return {std::uint32_t(place << countBits | count)}; }
        std::uint32_t place() const { return bits >> countBits; }
        std::uint32_t count() const { return bits & ((1U << countBits) - 1); }
    };

    struct Node
    {
        /// For each axis the low sides, then the high ones. A missing child's box is inside out.
        std::array<Lanes, 6> sides;
        std::array<Link, 4> children;
    };

    static constexpr std::size_t maxDepth = 40;

    std::vector<Node> nodes; ///< The root first; none when nothing collides.
    std::vector<std::uint32_t> triangles;

    /// Calls `visit(triangle)`, roughly nearest first, for at least every triangle that a box touches as its center
    /// moves along the path. `visit` returns the fraction of the path that still matters.
    template <typename Visit>
    void search(const Vec3 &from, const Vec3 &to, const Vec3 &halfSize, const Visit &visit) const;
    /// Whether a search stays within the lists, and finds only triangles that the mesh has.
    bool suits(const LevelMesh &mesh) const;
};

/// The same mesh and marks always give the same tree.
Hierarchy buildHierarchy(const LevelMesh &mesh);

/// A moving box, made larger by more than all rounding, of its own numbers and of a tree's, can take away.
class BoxPath
{
public:
    BoxPath(const Vec3 &from, const Vec3 &to, const Vec3 &halfSize)
    {
        for (int axis = 0; axis < 3; ++axis) {
            const double path = to[axis] - from[axis];
            const double size = std::abs(from[axis]) + std::abs(path) + halfSize[axis];
            if (!(size < 1e17))
                return;
            const double reach = std::copysign(halfSize[axis] + 1e-3 + 1e-6 * size, path);
            m_axes[axis] = {Lanes::all(float(from[axis] + reach)), Lanes::all(float(from[axis] - reach)),
                            Lanes::all(1 / float(path + std::copysign(1e-18, path))),
                            unsigned(2 * axis) + std::signbit(path)};
        }
        m_isUsable = true;
    }

    /// False for a path that is not finite, or is far beyond any level.
    bool isUsable() const { return m_isUsable; }

    /// A bit for each child that it meets before `limit`. `entries` are the fractions at which it does.
    unsigned meets(const Hierarchy::Node &node, const Lanes &limit, Lanes &entries) const
    {
        const auto entry = [&](const Axis &axis) { return (node.sides[axis.nearSide] - axis.front) * axis.inverse; };
        const auto exit = [&](const Axis &axis) { return (node.sides[axis.nearSide ^ 1] - axis.back) * axis.inverse; };
        entries = greater(greater(entry(m_axes[0]), entry(m_axes[1])), greater(entry(m_axes[2]), Lanes::all(0)));
        return atMost(entries, lesser(lesser(exit(m_axes[0]), exit(m_axes[1])), lesser(exit(m_axes[2]), limit)));
    }

private:
    struct Axis
    {
        Lanes front;
        Lanes back;
        Lanes inverse;
        unsigned nearSide;
    };

    std::array<Axis, 3> m_axes;
    bool m_isUsable = false;
};

template <typename Visit>
void Hierarchy::search(const Vec3 &from, const Vec3 &to, const Vec3 &halfSize, const Visit &visit) const
{
    const BoxPath path(from, to, halfSize);
    if (nodes.empty() || !path.isUsable())
        return;
    struct Pending
    {
        const Node *parent;
        Link link;
        float entry;
    };
    std::array<Pending, 3 * maxDepth + 1> stack;
    std::size_t waiting = 0;
    float limit = 1;
    for (Pending next{nodes.data(), {0}, 0};;) {
        if (next.link.count() == 0) {
            const Node *node = next.parent + next.link.place();
            Lanes entries;
            if (unsigned met = path.meets(*node, Lanes::all(limit), entries)) {
                const auto firstOf = [&](unsigned children) {
                    const int child = std::countr_zero(children);
                    return Pending{node, node->children[child], entries[child]};
                };
                next = firstOf(met);
                for (met &= met - 1; met != 0; met &= met - 1) {
                    const Pending other = firstOf(met);
                    stack[waiting++] = other.entry < next.entry ? std::exchange(next, other) : other;
                }
                continue;
            }
        } else {
            for (const std::uint32_t triangle : std::span(&triangles[next.link.place()], next.link.count()))
                limit = float(visit(triangle));
        }
        do {
            if (waiting == 0)
                return;
            next = stack[--waiting];
        } while (next.entry > limit);
    }
}

} // namespace jibarm
