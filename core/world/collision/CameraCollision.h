#pragma once

#include "world/collision/TriangleTree.h"

namespace jibarm {

/// The objects that stop the camera.
class CameraCollision final : public Collision
{
public:
    explicit CameraCollision(const TriangleTree &tree) : m_tree(tree) {}

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                             const CollisionFilter &filter) const override;
    /// Prefers a world object to a blocker.
    std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const override;
    std::string_view objectName(ObjectId object) const override;

private:
    Contact contactOf(std::size_t triangle) const;
    bool counts(std::size_t triangle, const CollisionFilter &filter) const;

    const TriangleTree &m_tree;
};

} // namespace jibarm
