#include "analysis/checks/TakeCheck.h"

#include "analysis/audit/ClipCheck.h"
#include "analysis/checks/Blame.h"
#include "analysis/metrics/MoveWords.h"
#include "analysis/metrics/Offscreen.h"
#include "analysis/metrics/Travel.h"
#include "playtest/Simulation.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

constexpr std::array otherFps{30.0, 144.0};
/// All three rates have a frame at each of these moments.
constexpr double sharedFps = 6;
/// Rounding in a trace, or in the sums of steps, exceeds no budget.
constexpr double slack = 1e-4;

std::string timeText(double t)
{
    return numberText(std::round(t * 100) / 100);
}

/// Keeps a verdict's worst moment, and the start of each separate time over its budget.
class Tally
{
public:
    Tally(const char *budget, const char *code, const char *unit, double allowed)
        : m_verdict{budget, code, unit, allowed}
    {}

    /// In order of time. `describe` is called once, by verdict(), for the worst.
    void add(double t, double value, std::function<std::string()> describe)
    {
        constexpr double apart = 0.5;
        if (value > m_verdict.allowed + slack) {
            if (m_starts.empty() || t > m_lastOver + apart)
                m_starts.push_back(t);
            m_lastOver = t;
        }
        if (value > m_verdict.measured + slack) {
            m_verdict.measured = value;
            m_verdict.t = t;
            m_describe = std::move(describe);
            m_worst = m_starts.size();
        }
    }

    BudgetVerdict verdict() const
    {
        BudgetVerdict verdict = m_verdict;
        verdict.what = m_describe ? m_describe() : "";
        for (size_t i = 0; i < m_starts.size(); ++i) {
            if (i + 1 != m_worst)
                verdict.otherTimes.push_back(m_starts[i]);
        }
        return verdict;
    }

private:
    BudgetVerdict m_verdict;
    std::function<std::string()> m_describe;
    std::vector<double> m_starts;
    size_t m_worst = 0;
    double m_lastOver = 0;
};

struct ClippedFrame
{
    double t = 0;
    Clip clip;
};

struct Run
{
    double fps = 0;
    std::vector<FrameSample> frames;
    std::vector<ClippedFrame> clipped;
    std::vector<bool> offscreen; ///< For each frame, at the checked rate.
    int falls = 0;
};

bool isShared(double t)
{
    return std::abs(std::remainder(t, 1 / sharedFps)) < 1e-6;
}

/// At the checked rate it keeps every frame, and plays on until the last can be judged; otherwise the shared ones.
Run playAt(Playtest playtest, double fps, const ClipCheck &clips)
{
    Run run{fps};
    simulate(playtest, {1 / fps}, [&] {
        sampleFrame(playtest, run.frames);
        if (fps != checkedFps && run.frames.size() > 1 && !isShared(run.frames.end()[-2].t))
            run.frames.erase(run.frames.end() - 2);
        if (fps == checkedFps)
            run.offscreen.push_back(isSubjectOffscreen(playtest));
        // A game may record from before its camera has a subject, and so a view.
        if (const auto clip = playtest.camera().startup().isReady() ? clips.clipOf(playtest) : std::nullopt)
            run.clipped.push_back({playtest.time(), *clip});
    });
    run.falls = fps == checkedFps ? countFalls(playtest, run.frames) : playtest.falls();
    while (fps == checkedFps && playtest.time() < playtest.take().duration + popLookahead) {
        playtest.advanceTo(playtest.time() + 1 / fps);
        sampleFrame(playtest, run.frames);
    }
    return run;
}

/// Degrees of turn or of FOV, whichever is more.
double angleOf(const ViewChange &change)
{
    return std::max(change.size(ViewChannel::Turn), change.size(ViewChannel::Zoom));
}

std::string gapText(const ViewChange &gap)
{
    const std::string text = describeChange(gap);
    return text.empty() ? "under 0.01 cm" : text;
}

class Judge
{
public:
    Judge(const Playtest &start, const ClipCheck &clips)
        : m_names(start), m_budgets(budgetsFor(start.camera().assets().project.budgets, start.take().budgets)),
          m_runs{playAt(start, checkedFps, clips), playAt(start, otherFps[0], clips),
                 playAt(start, otherFps[1], clips)},
          m_frames(FrameSamples(m_runs[0].frames).first(frameIndexAt(m_runs[0].frames, start.take().duration) + 1))
    {
        const PopThresholds usual;
        m_pops = findPops(m_runs[0].frames,
                          {std::min(usual.distance, m_budgets.pop), std::min(usual.angle, m_budgets.popAngle)});
        std::erase_if(m_pops, [&](const Pop &pop) { return pop.frame >= m_frames.size(); });
    }

