#pragma once

#include "playtest/Replay.h"

namespace jibarm::test {

/// A project whose default mode is "a", with this layout in its level.
inline std::string projectWith(const std::string &layout, const std::string &more = {})
{
    return project(R"("defaultMode": "a", "level": {"file": "none.obj", )" + layout + "}" + (more.empty() ? "" : ", ") +
                   more);
}

/// A take's fields for a subject that passes through these (time, center) points.
inline std::string path(const std::vector<std::pair<double, Vec3>> &points, const std::string &more = {})
{
    Json keys = Json::array();
    for (const auto &[t, at] : points)
        keys.push_back({{"t", t}, {"position", {at.x, at.y, at.z}}});
    return R"("duration": )" + numberText(points.back().first) + R"(, "keys": )" + keys.dump() +
           (more.empty() ? "" : ", ") + more;
}

/// Where a point shows on a 16:9 screen, from -1 to 1, by the test's own trigonometry.
inline Vec2 onScreenAt(const View &view, const Vec3 &point)
{
    const Vec3 local = axesOf(view.rotation).toLocal(point - view.position);
    const double half = local.x * std::tan(radians(view.fov) / 2);
    return local.x > 0 ? Vec2(local.y / half, local.z / (half * 9 / 16)) : Vec2(HUGE_VAL);
}

struct Disagreement
{
    double distance = 0;
    double angle = 0;
};

/// Between 30 and 144 fps, at every time that both have a frame.
inline Disagreement acrossFrameRates(const std::vector<std::string> &assets, const std::string &take)
{
    const Replay slow(assets, take, {.steps = {1.0 / 30}});
    const Replay fast(assets, take, {.steps = {1.0 / 144}});
    Disagreement worst;
    for (size_t i = 0; i * 24 + 1 < fast.size(); ++i) {
        const View &a = slow.at(i * 5).view;
        const View &b = fast.at(i * 24).view;
        const Rotation turn = wrapped(a.rotation - b.rotation);
        worst = {std::max(worst.distance, glm::distance(a.position, b.position)),
                 std::max(worst.angle, std::hypot(turn.pitch, turn.yaw))};
    }
    qInfo("30 and 144 fps differ by %.3f cm and %.3f degrees", worst.distance, worst.angle);
    return worst;
}

} // namespace jibarm::test

#define VERIFY_BELOW(actual, limit) \
    do { \
        const double measured = actual; \
        QVERIFY2(measured < (limit), qPrintable(QStringLiteral(#actual " is %1").arg(measured))); \
    } while (false)
