#pragma once

#include "runtime/view/View.h"

#include <QMatrix4x4>

namespace jibarm {

/// What a view sees of the world in a picture of a given shape.
struct Frustum
{
    Frustum(const View &view, double aspect);

    /// From (right, up, forward) to clip space, with depths from 1 at the near plane to 0 at the far one. In that order
    /// a float is as precise with a near distance of 1 as with any other.
    QMatrix4x4 lens() const;
    /// False only if none of the box can be seen.
    bool maySee(const Vec3 &low, const Vec3 &high) const;

    Vec3 eye;
    Axes axes;
    bool perspective;
    double nearDistance;
    double farDistance;
    Vec2 halfExtent; ///< Of the picture: at a depth of 1 in perspective, and in centimeters otherwise.
    Vec2 offset;     ///< From the axis to the middle of the picture, in halves of it.
};

} // namespace jibarm
