#include "bindings/c/SwapEase.h"

#include "runtime/math/Time.h"

namespace jibarm::capi {

namespace {

/// What the camera would show now, with whatever has been asked of it since its last update.
View presentView(Camera camera)
{
    camera.update(0);
    return camera.view();
}

ViewOffset offsetBetween(const View &from, const View &to)
{
    const Axes frame = axesOf(from.rotation);
    const Axes goal = axesOf(to.rotation);
    ViewOffset offset{.position = frame.toLocal(to.position - from.position), .fov = to.fov - from.fov};
    if (from.rotation != to.rotation) {
        const Rotation turn =
            rotationOf({frame.toLocal(goal.forward), frame.toLocal(goal.right), frame.toLocal(goal.up)});
        offset.rotation = {turn.pitch, turn.yaw, turn.roll};
    }
    return offset;
}

} // namespace

void SwapEase::swap(Camera &camera, std::shared_ptr<const CameraSet> assets, double time)
{
    const bool eases = time > 0 && camera.rig().stack().top() >= 0;
    const View before = eases ? presentView(camera) : View();
    camera.setAssets(std::move(assets));
    camera.director().setOffset({});
    m_offset = eases ? offsetBetween(presentView(camera), before) : ViewOffset();
    m_time = time;
    m_elapsed = 0;
    advance(camera, 0);
}

void SwapEase::advance(Camera &camera, double dt)
{
    m_elapsed += dt;
    const double left = 1 - ease(EaseShape::Smooth, 1, rampFraction(m_elapsed, m_time));
    camera.director().setOffset({m_offset.position * left, m_offset.rotation * left, m_offset.fov * left});
}

} // namespace jibarm::capi
