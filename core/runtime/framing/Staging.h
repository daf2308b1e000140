#pragma once

#include "runtime/host/Subject.h"
#include "runtime/math/Horizon.h"
#include "runtime/settings/Mode.h"

namespace jibarm {

/// Who a shot is about.
struct Actors
{
    SubjectBody role;
    std::optional<SubjectBody> other;
    double side = 1; ///< 1 keeps the camera to the role's right, and -1 to its left.

    Horizon horizon() const { return Horizon().carriedTo(role.up); }
    /// Forward is level, from the role toward the other.
    Axes line() const;
    /// The way from the line to the camera's side.
    Vec3 aside() const { return line().right * side; }
};

/// Bodies of any size have a person's proportions.
inline double headRadius(const SubjectBody &body)
{
    return 0.13 * body.halfHeight;
}

inline Vec3 headOf(const SubjectBody &body)
{
    return body.position + body.up * (body.halfHeight - headRadius(body));
}

/// Just in front of the head, as seen from `eye`.
inline Vec3 faceOf(const SubjectBody &body, const Vec3 &eye)
{
    return headOf(body) + limited(eye - headOf(body), std::max(body.radius / 2, headRadius(body)));
}

/// Whether a head or a trunk, which are much slimmer than the capsule, stands between two points.
bool standsBetween(const SubjectBody &body, const Vec3 &from, const Vec3 &to);

/// A view of the actors. Its rotation is measured from their horizon.
struct Staged
{
    View view;
    Vec3 point{};  ///< What is framed.
    Vec2 screen{}; ///< Where that shows.
};

/// It depends on nothing but its arguments, so a shot can be tried before it is taken.
Staged stageShot(const StageSettings &settings, const Actors &actors, const View &lens, const ValueInputs &inputs,
                 double screenAspect);

/// Moves a view that a wall has brought closer, and widens and turns it so that it shows much the same.
void restage(View &view, const Vec3 &eye, const Staged &staged, const Actors &actors, double screenAspect);

} // namespace jibarm
