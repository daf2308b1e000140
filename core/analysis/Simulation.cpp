#include "analysis/Simulation.h"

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
    for (size_t frame = 0; playtest.time() < duration; ++frame) {
        // Multiplying whole cycles keeps rounding from adding up over a long take.
        const size_t cycles = frame / steps.size();
        const double time = double(cycles) * ends.back() + ends[frame % steps.size()];
        playtest.advanceTo(hasElapsed(time, duration) ? duration : time);
        onFrame();
    }
}

std::vector<double> readFrameTimes(const std::string &text, const std::string &file, Diagnostics &diagnostics)
{
    std::vector<double> steps;
    PlaceCounter counter(text);
    const auto report = [&](size_t offset, const std::string &message) {
        const TextPlace place = counter.at(offset);
        diagnostics.push_back({file, place.line, place.column, Severity::Error, "bad-frame-time", message});
    };
    const size_t problemsBefore = diagnostics.size();
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of("\r\n", start), text.size());
        std::string line(trimmed(std::string_view(text).substr(start, end - start)));
        std::erase(line, '"');
        line.erase(line.find_last_not_of(",; \t") + 1);
        if (line.empty() || line.starts_with('#'))
            continue;
        // With one number to a line, a comma can only be a decimal mark.
        std::replace(line.begin(), line.end(), ',', '.');
        const std::optional<double> step = parseNumber(line);
        if (step && *step >= 0 && isSane(*step))
            steps.push_back(*step);
        else
            report(start,
                   inQuotes(line.substr(0, 60)) + " is not a step; write one time in seconds a line, such as 0.0167");
    }
    if (diagnostics.size() == problemsBefore &&
        std::accumulate(steps.begin(), steps.end(), 0.0) < shortestStep * double(std::max<size_t>(1, steps.size())))
        diagnostics.push_back(
            {.file = file,
             .code = "bad-frame-time",
             .message = "the steps must average at least " + numberText(shortestStep) + " s, or the take never ends"});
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
          view.rotation.roll, view.fov, view.nearDistance, subject.x, subject.y, subject.z})
        appendCell(row, number);
    const int top = camera.rig().stack().top();
    return top < 0 ? row : row + csvCell(camera.assets().modes[top].id);
}

} // namespace jibarm
