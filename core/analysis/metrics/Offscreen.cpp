#include "analysis/metrics/Offscreen.h"

#include "runtime/framing/ScreenSpace.h"

namespace jibarm {

namespace {

bool mayLookElsewhere(const Camera &camera)
{
    const Director &director = camera.director();
    const TargetBlender &targets = director.blender();
    const std::span<const ModeStack::Layer> layers = camera.rig().stack().layers();
    if (layers.empty() || camera.hidesSubject() || director.isPlaced() || targets.current() != playerTarget ||
        targets.incoming() >= 0 || director.screen().fadeOpacity() >= 1)
        return true;
    const ValueInputs inputs = camera.rig().inputs(camera.controlRotation());
    return std::ranges::any_of(layers, [&](const ModeStack::Layer &layer) {
        const Mode &mode = camera.assets().modes[layer.mode];
        const bool framesOthers =
            mode.aim.at == FramedThing::Group || (mode.aim.at == FramedThing::Both && camera.group().presence() > 0);
        return layer.shot.placed || mode.arm.firstPerson.evaluate(inputs) >= 0.5 ||
               (mode.aim.framing != FramingMethod::None && framesOthers);
    });
}

/// The capsule counts as half as wide again, so that zooming in past a shoulder is no fault. An eye right beside it is
/// first person, however the mode put it there.
bool showsBody(const ScreenSpace &screen, const Vec3 &eye, const Axes &axes, const SubjectBody &body)
{
    constexpr int halfSteps = 4;
    const double radius = 1.5 * body.radius;
    const Vec2 slant = screen.isOrthographic() ? Vec2(1) : glm::sqrt(1.0 + screen.tangents() * screen.tangents());
    for (int step = -halfSteps; step <= halfSteps; ++step) {
        const Vec3 local = axes.toLocal(body.position + body.spine() * (double(step) / halfSteps) - eye);
        const Vec2 edge = screen.halfSizeAt(local.x) + slant * radius;
        if (glm::length(local) < 2 * body.radius ||
            (local.x > 0 && std::abs(local.y) <= edge.x && std::abs(local.z) <= edge.y))
            return true;
    }
    return false;
}

} // namespace

bool isSubjectOffscreen(const Playtest &playtest)
{
    const Camera &camera = playtest.camera();
    if (mayLookElsewhere(camera))
        return false;
    const View &view = camera.view();
    const ScreenSpace screen(view, camera.screenAspect());
    const Subject subject = playtest.subject();
    const auto shows = [&](const Vec3 &eye, const Axes &axes) {
        return showsBody(screen, eye, axes, subject) ||
               (subject.protectedBody && showsBody(screen, eye, axes, *subject.protectedBody));
    };
    const Explanation &moved = camera.explanation();
    const Axes axes = axesOf(view.rotation);
    const Vec3 wanted = view.position - moved[Stage::Collision] - moved[Stage::FirstPerson] - moved[Stage::Guard];
    if (shows(view.position, axes) || shows(wanted, axes))
        return false;

    // The same view, swung about its pivot to where the player looks as level as the mode allows.
    const ModeStack::Layer &top = camera.rig().stack().layers().front();
    const LookSettings &look = camera.assets().modes[top.mode].look;
    if (look.source != LookSource::Control)
        return true;
    const Rotation &control = top.shot.control;
    const Axes pitched = camera.horizon().axesOf(control);
    const Axes level =
        camera.horizon().axesOf({std::clamp(0.0, look.pitchMin, look.pitchMax), control.yaw, control.roll});
    const auto swung = [&](const Vec3 &way) { return level.toWorld(pitched.toLocal(way)); };
    return !shows(top.shot.pivot + swung(wanted - top.shot.pivot),
                  {swung(axes.forward), swung(axes.right), swung(axes.up)});
}

} // namespace jibarm
