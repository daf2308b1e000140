#pragma once

#include "runtime/math/Vector.h"

#include <cstdint>
#include <vector>

namespace jibarm {

struct AlignedBox
{
    Vec3 low{};
    Vec3 high{};

    AlignedBox with(const Vec3 &point) const { return {glm::min(low, point), glm::max(high, point)}; }
    bool meets(const AlignedBox &other) const
    {
        return low.x <= other.high.x && high.x >= other.low.x && low.y <= other.high.y && high.y >= other.low.y &&
               low.z <= other.high.z && high.z >= other.low.z;
    }
};

/// A plain hierarchy of boxes. The clip check has this of its own, so that a triangle which the camera's hierarchy
/// loses is still found.
class BoxTree
{
public:
    BoxTree() = default;
    explicit BoxTree(const std::vector<AlignedBox> &boxes);

    /// Calls `visit(index)` for at least every box that `reaches(box)`, which must also hold for any box around it.
    template <typename Reaches, typename Visit>
    void forEach(const Reaches &reaches, const Visit &visit) const
    {
        for (size_t at = 0; at < m_nodes.size();) {
            const Node &node = m_nodes[at];
            if (!reaches(node.box)) {
                at = node.next;
                continue;
            }
            if (node.next == ++at) {
                for (std::uint32_t i = node.begin; i < node.end; ++i)
                    visit(m_order[i]);
            }
        }
    }

private:
    struct Node
    {
        AlignedBox box;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t next = 0; ///< The first node that is not below this one.
    };

    void addNode(const std::vector<AlignedBox> &boxes, std::uint32_t begin, std::uint32_t end);

    std::vector<Node> m_nodes; ///< Depth first.
    std::vector<std::uint32_t> m_order;
};

} // namespace jibarm
