#include "analysis/audit/BoxTree.h"

#include <numeric>

namespace jibarm {

BoxTree::BoxTree(const std::vector<AlignedBox> &boxes) : m_order(boxes.size())
{
    std::iota(m_order.begin(), m_order.end(), 0);
    if (!boxes.empty())
        addNode(boxes, 0, std::uint32_t(boxes.size()));
}

void BoxTree::addNode(const std::vector<AlignedBox> &boxes, std::uint32_t begin, std::uint32_t end)
{
    constexpr std::uint32_t leafSize = 4;
    const auto middleOf = [&](std::uint32_t index) { return (boxes[index].low + boxes[index].high) / 2.0; };
    AlignedBox around = boxes[m_order[begin]];
    AlignedBox middles{middleOf(m_order[begin]), middleOf(m_order[begin])};
    for (std::uint32_t i = begin; i < end; ++i) {
        around = around.with(boxes[m_order[i]].low).with(boxes[m_order[i]].high);
        middles = middles.with(middleOf(m_order[i]));
    }
    const size_t node = m_nodes.size();
    m_nodes.push_back({around, begin, end});

    if (end - begin > leafSize) {
        const Vec3 size = middles.high - middles.low;
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        const std::uint32_t half = begin + (end - begin) / 2;
        std::nth_element(m_order.begin() + begin, m_order.begin() + half, m_order.begin() + end,
                         [&](std::uint32_t a, std::uint32_t b) { return middleOf(a)[axis] < middleOf(b)[axis]; });
        addNode(boxes, begin, half);
        addNode(boxes, half, end);
    }
    m_nodes[node].next = std::uint32_t(m_nodes.size());
}

} // namespace jibarm
