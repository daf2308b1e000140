#include "runtime/modes/Lens.h"

#include "runtime/framing/Staging.h"

namespace jibarm {

View lensView(const LensSettings &lens, const ValueInputs &inputs, double wider, double fovScale)
{
    const double focalLength = lens.focalLength.evaluate(inputs);
    const double fov =
        focalLength > 0 ? 2 * degrees(std::atan(lens.sensorWidth / 2 / focalLength)) : lens.fov.evaluate(inputs);
    const double aperture = lens.aperture.evaluate(inputs);
    return {.fov = std::clamp((fov + wider) * fovScale, minFov, maxFov),
            .nearDistance = std::max(0.01, lens.nearDistance.evaluate(inputs)),
            .farDistance = lens.farDistance,
            .projection = lens.projection,
            .orthoWidth = std::max(1.0, lens.orthoWidth.evaluate(inputs)),
            .aspect = lens.aspect,
            .lockAspect = lens.lockAspect,
            .keepHorizontal = lens.keep == KeptAngle::Horizontal ? 1.0 : 0.0,
            .postProcess = saturate(lens.postProcess.evaluate(inputs)),
            .sensorWidth = lens.sensorWidth,
            .focus = std::max(0.0, lens.focus.evaluate(inputs)),
            .opening = aperture > 0 ? 1 / std::max(aperture, widestAperture) : 0,
            .shift =
                glm::clamp(Vec2(lens.shiftX.evaluate(inputs), lens.shiftY.evaluate(inputs)), -mostShift, mostShift),
            .orthoNear = lens.orthoNear,
            .orthoFar = lens.orthoFar};
}

std::optional<Vec3> focusPoint(const LensSettings &lens, const ValueInputs &inputs, const SubjectBody &framed,
                               const Roles *roles)
{
    const bool isNamed = lens.focusOn.isSet() || lens.pullTo.isSet();
    if (lens.hold || (!isNamed && (lens.focus.evaluate(inputs) > 0 || lens.aperture.evaluate(inputs) <= 0)))
        return std::nullopt;
    const auto headFor = [&](const Ref &role) {
        const SubjectBody *body = roles ? roles->bodyOf(role) : nullptr;
        return headOf(body ? *body : framed);
    };
    return lerp(headFor(lens.focusOn), headFor(lens.pullTo), saturate(lens.pull.evaluate(inputs)));
}

} // namespace jibarm
