#pragma once

#include "runtime/collision/Probe.h"
#include "runtime/settings/LevelLayout.h"
#include "runtime/view/View.h"

namespace jibarm {

class Archive;

/// Keeps the eye and the near rectangle on one side of a water zone's surface.
class WaterLine
{
public:
    struct Frame
    {
        const LevelLayout &level;
        ValueInputs inputs;
        Probe &probe;
        Vec3 steadyEye; ///< With no shakes, which must not change the side.
        std::optional<Vec3> mustSee;
        double screenAspect = referenceAspect;
        double dt = 0;
        bool cuts = false;
    };

    /// How far to move a view that is clear. It is clear there too.
    Vec3 update(const View &view, const Frame &frame);
    bool isUnder() const { return m_isUnder; }
    void keep(Archive &archive);

private:
    std::optional<double> m_height; ///< The steady eye's over the surface, in the last update.
    bool m_isUnder = false;
    double m_lag = 0; ///< What is left of having waited to cross.
};

} // namespace jibarm
