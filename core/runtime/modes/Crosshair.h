#pragma once

#include "runtime/collision/Probe.h"
#include "runtime/view/View.h"

namespace jibarm {

class Archive;

/// Keeps the middle of the picture on its point in the level while the eye moves to another place beside the subject.
class Crosshair
{
public:
    struct Frame
    {
        const View &view;
        Probe &probe;
        Horizon horizon;
        Vec3 mount{}; ///< As in Shot.
        Vec3 reach{};
        double weight = 0;
        bool isChanging = false; ///< Modes or states are blending, as against a curve following the player's aim.
    };

    /// How far to turn the aim.
    Rotation update(const Frame &frame);
    void keep(Archive &archive);

private:
    std::optional<Vec3> m_mount;
    Vec3 m_reach{};
    bool m_hasLooked = false;
    double m_range = 0; ///< From the subject, as the change began; 0 for the sky.
};

} // namespace jibarm
