#pragma once

#include "runtime/math/RailPath.h"

#include <optional>

namespace jibarm {

class Archive;

/// Keeps up with the point of a rail that is nearest to the subject, without ever leaving the rail.
class RailRider
{
public:
    struct Pace
    {
        double offset = 0;
        double lagSpeed = 0;
        double maxSpeed = 0; ///< 0 is no cap.
    };

    RailPath::Sample update(const RailPath &path, const Vec3 &subject, const Pace &pace, double dt);
    void keep(Archive &archive);

private:
    std::optional<double> m_distance;
    double m_goal = 0;
};

} // namespace jibarm
