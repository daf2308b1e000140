#pragma once

#include "runtime/math/Vector.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace jibarm {

/// The host's own handle for something that the camera can touch.
using ObjectId = std::uint64_t;

enum class ObjectKind {
    World,
    Character,
    Blocker, ///< Stops only the camera, and only when it is not in front of the subject.
    Ignored, ///< The camera passes through. A host may as well leave these out of its answers.
};

struct Contact
{
    ObjectId object = 0;
    ObjectKind kind = ObjectKind::World;
};

struct Hit : Contact
{
    double fraction = 0;      ///< How much of the path the sphere traveled.
    Vec3 center{};            ///< Where the sphere stopped.
    Vec3 normal{};            ///< Unit length, from the surface toward the sphere.
    bool beganInside = false; ///< The sphere touched at its start, so `fraction` is 0 and `center` is the start.
    bool knowsNormal = true;  ///< False when the host gave none, and `normal` only points back along the path.
};

/// What a query looks past. The subject's own body is always left out.
struct CollisionFilter
{
    bool world = true; ///< Covers blockers too.
    bool characters = true;
    std::span<const ObjectId> skipped;

    bool accepts(const Contact &contact) const
    {
        return (contact.kind == ObjectKind::Character ? characters : world) &&
               std::find(skipped.begin(), skipped.end(), contact.object) == skipped.end();
    }
};

/// The solid from an eye to its near rectangle.
struct Pyramid
{
    Vec3 apex{};
    std::array<Vec3, 4> base{}; ///< In order around the rectangle.
};

/// The host's geometry. Surfaces count from both sides.
class Collision
{
public:
    virtual ~Collision() = default;

    /// The first contact of a sphere moving from `from` to `to`. A radius of 0 is a ray, and the path may be empty.
    virtual std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                                     const CollisionFilter &filter) const = 0;
    /// Any object whose surface reaches into the pyramid.
    virtual std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const = 0;
    /// For explaining frames, and for the patterns of objects that the camera ignores.
    virtual std::string_view objectName(ObjectId) const { return {}; }
};

} // namespace jibarm
