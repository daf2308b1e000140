#pragma once

#include "bindings/c/EngineSpace.h"
#include "runtime/camera/Camera.h"

namespace jibarm::capi {

/// The game's modifier callbacks, called in its own space. What they leave alone, or make nonsense of, stays as it was.
class HostModifiers final : public OwnModifiers
{
public:
    struct Callbacks
    {
        jibarm_modify_view_callback view = nullptr;
        jibarm_modify_look_callback look = nullptr;
        void *user = nullptr;
    };

    /// Both must outlive it.
    HostModifiers(const EngineSpace &space, const Camera &camera) : m_space(space), m_camera(camera) {}

    bool modifyView(const Name &modifier, View &view, double strength, double dt) override;
    Rotation modifyLook(const Name &modifier, const Rotation &turn, double strength) override;

    Callbacks callbacks;

private:
    const EngineSpace &m_space;
    const Camera &m_camera;
};

} // namespace jibarm::capi
