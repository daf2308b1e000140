#include "world/collision/Hierarchy.h"

#include <future>
#include <limits>

namespace jibarm {

namespace {

constexpr float farthest = std::numeric_limits<float>::max();
/// Up to here a mesh gets the best tree. Above, time to open matters more than the last tenth of query speed.
constexpr std::size_t smallMesh = 100'000;

/// X, Y and Z are the first three lanes.
struct FloatBox
{
    Lanes low = Lanes::all(farthest);
    Lanes high = Lanes::all(-farthest);

    void include(const Lanes &otherLow, const Lanes &otherHigh)
    {
        low = lesser(low, otherLow);
        high = greater(high, otherHigh);
    }
    float halfArea() const
    {
        const Lanes size = high - low;
        return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
    }
    int longestAxis() const
    {
        const Lanes size = high - low;
        return size[0] >= size[1] && size[0] >= size[2] ? 0 : size[1] >= size[2] ? 1 : 2;
    }
};

/// A triangle's box. The spare lanes hold its index, and its longest side.
struct BoxedTriangle
{
    Lanes low;
    Lanes high;

    /// Keeps an index from reading as a denormal, on which some processors crawl.
    static constexpr std::uint32_t indexMark = 1U << 30;

    std::uint32_t index() const { return std::bit_cast<std::uint32_t>(low[3]) - indexMark; }
    float size() const { return high[3]; }
    /// Twice its center.
    Lanes key() const { return low + high; }
};

struct Cluster
{
    std::span<BoxedTriangle> triangles;
    FloatBox box;
    FloatBox keys;

    Cluster() = default;
    explicit Cluster(std::span<BoxedTriangle> all) : triangles(all)
    {
        FloatBox around;
        FloatBox aroundKeys;
        for (const BoxedTriangle &triangle : all) {
            around.include(triangle.low, triangle.high);
            aroundKeys.include(triangle.key(), triangle.key());
        }
        box = around;
        keys = aroundKeys;
    }
};

struct Cut
{
    int axis = 0;
    float key = 0;
};

/// The plane that makes the least area times triangles, judged from every `stride`th triangle.
Cut cheapestCut(const Cluster &cluster, std::size_t stride, Cut best)
{
    constexpr int binCount = 8;
    struct Bin
    {
        FloatBox box;
        float count = 0;
    };
    std::array<std::array<Bin, binCount>, 3> bins;
    Lanes scale = greater(cluster.keys.high - cluster.keys.low, Lanes::all(1e-6F));
    for (float &lane : scale.values)
        lane = binCount * 0.999F / lane;
    for (std::size_t i = 0; i < cluster.triangles.size(); i += stride) {
        const BoxedTriangle &triangle = cluster.triangles[i];
        const Lanes place = (triangle.key() - cluster.keys.low) * scale;
        for (int axis = 0; axis < 3; ++axis) {
            Bin &bin = bins[axis][int(place[axis])];
            bin.box.include(triangle.low, triangle.high);
            ++bin.count;
        }
    }

    float leastCost = farthest;
    for (int axis = 0; axis < 3; ++axis) {
        const auto grow = [&](Bin &sum, int bin) {
            sum.box.include(bins[axis][bin].box.low, bins[axis][bin].box.high);
            sum.count += bins[axis][bin].count;
            return sum.count > 0 ? sum.box.halfArea() * sum.count : farthest;
        };
        std::array<float, binCount> costFrom{};
        Bin above;
        for (int bin = binCount - 1; bin > 0; --bin)
            costFrom[bin] = grow(above, bin);
        Bin below;
        for (int bin = 1; bin < binCount; ++bin) {
            if (const float cost = grow(below, bin - 1) + costFrom[bin]; cost < leastCost) {
                leastCost = cost;
                best = {axis, cluster.keys.low[axis] + float(bin) / scale[axis]};
            }
        }
    }
    return best;
}

/// Moves those that pass to the front, and counts them. It has no branch for the processor to guess wrong.
template <typename Test>
std::size_t moveForward(std::span<BoxedTriangle> triangles, const Test &passes)
{
    std::size_t count = 0;
    for (BoxedTriangle &triangle : triangles) {
        const bool passed = passes(triangle);
        std::swap(triangle, triangles[count]);
        count += passed;
    }
    return count;
}

class HierarchyBuilder
{
public:
    explicit HierarchyBuilder(std::span<BoxedTriangle> triangles)
        : m_first(triangles.data()), m_isSmall(triangles.size() <= smallMesh), m_leafSize(m_isSmall ? 2 : 4)
    {}

