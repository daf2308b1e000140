#include "bindings/c/HostModifiers.h"

namespace jibarm::capi {

bool HostModifiers::modifyView(const Name &modifier, View &view, double strength, double dt)
{
    if (!callbacks.view)
        return false;
    const double fov = m_space.fovOut(pictureOf(view, m_camera.screenAspect()));
    const jibarm_modified_view given{.size = sizeof given,
                                     .position = m_space.pointOut(view.position),
                                     .rotation = m_space.rotationOut(view.rotation, EngineSpace::Front::Camera),
                                     .fov = fov};
    jibarm_modified_view theirs = given;
    const bool endsChain = callbacks.view(callbacks.user, modifier.data(), strength, dt, &theirs) != 0;

    const auto &[x, y, z] = theirs.position;
    if (x != given.position.x || y != given.position.y || z != given.position.z)
        m_space.pointIn(theirs.position, view.position, "the modifier's position");
    const jibarm_quat &turn = theirs.rotation;
    if (turn.x != given.rotation.x || turn.y != given.rotation.y || turn.z != given.rotation.z ||
        turn.w != given.rotation.w)
        m_space.rotationIn(turn, EngineSpace::Front::Camera, view.rotation, "the modifier's rotation");
    // Every kind of FOV has a half-tangent in proportion to ours, whatever the lens keeps or locks.
    if (theirs.fov != fov && theirs.fov > 0 && theirs.fov < 180)
        view.fov = horizontalFov(view.fov, std::tan(radians(theirs.fov) / 2) / std::tan(radians(fov) / 2));
    return endsChain;
}

Rotation HostModifiers::modifyLook(const Name &modifier, const Rotation &turn, double strength)
{
    jibarm_angles theirs{turn.pitch, turn.yaw, turn.roll};
    if (callbacks.look)
        callbacks.look(callbacks.user, modifier.data(), strength, &theirs);
    const Rotation changed{theirs.pitch, theirs.yaw, theirs.roll};
    return isSane(changed) ? changed : turn;
}

} // namespace jibarm::capi
