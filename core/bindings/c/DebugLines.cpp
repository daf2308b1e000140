#include "bindings/c/DebugLines.h"

#include <numeric>

namespace jibarm::capi {

namespace {

constexpr std::array<std::uint32_t, 4> stageColors{0x5AA9FF, 0xC792EA, 0xFFFFFF, 0xFF9F43};
constexpr std::uint32_t freeColor = 0x4CD48A;
constexpr std::uint32_t blockedColor = 0xFF5C5C;
constexpr std::uint32_t gracedColor = 0xFFD54F;
constexpr std::uint32_t nearColor = 0x9AA4B2;

} // namespace

void writeDebugLines(const Camera &camera, const EngineSpace &space, ListWriter<jibarm_line> lines)
{
    const auto draw = [&](const Vec3 &from, const Vec3 &to, jibarm_line_kind kind, std::uint32_t color) {
        if (from != to)
            lines.add({space.pointOut(from), space.pointOut(to), kind, color});
    };
    const Explanation &explanation = camera.explanation();

    Vec3 reached = camera.view().position - std::accumulate(explanation.moved.begin(), explanation.moved.end(), Vec3());
    for (size_t stage = 0; stage < explanation.moved.size(); ++stage) {
        const Vec3 from = std::exchange(reached, reached + explanation.moved[stage]);
        draw(from, reached, JIBARM_LINE_STAGE, stageColors[std::min(stage, stageColors.size() - 1)]);
    }

    for (const FeelerTrace &feeler : explanation.feelers) {
        const Vec3 stop = feeler.hit ? feeler.hit->center : feeler.to;
        draw(feeler.from, stop, JIBARM_LINE_FEELER, freeColor);
        draw(stop, feeler.to, JIBARM_LINE_BLOCKED, feeler.graced ? gracedColor : blockedColor);
    }

    const Pyramid pyramid = nearPyramid(camera.view(), camera.screenAspect());
    for (size_t i = 0; i < pyramid.base.size(); ++i) {
        draw(pyramid.apex, pyramid.base[i], JIBARM_LINE_NEAR_PLANE, nearColor);
        draw(pyramid.base[i], pyramid.base[(i + 1) % pyramid.base.size()], JIBARM_LINE_NEAR_PLANE, nearColor);
    }
}

} // namespace jibarm::capi