    TakeVerdict run(const AcceptedTrace *accepted)
    {
        judgeClipping();
        judgeOcclusion();
        judgeOffscreen();
        judgePops();
        judgeRates();
        judgeFrameRates();
        if (accepted)
            judgeTrace(*accepted);
        return {m_verdicts, std::max({m_runs[0].falls, m_runs[1].falls, m_runs[2].falls}), m_budgets.falls,
                shortfallOf(m_names, m_frames)};
    }

private:
    void judgeClipping()
    {
        const Run &worst = *std::max_element(m_runs.begin(), m_runs.end(), [](const Run &a, const Run &b) {
            return a.clipped.size() < b.clipped.size();
        });
        // Any clip is an episode, and the count is what the budget limits.
        Tally tally("clipping", "clips", " frames", 0);
        for (const ClippedFrame &frame : worst.clipped) {
            tally.add(frame.t, 1, [&] {
                const std::string object = describeObject(m_names, frame.clip.object);
                return (frame.clip.cause == Clip::Cause::Sight ? "the camera is behind " : "the view cuts into ") +
                       object + " (" + std::to_string(worst.clipped.size()) + " frames in all at " +
                       numberText(worst.fps) + " fps" +
                       (m_names.camera().assets().project.guard ? ")" : ", with the guard off)");
            });
        }
        BudgetVerdict &verdict = m_verdicts.emplace_back(tally.verdict());
        verdict.allowed = m_budgets.clipping;
        verdict.measured = double(worst.clipped.size());
    }

    /// Tallies the length of each run of frames that pass a test. `describe` is given the frame in its middle.
    template <typename Test, typename Describe>
    void judgeSpells(Tally tally, const Test &test, const Describe &describe)
    {
        for (auto end = m_frames.begin(); end != m_frames.end();) {
            const auto first = std::find_if(end, m_frames.end(), test);
            end = std::find_if_not(first, m_frames.end(), test);
            if (first == end)
                break;
            const double length = (end == m_frames.end() ? end - 1 : end)->t - first->t;
            tally.add(first->t, length, [=, this] {
                const FrameSample &middle = first[(end - first) / 2];
                return describe(middle) + " for " + roundedText(length) + " s" +
                       (middle.modes.empty() ? "" : " in mode " + inQuotes(topModeOf(m_names, middle)));
            });
        }
        m_verdicts.push_back(tally.verdict());
    }

    void judgeOcclusion()
    {
        judgeSpells(
            {"occlusion", "occluded", " s", m_budgets.occlusion},
            [](const FrameSample &frame) { return frame.occluder && !frame.fadedOut; },
            [&](const FrameSample &frame) { return describeObject(m_names, *frame.occluder) + " hides the subject"; });
    }

    void judgeOffscreen()
    {
        // The default must not excuse the whole of a short take.
        const bool isRaised = m_budgets.offscreen > Budgets().offscreen;
        const double allowed = std::min(m_budgets.offscreen, isRaised ? HUGE_VAL : m_frames.back().t / 2);
        judgeSpells(
            {"offscreen", "offscreen", " s", allowed},
            [&](const FrameSample &frame) -> bool { return m_runs[0].offscreen[&frame - m_frames.data()]; },
            [](const FrameSample &) { return std::string("the camera faces away from the subject"); });
    }

    void judgePops()
    {
        Tally distance("pop", "pop", " cm", m_budgets.pop);
        Tally angle("popAngle", "pop", "°", m_budgets.popAngle);
        for (const Pop &pop : m_pops) {
            const auto describe = [&] { return describePop(m_names, m_frames, pop); };
            distance.add(pop.t, pop.distance, describe);
            angle.add(pop.t, std::max(pop.angle, pop.zoom), describe);
        }
        m_verdicts.insert(m_verdicts.end(), {distance.verdict(), angle.verdict()});
    }

    /// A pop has its own budget, and would otherwise be reported again as a rate.
    bool followsPop(double t, ViewChannel channel) const
    {
        const auto next = std::partition_point(m_pops.begin(), m_pops.end(),
                                               [&](const Pop &pop) { return pop.t < t - 2 * rateWindow - popWindow; });
        for (auto pop = next; pop != m_pops.end() && pop->t <= t + popWindow; ++pop) {
            if (pop->size(channel) > 0)
                return true;
        }
        return false;
    }

    void judgeRate(Tally tally, ViewChannel channel, const char *verb, const char *unit)
    {
        for (size_t i = 1; i < m_frames.size(); ++i) {
            const auto measure = [&](TravelOf what) {
                return channel == ViewChannel::Move ? accelerationAt(m_frames, i, what)
                                                    : rateAt(m_frames, i, what)[channel];
            };
            if (followsPop(m_frames[i].t, channel) || m_frames[i].fadedOut)
                continue;
            const Vec3 own = measure(TravelOf::Camera);
            const double value = std::min(glm::length(own), glm::length(measure(TravelOf::All)));
            tally.add(m_frames[i].t, value, [=, this] {
                return std::string("the view ") + verb + " at " + roundedText(value) + unit + ", from " +
                       blameRate(m_names, m_frames, i, channel, own);
            });
        }
        m_verdicts.push_back(tally.verdict());
    }

    void judgeRates()
    {
        judgeRate({"turnRate", "turn-rate", "°/s", m_budgets.turnRate}, ViewChannel::Turn, "turns", "°/s");
        judgeRate({"acceleration", "acceleration", " cm/s²", m_budgets.acceleration}, ViewChannel::Move, "accelerates",
                  " cm/s²");
        judgeRate({"fovRate", "fov-rate", "°/s", m_budgets.fovRate}, ViewChannel::Zoom, "zooms", "°/s");
    }

