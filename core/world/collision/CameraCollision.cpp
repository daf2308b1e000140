#include "world/collision/CameraCollision.h"

namespace jibarm {

std::optional<Hit> CameraCollision::sweep(const Vec3 &from, const Vec3 &to, double radius,
                                          const CollisionFilter &filter) const
{
    const auto first = m_tree.sweep(from, to, radius, [&](std::size_t triangle) { return counts(triangle, filter); });
    if (!first)
        return std::nullopt;
    return Hit{contactOf(first->triangle), first->fraction, first->center, first->normal, first->beganInside};
}

std::optional<Contact> CameraCollision::overlap(const Pyramid &pyramid, const CollisionFilter &filter) const
{
    Vec3 low = pyramid.apex;
    Vec3 high = pyramid.apex;
    for (const Vec3 &corner : pyramid.base) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
    }
    const Vec3 middle = (low + high) / 2.0;

    std::optional<Contact> found;
    m_tree.forEachNear(middle, middle, high - middle, [&](std::size_t triangle) {
        const bool settled = found && found->kind == ObjectKind::World;
        if (!settled && counts(triangle, filter) && reachesInto(m_tree.triangle(triangle), pyramid))
            found = contactOf(triangle);
    });
    return found;
}

std::string_view CameraCollision::objectName(ObjectId object) const
{
    const std::vector<LevelObject> &objects = m_tree.mesh().objects;
    return object < objects.size() ? std::string_view(objects[object].name) : std::string_view();
}

Contact CameraCollision::contactOf(std::size_t triangle) const
{
    const bool blocker = m_tree.markOf(triangle) == ObjectMark::CameraOnly;
    return {m_tree.objectOf(triangle), blocker ? ObjectKind::Blocker : ObjectKind::World};
}

bool CameraCollision::counts(std::size_t triangle, const CollisionFilter &filter) const
{
    return stopsCamera(m_tree.markOf(triangle)) && filter.accepts(contactOf(triangle));
}

} // namespace jibarm
