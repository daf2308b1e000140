#include "bench/harness/Figures.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>

namespace jibarm::bench {

namespace {

std::vector<Figure> &figures()
{
    static std::vector<Figure> all;
    return all;
}

/// Three significant digits, with no exponent.
std::string brief(double number)
{
    const int decimals = number == 0 ? 0 : std::clamp(2 - int(std::floor(std::log10(std::abs(number)))), 0, 6);
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << number;
    return text.str();
}

std::string withUnit(const std::string &name, double value)
{
    if (const size_t colon = name.find(':'); colon != std::string::npos)
        return brief(value) + " " + name.substr(colon + 1);
    return value < 1e-3 ? brief(value * 1e6) + " µs" : value < 1 ? brief(value * 1e3) + " ms" : brief(value) + " s";
}

class Collector : public benchmark::BenchmarkReporter
{
public:
    bool ReportContext(const Context &context) override
    {
        std::cerr << "Measuring on " << context.cpu_info.num_cpus << " cores at "
                  << std::lround(context.cpu_info.cycles_per_second / 1e6) << " MHz\n";
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        for (const Run &run : runs) {
            const std::string &name = run.run_name.function_name;
            if (run.error_occurred) {
                m_hasFailed = true;
                std::cerr << name << ": " << run.error_message << '\n';
            } else if (run.run_type == Run::RT_Iteration) {
                const bool isCpuTime = run.run_name.time_type.empty();
                const double seconds = isCpuTime ? run.cpu_accumulated_time : run.real_accumulated_time;
                m_samples[name].push_back(seconds / double(run.iterations));
                for (const auto &[unit, counter] : run.counters)
                    m_samples[std::string(name).append(":").append(unit)].push_back(counter.value);
            }
        }
        if (!runs.empty() && runs[0].run_type == Run::RT_Iteration)
            std::cerr << "measured " << runs[0].run_name.function_name << '\n';
    }

    std::optional<double> valueOf(const std::string &name) const
    {
        const auto found = m_samples.find(name);
        if (found == m_samples.end())
            return std::nullopt;
        std::vector<double> sorted = found->second;
        std::sort(sorted.begin(), sorted.end());
        if (name.find(':') == std::string::npos)
            return sorted.front();
        return (sorted[sorted.size() / 2] + sorted[(sorted.size() - 1) / 2]) / 2;
    }

    bool hasFailed() const { return m_hasFailed; }

private:
    std::map<std::string, std::vector<double>> m_samples;
    bool m_hasFailed = false;
};

void printRow(std::ostream &out, const Figure &figure, const Collector &results)
{
    const bool isRatio = !figure.baseline.empty();
    const std::optional<double> measured = results.valueOf(figure.measured);
    const std::optional<double> baseline = isRatio ? results.valueOf(figure.baseline) : 1;
    if (!measured)
        return;
    if (!baseline) {
        out << "| " << figure.work << " | " << withUnit(figure.measured, *measured) << " | not run: " << figure.baseline
            << " | | |\n";
        return;
    }
    const double value = *measured / *baseline;
    std::ostringstream target;
    if (figure.atMost || figure.atLeast) {
        const bool isMet = value <= figure.atMost.value_or(value) && value >= figure.atLeast.value_or(value);
        const double bound = figure.atMost.value_or(figure.atLeast.value_or(0));
        target << (figure.atMost ? "≤ " : "≥ ");
        if (isRatio)
            target << bound;
        else
            target << withUnit(figure.measured, bound);
        target << (isMet ? "" : ", **missed**");
    }
    out << "| " << figure.work << " | " << withUnit(figure.measured, *measured) << " | "
        << (isRatio ? withUnit(figure.baseline, *baseline) : "") << " | " << (isRatio ? brief(value) : "") << " | "
        << target.str() << " |\n";
}

} // namespace

benchmark::internal::Benchmark *addBenchmark(const std::string &name, std::function<void(benchmark::State &)> run)
{
    return benchmark::RegisterBenchmark(name.c_str(), std::move(run));
}

void addFigure(Figure figure)
{
    figures().push_back(std::move(figure));
}

int runBenchmarks(int argc, char **argv)
{
    // Interleaving spreads a slow spell of the machine over a figure and its baseline alike.
    std::vector<std::string> words{argv[0], "--benchmark_repetitions=15", "--benchmark_min_time=0.03",
                                   "--benchmark_enable_random_interleaving=true"};
    words.insert(words.end(), argv + 1, argv + argc);
    std::vector<char *> arguments(words.size());
    std::transform(words.begin(), words.end(), arguments.begin(), [](std::string &word) { return word.data(); });
    int count = int(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data()))
        return 2;

    Collector results;
    benchmark::RunSpecifiedBenchmarks(&results);
    std::ostringstream rows;
    for (const Figure &figure : figures())
        printRow(rows, figure, results);
    if (!rows.str().empty())
        std::cout << "\n| Work | Measured | Baseline | Ratio | Target |\n|---|---|---|---|---|\n" << rows.str();
    return results.hasFailed() ? 1 : 0;
}

} // namespace jibarm::bench