    /// Appends the cluster's node, and then everything below it.
    void addNode(const Cluster &whole, std::size_t depth, std::vector<Hierarchy::Node> &nodes) const
    {
        const std::array<Cluster, 4> parts = quarters(whole, depth);
        std::vector<std::future<std::vector<Hierarchy::Node>>> aside(depth < 2 ? parts.size() : 0);
        for (std::size_t i = 1; i < aside.size(); ++i) {
            if (parts[i].triangles.size() > smallMesh)
                aside[i] = std::async([this, &part = parts[i], depth] { return nodesOf(part, depth + 1); });
        }
        const std::size_t own = nodes.size();
        nodes.emplace_back();
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const std::span<BoxedTriangle> triangles = parts[i].triangles;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                nodes[own].sides[2 * axis][i] = parts[i].box.low[axis];
                nodes[own].sides[2 * axis + 1][i] = parts[i].box.high[axis];
            }
            if (triangles.size() <= m_leafSize) {
                nodes[own].children[i] = triangles.empty()
                                             ? Hierarchy::Link::to(0, 1)
                                             : Hierarchy::Link::to(triangles.data() - m_first, triangles.size());
                continue;
            }
            nodes[own].children[i] = Hierarchy::Link::to(nodes.size() - own, 0);
            if (!aside.empty() && aside[i].valid()) {
                const std::vector<Hierarchy::Node> below = aside[i].get();
                nodes.insert(nodes.end(), below.begin(), below.end());
            } else {
                addNode(parts[i], depth + 1, nodes);
            }
        }
    }

    std::vector<Hierarchy::Node> nodesOf(const Cluster &cluster, std::size_t depth) const
    {
        std::vector<Hierarchy::Node> nodes;
        nodes.reserve(cluster.triangles.size() / m_leafSize);
        addNode(cluster, depth, nodes);
        return nodes;
    }

private:
    /// From here on, clusters are halved by count, which reaches single triangles within the greatest depth.
    static constexpr std::size_t lastFreeDepth = Hierarchy::maxDepth - 16;

    float urgeToSplit(const Cluster &cluster, std::size_t depth) const
    {
        const std::size_t count = cluster.triangles.size();
        // A lane that would stay empty may as well take half of a leaf.
        if (count <= m_leafSize)
            return float(count) - 100;
        return depth > lastFreeDepth ? float(count) : cluster.box.halfArea();
    }

    /// Some are empty when there are fewer than four triangles.
    std::array<Cluster, 4> quarters(const Cluster &whole, std::size_t depth) const
    {
        std::array<Cluster, 4> parts{whole};
        std::array<float, 4> urges{};
        for (std::size_t count = 1; count < parts.size(); ++count) {
            const std::size_t chosen = std::max_element(urges.begin(), urges.begin() + count) - urges.begin();
            const std::span<BoxedTriangle> triangles = parts[chosen].triangles;
            if (triangles.size() < 2)
                break;
            const std::size_t middle = split(parts[chosen], depth);
            parts[chosen] = Cluster(triangles.first(middle));
            parts[count] = Cluster(triangles.subspan(middle));
            for (const std::size_t changed : {chosen, count})
                urges[changed] = urgeToSplit(parts[changed], depth);
        }
        return parts;
    }