    void judgeFrameRates()
    {
        Tally distance("fpsDistance", "frame-rate", " cm", m_budgets.fpsDistance);
        Tally angle("fpsAngle", "frame-rate", "°", m_budgets.fpsAngle);
        for (const FrameSample &moment : m_runs[1].frames) {
            for (const auto &[slow, fast] : {std::pair{1, 2}, {1, 0}, {0, 2}}) {
                const FrameSample *a = &m_runs[slow].frames[frameIndexAt(m_runs[slow].frames, moment.t)];
                const FrameSample *b = &m_runs[fast].frames[frameIndexAt(m_runs[fast].frames, moment.t)];
                const ViewChange gap = ViewChange::between(a->view, b->view);
                const auto describe = [=, this, rates = std::pair(m_runs[slow].fps, m_runs[fast].fps)] {
                    return "the views at " + numberText(rates.first) + " and " + numberText(rates.second) +
                           " fps differ by " + gapText(gap) + ", from " + blameDifference(m_names, *a, *b);
                };
                distance.add(moment.t, gap.size(ViewChannel::Move), describe);
                angle.add(moment.t, angleOf(gap), describe);
            }
        }
        m_verdicts.insert(m_verdicts.end(), {distance.verdict(), angle.verdict()});
    }

    void judgeTrace(const AcceptedTrace &accepted)
    {
        Tally distance("traceDistance", "off-trace", " cm", m_budgets.traceDistance);
        Tally angle("traceAngle", "off-trace", "°", m_budgets.traceAngle);
        const double end = m_frames.back().t;
        const bool isAsLong = std::abs(accepted.back().t - end) < 0.4 / checkedFps;
        // Where the lengths differ, so may the last step of the shorter.
        const size_t count = std::min(accepted.size(), m_frames.size()) - (isAsLong ? 0 : 1);
        for (size_t i = 0; i < count; ++i) {
            const ViewChange gap = ViewChange::between(accepted[i].view, m_frames[i].view);
            const auto describe = [&, i, gap] {
                return "the view is " + gapText(gap) +
                       " from the accepted trace: " + blameDeparture(m_names, accepted[i], m_frames[i]);
            };
            distance.add(m_frames[i].t, gap.size(ViewChannel::Move), describe);
            angle.add(m_frames[i].t, angleOf(gap), describe);
        }
        m_verdicts.insert(m_verdicts.end(), {distance.verdict(), angle.verdict()});
        if (!isAsLong) {
            m_verdicts.push_back({.code = "off-trace",
                                  .unit = " s",
                                  .measured = std::abs(accepted.back().t - end),
                                  .t = std::min(end, accepted.back().t),
                                  .what = "the take lasts " + timeText(end) + " s, and the accepted trace " +
                                          timeText(accepted.back().t) + " s"});
        }
    }

    const Playtest &m_names;
    Budgets m_budgets;
    std::array<Run, 3> m_runs;
    FrameSamples m_frames; ///< At the checked rate, up to the take's end.
    std::vector<Pop> m_pops;
    std::vector<BudgetVerdict> m_verdicts;
};

} // namespace

Budgets budgetsFor(const Budgets &project, const TakeBudgets &take)
{
    return {.clipping = take.clipping.value_or(project.clipping),
            .falls = take.falls.value_or(project.falls),
            .occlusion = take.occlusion.value_or(project.occlusion),
            .offscreen = take.offscreen.value_or(project.offscreen),
            .pop = take.pop.value_or(project.pop),
            .popAngle = take.popAngle.value_or(project.popAngle),
            .turnRate = take.turnRate.value_or(project.turnRate),
            .acceleration = take.acceleration.value_or(project.acceleration),
            .fovRate = take.fovRate.value_or(project.fovRate),
            .fpsDistance = take.fpsDistance.value_or(project.fpsDistance),
            .fpsAngle = take.fpsAngle.value_or(project.fpsAngle),
            .traceDistance = take.traceDistance.value_or(project.traceDistance),
            .traceAngle = take.traceAngle.value_or(project.traceAngle)};
}

bool BudgetVerdict::fails() const
{
    return measured > allowed + slack;
}

std::string BudgetVerdict::moment() const
{
    return "at " + timeText(t) + " s, " + what;
}

std::string BudgetVerdict::message() const
{
    constexpr size_t mostTimes = 5;
    std::string text = moment();
    if (!budget.empty())
        text += "; budgets." + budget + " allows " + numberText(allowed) + unit;
    for (size_t i = 0; i < std::min(otherTimes.size(), mostTimes); ++i)
        text += (i == 0 ? "; also at " : ", ") + timeText(otherTimes[i]) + " s";
    if (otherTimes.size() > mostTimes)
        text += " and " + std::to_string(otherTimes.size() - mostTimes) + " more";
    return text;
}

TakeVerdict checkTake(const Playtest &start, const ClipCheck &clips, const AcceptedTrace *accepted)
{
    return Judge(start, clips).run(accepted);
}

} // namespace jibarm
