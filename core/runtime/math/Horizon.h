#pragma once

#include "runtime/math/Rotation.h"

namespace jibarm {

/// The axes from which a camera's pitch, yaw and roll are measured: the world's, until the up direction changes.
struct Horizon
{
    Axes axes;

    bool operator==(const Horizon &) const = default;
    bool isWorlds() const { return axes == Axes(); }
    const Vec3 &up() const { return axes.up; }

    Rotation toWorld(const Rotation &local) const { return isWorlds() ? local : rotationOf(axesOf(local)); }
    Rotation toLocal(const Rotation &world) const
    {
        return isWorlds() ? world : rotationOf(axes.inner(jibarm::axesOf(world)));
    }
    /// These three take and give directions in the world.
    Axes axesOf(const Rotation &local) const { return axes.outer(jibarm::axesOf(local)); }
    Rotation headingOf(const Vec3 &direction) const { return jibarm::headingOf(axes.toLocal(direction)); }
    double levelLength(const Vec3 &vector) const { return jibarm::levelLength(axes.toLocal(vector)); }

    /// Carried by the shortest turn to another unit up. To turn upside down it rolls, as seen along `yaw`.
    Horizon carriedTo(const Vec3 &newUp, double yaw = 0) const;
    /// From 0 to 1, once the two ups are so far apart that angles cannot be blended one by one.
    double tiltFrom(const Horizon &other) const;
};

} // namespace jibarm
