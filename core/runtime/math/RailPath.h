#pragma once

#include "runtime/math/Vector.h"

#include <span>
#include <vector>

namespace jibarm {

/// A line through points, measured by the distance along it.
class RailPath
{
public:
    struct Sample
    {
        Vec3 position{};
        Vec3 direction{1, 0, 0};
        double distance = 0;
    };

    RailPath() = default;
    /// A smooth path is a centripetal Catmull-Rom spline, which makes no loops between unevenly spaced points.
    RailPath(std::span<const Vec3> points, bool smooth, bool closed);

    std::span<const Sample> samples() const { return m_samples; }
    double length() const { return m_samples.empty() ? 0 : m_samples.back().distance; }
    /// The same place, from 0 to the length: an open path stops at its ends, and a closed one goes around.
    double confine(double distance) const;
    /// The shorter way from one distance to another.
    double between(double from, double to) const;
    Sample at(double distance) const;
    /// The distance of the place that is nearest to a point. It moves smoothly until another stretch is nearer.
    double nearest(const Vec3 &point) const;

private:
    size_t nearestSample(const Vec3 &point) const;

    std::vector<Sample> m_samples;
    bool m_closed = false;
};

} // namespace jibarm
