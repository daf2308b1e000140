#include "playtest/Simulation.h"

#include "project/Csv.h"

#include <charconv>
#include <numeric>

namespace jibarm {

namespace {

void appendCell(std::string &row, double number)
{
    constexpr int decimals = 6;
    std::array<char, 400> digits{};
    const double shown = std::abs(number) < 0.5e-6 ? 0 : number;
    row.append(
        digits.data(),
        std::to_chars(digits.data(), digits.data() + digits.size(), shown, std::chars_format::fixed, decimals).ptr);
    row += ',';
}

} // namespace

void simulate(Playtest &playtest, const std::vector<double> &steps, const std::function<void()> &onFrame)
{
    std::vector<double> ends(steps.size());
    std::partial_sum(steps.begin(), steps.end(), ends.begin());
    const double duration = playtest.take().duration;
    onFrame();
    for (size_t frame = 0; !playtest.hasEnded(); ++frame) {
        // Multiplying whole cycles keeps rounding from adding up over a long take.
        const size_t cycles = frame / steps.size();
        const double time = double(cycles) * ends.back() + ends[frame % steps.size()];
        playtest.advanceTo(hasElapsed(time, duration) ? duration : time);
        onFrame();
    }
}

std::vector<double> ownSteps(const Take &take)
{
    std::vector<double> steps;
    steps.reserve(take.frames.size() + 1);
    for (const TakeFrame &frame : take.frames)
        steps.push_back(frame.step);
    // Someone may have made it longer than its frames.
    if (std::accumulate(steps.begin(), steps.end(), 0.0) < shortestStep)
        steps.push_back(1.0 / 60);
    return steps;
}

std::string traceRow(const Playtest &playtest)
{
    const Camera &camera = playtest.camera();
    const View &view = camera.view();
    const Vec3 subject = playtest.subject().position;
    std::string row;
    for (const double number :
         {playtest.time(), view.position.x, view.position.y, view.position.z, view.rotation.pitch, view.rotation.yaw,
          view.rotation.roll, view.fov, view.nearPlane(), subject.x, subject.y, subject.z})
        appendCell(row, number);
    const int top = camera.rig().stack().top();
    return top < 0 ? row : row + csvCell(camera.assets().modes[top].id);
}

} // namespace jibarm
