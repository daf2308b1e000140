#include "world/collision/TriangleTree.h"

#include "world/collision/BulletVector.h"

#include <BulletCollision/BroadphaseCollision/btQuantizedBvh.h>

namespace jibarm {

namespace {

/// Keeps Bullet's box tests, which exclude their borders, from losing a triangle that is only just touched.
constexpr double searchMargin = 0.01;

} // namespace

TriangleTree::TriangleTree(const LevelMesh &mesh) : m_mesh(mesh), m_objects(mesh.triangles.size())
{
    std::vector<int> colliding;
    Vec3 low(std::numeric_limits<double>::max());
    Vec3 high = -low;
    for (std::size_t object = 0; object < mesh.objects.size(); ++object) {
        for (const Surface &surface : mesh.objects[object].surfaces) {
            for (std::size_t i = surface.firstTriangle; i < surface.firstTriangle + surface.triangleCount; ++i) {
                m_objects[i] = object;
                if (markOf(i) == ObjectMark::VisualOnly)
                    continue;
                colliding.push_back(static_cast<int>(i));
                low = glm::min(low, triangle(i).min());
                high = glm::max(high, triangle(i).max());
            }
        }
    }
    if (colliding.empty())
        return;

    m_hierarchy = std::make_unique<btQuantizedBvh>();
    m_hierarchy->setQuantizationValues(toBullet(low), toBullet(high));
    QuantizedNodeArray &leaves = m_hierarchy->getLeafNodeArray();
    leaves.reserve(static_cast<int>(colliding.size()));
    for (const int index : colliding) {
        btQuantizedBvhNode leaf{};
        m_hierarchy->quantize(leaf.m_quantizedAabbMin, toBullet(triangle(index).min()), 0);
        m_hierarchy->quantize(leaf.m_quantizedAabbMax, toBullet(triangle(index).max()), 1);
        leaf.m_escapeIndexOrTriangleIndex = index;
        leaves.push_back(leaf);
    }
    m_hierarchy->buildInternal();
}

TriangleTree::~TriangleTree() = default;

void TriangleTree::search(const Vec3 &from, const Vec3 &to, const Vec3 &halfSize, const void *context,
                          Callback callback) const
{
    const double length = glm::distance(from, to);
    if (!m_hierarchy || !std::isfinite(length) || !isFinite(halfSize))
        return;

    struct Forwarder : btNodeOverlapCallback
    {
        const void *context = nullptr;
        Callback callback = nullptr;

        // Bullet splits a leaf's number into a part and a 21-bit index. Joining them lifts the limit on triangles.
        void processNode(int part, int index) override
        {
            callback(context, static_cast<std::size_t>(part) << (31 - MAX_NUM_PARTS_IN_BITS) | index);
        }
    } forwarder;
    forwarder.context = context;
    forwarder.callback = callback;

    const Vec3 reach = halfSize + searchMargin;
    // A short path has no reliable direction, and the box around it is nearly as tight.
    if (length <= reach.x)
        m_hierarchy->reportAabbOverlappingNodex(&forwarder, toBullet(glm::min(from, to) - reach),
                                                toBullet(glm::max(from, to) + reach));
    else
        m_hierarchy->reportBoxCastOverlappingNodex(&forwarder, toBullet(from), toBullet(to), toBullet(-reach),
                                                   toBullet(reach));
}

bool TriangleTree::comesFirst(const SphereHit &hit, const SphereHit &other) const
{
    if (hit.beganInside != other.beganInside)
        return hit.beganInside;
    if (!hit.beganInside)
        return hit.fraction < other.fraction;
    const auto distance = [this](const SphereHit &inside) {
        return glm::distance(inside.center, closestPoint(triangle(inside.triangle), inside.center));
    };
    return distance(hit) < distance(other);
}

} // namespace jibarm
