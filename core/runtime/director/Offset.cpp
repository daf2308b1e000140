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
    const auto turned = [&](Vec3 Axes::*axis) {
        return frame.toWorld(space == OffsetSpace::Camera ? turn.*axis : turn.toWorld(frame.toLocal(camera.*axis)));
    };
    view.rotation = rotationOf({turned(&Axes::forward), turned(&Axes::right), turned(&Axes::up)});
}

} // namespace jibarm