    /// Orders the triangles, and returns where the second part begins.
    std::size_t split(const Cluster &cluster, std::size_t depth) const
    {
        const std::size_t count = cluster.triangles.size();
        if (depth > lastFreeDepth || count <= m_leafSize)
            return count / 2;
        const auto isProper = [&](std::size_t middle) { return middle > 0 && middle < count; };

        // A ground or a sky would stretch every box above it, and no plane can part it from the detail.
        const int longest = cluster.box.longestAxis();
        const float huge = (cluster.box.high[longest] - cluster.box.low[longest]) * 0.7F;
        if (count > 64 && cluster.box.high[3] > huge) {
            const std::size_t middle =
                moveForward(cluster.triangles, [=](const BoxedTriangle &each) { return each.size() <= huge; });
            if (isProper(middle))
                return middle;
        }

        const int axis = cluster.keys.longestAxis();
        Cut cut{axis, (cluster.keys.low[axis] + cluster.keys.high[axis]) / 2};
        if (m_isSmall || count > 64)
            cut = cheapestCut(cluster, m_isSmall ? 1 : count / (count > 4096 ? 512 : 32) | 1, cut);
        const std::size_t middle = moveForward(cluster.triangles, [=](const BoxedTriangle &each) {
            return each.low[cut.axis] + each.high[cut.axis] < cut.key;
        });
        return isProper(middle) ? middle : count / 2;
    }

    const BoxedTriangle *m_first;
    bool m_isSmall;
    std::size_t m_leafSize;
};

std::vector<BoxedTriangle> collidingTriangles(const LevelMesh &mesh)
{
    std::vector<BoxedTriangle> boxed;
    boxed.reserve(mesh.triangles.size());
    const auto corner = [&](std::uint32_t vertex) {
        const Vec3 &point = mesh.vertices[vertex];
        return Lanes{{float(point.x), float(point.y), float(point.z), 0}};
    };
    for (const LevelObject &object : mesh.objects) {
        if (object.mark == ObjectMark::VisualOnly)
            continue;
        for (const Surface &surface : object.surfaces) {
            for (std::size_t i = surface.firstTriangle; i < surface.firstTriangle + surface.triangleCount; ++i) {
                const Lanes a = corner(mesh.triangles[i][0]);
                const Lanes b = corner(mesh.triangles[i][1]);
                const Lanes c = corner(mesh.triangles[i][2]);
                BoxedTriangle &box =
                    boxed.emplace_back(BoxedTriangle{lesser(a, lesser(b, c)), greater(a, greater(b, c))});
                const Lanes size = box.high - box.low;
                box.low[3] = std::bit_cast<float>(std::uint32_t(i) + BoxedTriangle::indexMark);
                box.high[3] = std::max(size[0], std::max(size[1], size[2]));
            }
        }
    }
    return boxed;
}

} // namespace

Hierarchy buildHierarchy(const LevelMesh &mesh)
{
    std::vector<BoxedTriangle> boxed = collidingTriangles(mesh);
    if (boxed.empty())
        return {};
    Hierarchy hierarchy{HierarchyBuilder(boxed).nodesOf(Cluster(boxed), 0)};
    hierarchy.triangles.reserve(boxed.size());
    for (const BoxedTriangle &triangle : boxed)
        hierarchy.triangles.push_back(triangle.index());
    return hierarchy;
}

bool Hierarchy::suits(const LevelMesh &mesh) const
{
    std::vector<std::uint8_t> depths(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const Link link : nodes[i].children) {
            if (link.count() > 0) {
                if (link.place() + link.count() > triangles.size())
                    return false;
            } else if (link.place() == 0 || i + link.place() >= nodes.size() || depths[i] + 1U >= maxDepth) {
                return false;
            } else {
                depths[i + link.place()] = std::max<int>(depths[i + link.place()], depths[i] + 1);
            }
        }
    }
    return std::all_of(triangles.begin(), triangles.end(),
                       [&](std::uint32_t index) { return index < mesh.triangles.size(); });
}

} // namespace jibarm
