#include "runtime/director/Offset.h"

namespace jibarm {

void applyOffset(View &view, const ViewOffset &offset, double scale, OffsetSpace space, const Vec3 &given)
{
    view.fov += offset.fov * scale;
    const bool turns = offset.rotation * scale != Vec3(0);
    if (!turns && offset.position * scale == Vec3(0))
        return;
    const Axes camera = axesOf(view.rotation);
    const Axes frame = space == OffsetSpace::Camera  ? camera
                       : space == OffsetSpace::Given ? axesOf(toRotation(given))
                                                     : Axes{};
    view.position += frame.toWorld(offset.position * scale);
    if (!turns)
        return;
    const Axes turn = axesOf(toRotation(offset.rotation * scale));
    const auto turned = [&](const Vec3 &axis) { return frame.toWorld(turn.toWorld(frame.toLocal(axis))); };
    view.rotation = rotationOf({turned(camera.forward), turned(camera.right), turned(camera.up)});
}

ViewOffset offsetBetween(const View &from, const View &to)
{
    const Axes frame = axesOf(from.rotation);
    ViewOffset offset{.position = frame.toLocal(to.position - from.position), .fov = to.fov - from.fov};
    if (from.rotation != to.rotation) {
        const Rotation turn = rotationOf(frame.inner(axesOf(to.rotation)));
        offset.rotation = {turn.pitch, turn.yaw, turn.roll};
    }
    return offset;
}

} // namespace jibarm
