#pragma once

#include "runtime/camera/Camera.h"

namespace jibarm::capi {

/// Hides the step that new settings would make in the view, with an offset that dies away ahead of the guard.
class SwapEase
{
public:
    /// Gives the camera its new assets.
    void swap(Camera &camera, std::shared_ptr<const CameraSet> assets, double time);
    void stop() { m_time = 0; }
    /// Call this before each of the camera's updates.
    void advance(Camera &camera, double dt);

private:
    ViewOffset m_offset;
    double m_time = 0;
    double m_elapsed = 0;
};

} // namespace jibarm::capi
