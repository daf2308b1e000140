#include "playtest/Replay.h"

#include "playtest/Simulation.h"

#include <glm/gtc/matrix_transform.hpp>

namespace jibarm::test {

Replay::Replay(const std::vector<std::string> &assets, const std::string &takeFields, const ReplayOptions &options)
{
    const auto cameras = camerasOf(assets);
    Playtest playtest(cameras, {options.level}, takeOf(*cameras, takeFields), options.aspect);
    simulate(playtest, options.steps, [&] {
        push_back({playtest.time(), playtest.camera().view(), playtest.subject().position, explainFrame(playtest)});
    });
}

const PlayedFrame &Replay::when(double t) const
{
    const auto found =
        std::find_if(begin(), end(), [&](const PlayedFrame &frame) { return std::abs(frame.t - t) < 1e-6; });
    if (found == end())
        qFatal("there is no frame at %g s", t);
    return *found;
}

double Replay::largestMove() const
{
    double largest = 0;
    for (size_t i = 1; i < size(); ++i)
        largest = std::max(largest, glm::distance(at(i).view.position, at(i - 1).view.position));
    return largest;
}

double Replay::largestTurn() const
{
    double largest = 0;
    for (size_t i = 1; i < size(); ++i)
        largest = std::max(largest, std::abs(wrapAngle(at(i).view.rotation.yaw - at(i - 1).view.rotation.yaw)));
    return largest;
}

double Replay::totalTurn() const
{
    double total = 0;
    for (size_t i = 1; i < size(); ++i)
        total += wrapAngle(at(i).view.rotation.yaw - at(i - 1).view.rotation.yaw);
    return total;
}

bool isClear(const BruteForce &judge, const View &view, double aspect, const std::optional<Vec3> &anchor)
{
    glm::dmat4 turn = glm::rotate(glm::dmat4(1), glm::radians(view.rotation.yaw), Vec3(0, 0, 1));
    turn = glm::rotate(turn, glm::radians(-view.rotation.pitch), Vec3(0, 1, 0));
    turn = glm::rotate(turn, glm::radians(-view.rotation.roll), Vec3(1, 0, 0));
    const double height = view.nearDistance * std::tan(glm::radians(view.fov) / 2) * 9 / 16;
    const auto corner = [&](double right, double up) {
        return view.position + Vec3(turn * glm::dvec4(view.nearDistance, right * height * aspect, up * height, 0));
    };
    return !judge.reachesInto({view.position, {corner(-1, 1), corner(1, 1), corner(1, -1), corner(-1, -1)}}) &&
           !(anchor && judge.crosses(*anchor, view.position));
}

int clippedFrames(const Replay &replay, const Level &level, double aspect)
{
    const BruteForce judge(level.mesh());
    return int(std::count_if(replay.begin(), replay.end(), [&](const PlayedFrame &frame) {
        return !isClear(judge, frame.view, aspect, frame.subject);
    }));
}

} // namespace jibarm::test
