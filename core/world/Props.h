#pragma once

#include "runtime/host/Subject.h"
#include "runtime/settings/LevelLayout.h"
#include "world/collision/Triangle.h"

namespace jibarm {

/// Something in the preview that is not part of the level's mesh, and may move.
struct Prop : Pose
{
    enum class Kind { Dummy, Platform };

    Kind kind = Kind::Dummy;
    std::string name;
    ObjectId id = 0;
    /// Of its box; a dummy's upright capsule fills it.
    Vec3 halfSize{};

    std::array<Triangle, 12> boxTriangles() const;
};

/// An id that no object of a mesh has, and that stays while other props come and go.
ObjectId propId(Prop::Kind kind, const std::string &name);
Pose patrolPose(const Patrol &patrol, double time);

/// A level's objects together with its props, of which dummies are characters.
class PropCollision final : public Collision
{
public:
    const Collision *level = nullptr; ///< May be null.
    std::vector<Prop> props;

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                             const CollisionFilter &filter) const override;
    /// Leaves dummies out, as the guard does characters.
    std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const override;
    std::string_view objectName(ObjectId object) const override;
};

} // namespace jibarm
