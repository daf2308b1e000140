#include "playtest/FrameTimes.h"

#include "playtest/Simulation.h"
#include "project/TableNumbers.h"

#include <algorithm>
#include <numeric>

namespace jibarm {

namespace {

/// What a heading says that its column holds. Of several columns, the first in this order is read.
enum class FrameColumn { Steps, FrameTimes, Timestamps, Rates, Times, Unknown };

FrameColumn frameColumnOf(const TableHeading &heading)
{
    using enum FrameColumn;
    const std::pair<FrameColumn, std::vector<std::string_view>> words[] = {
        {Steps, {"step", "steps", "timestep", "dt", "delta", "deltatime", "duration", "frameduration", "interval"}},
        {Steps, {"msbetweenpresents"}},
        {FrameTimes, {"frametime", "frametimes"}},
        {Timestamps, {"timestamp", "timestamps"}},
        {Rates, {"fps", "framerate", "framespersecond"}},
        {Times, {"time", "times", "t", "elapsed", "elapsedtime"}}};
    const std::string word = heading.word();
    for (const auto &[column, names] : words) {
        if (std::ranges::count(names, word) > 0)
            return column;
    }
    if (!heading.unit || heading.unit->ours != "s")
        return Unknown;
    return word == "frame" ? FrameTimes : unitNamed(heading.name) ? Times : Unknown;
}

/// A spreadsheet's errors, such as #DIV/0! and #N/A, start in the same way.
bool isCommentLine(std::string_view line)
{
    const size_t end = std::min(line.find_first_not_of("#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0"), line.size());
    const bool isError = end > 1 && line.substr(end).find_first_of("!?") == 0;
    return line.starts_with('#') && !isError && !line.starts_with("#N/A");
}

/// `share` is from 0 for the least to 1 for the greatest.
double rankedAt(std::vector<double> numbers, double share)
{
    const auto nth = numbers.begin() + std::ptrdiff_t(share * double(numbers.size() - 1));
    std::ranges::nth_element(numbers, nth);
    return *nth;
}

std::vector<double> gapsBetween(const std::vector<double> &numbers)
{
    std::vector<double> gaps(numbers.size());
    std::adjacent_difference(numbers.begin(), numbers.end(), gaps.begin());
    return {gaps.begin() + 1, gaps.end()};
}

/// A few steps may rise too, so a short list counts only if it rises evenly.
bool looksLikeTimestamps(const std::vector<double> &seconds)
{
    if (seconds.size() < (seconds[0] == 0 ? 3U : 5U) || !std::ranges::is_sorted(seconds))
        return false;
    const std::vector<double> gaps = gapsBetween(seconds);
    const double usual = rankedAt(gaps, 0.5);
    const auto even = std::ranges::count_if(gaps, [&](double gap) { return gap > 0.6 * usual && gap < 1.6 * usual; });
    return usual >= 0.001 && (gaps.size() >= 10 || 2 * size_t(even) > gaps.size());
}

/// Hitches may be of any length, but then many of the other steps are short.
bool isTooSlowForSeconds(std::vector<double> steps)
{
    std::erase(steps, 0.0);
    return !steps.empty() && rankedAt(steps, 0.5) > 1 && rankedAt(steps, 0.25) > 0.25;
}

class FrameTimesReader
{
public:
    FrameTimesReader(const std::string &file, Diagnostics &diagnostics) : m_file(file), m_diagnostics(diagnostics) {}

    std::vector<double> read(std::string_view text)
    {
        const CsvRow lines = linesOf(text);
        const auto first = findHeading(lines);
        CsvRow cells;
        for (const CsvCell &line : std::span(first, lines.end())) {
            if (!isCommentLine(line.text) && !addCell(line, cells))
                return {};
        }
        if (!m_heading.unknownUnit.empty())
            return refuse(m_headingPlace, unknownUnitProblem(m_heading.unknownUnit));
        if (cells.empty())
            return refuse({}, "there is no step in this file; write one time in seconds a line, such as 0.0167");

        TableNumbers numbers(m_width == 1 || m_separator == ',');
        numbers.learnFrom(cells);
        const TableSeries series = numbers.read(cells, m_heading.unit);
        if (!series.problem.empty())
            return refuse(series.problemPlace, series.problem);
        std::vector<double> steps = stepsOf(series, cells);
        if (!steps.empty() && std::accumulate(steps.begin(), steps.end(), 0.0) < shortestStep * double(steps.size()))
            return refuse({},
                          "the steps must average at least " + numberText(shortestStep) + " s, or the take never ends");
        return steps;
    }

private:
    std::vector<double> refuse(const TextPlace &place, const std::string &message)
    {
        m_diagnostics.push_back({m_file, place.line, place.column, Severity::Error, "bad-frame-time", message});
        return {};
    }

    static CsvRow linesOf(std::string_view text)
    {
        CsvRow lines;
        PlaceCounter counter(text);
        for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
            end = std::min(text.find_first_of("\r\n", start), text.size());
            const std::string_view line = text.substr(start, end - start);
            if (line.find_first_not_of(",;\" \t") != std::string_view::npos)
                lines.push_back({std::string(line.substr(line.find_first_not_of(' '))), counter.at(start)});
        }
        return lines;
    }

    /// Returns the first line of numbers. Whatever is above a heading is a title.
    CsvRow::const_iterator findHeading(const CsvRow &lines)
    {
        for (auto line = lines.begin(); line != lines.end() && !startsLikeNumber(wholeLine(*line)); ++line) {
            const size_t mark = line->text.find_first_of("\t;");
            const char separator = mark == std::string::npos ? ',' : line->text[mark];
            const CsvRow row = readCsvRow(line->text, separator);
            const bool isComment = isCommentLine(line->text);
            const bool isLast = line + 1 == lines.end() || startsLikeNumber(wholeLine(line[1]));
            for (size_t i = 0; i < row.size(); ++i) {
                const TableHeading heading = readHeading(row[i].text);
                // One column needs no known name if it has a unit.
                const bool isAlone = row.size() == 1 && isLast && heading.unit && !isComment;
                const FrameColumn named = frameColumnOf(heading);
                const FrameColumn holds = isAlone ? std::min(named, FrameColumn::Times) : named;
                if (holds < m_holds && (!isComment || (isLast && row.size() == 1))) {
                    m_holds = holds;
                    m_heading = heading;
                    m_column = i;
                }
            }
            if (m_holds == FrameColumn::Unknown)
                continue;
            if (m_heading.word() == "msbetweenpresents")
                m_heading.unit = unitNamed("ms");
            if (equalIgnoringCase(row[0].text, "Application"))
                m_program.emplace();
            m_headingPlace = line->place;
            m_separator = separator;
            m_width = row.size();
            return line + 1;
        }
        return lines.begin();
    }

    /// With one number to a line, a comma inside it is no separator.
    static std::string wholeLine(const CsvCell &line)
    {
        std::string text = line.text;
        std::erase(text, '"');
        text.erase(text.find_last_not_of(",; \t") + 1);
        return std::string(trimmed(text));
    }

    bool addCell(const CsvCell &line, CsvRow &cells)
    {
        const CsvRow row = m_width == 1 ? CsvRow{{wholeLine(line)}} : readCsvRow(line.text, m_separator);
        std::string problem;
        if (row.size() > m_width || row.size() <= m_column)
            problem = "this row needs one cell for each of the " + std::to_string(m_width) + " headings, and has " +
                      std::to_string(row.size());
        else if (m_width > 1 && !cells.empty() &&
                 (namesTotal(row[0].text) || m_isNumbered > startsLikeNumber(row[0].text)))
            problem = inQuotes(row[0].text.substr(0, 60)) + " is not a frame like the rows above it; remove this row";
        else if (m_program && !cells.empty() && row[0].text != *m_program)
            problem = "this frame is from another program than those above it; keep only the game's rows";
        else if (m_holds == FrameColumn::Unknown && !startsLikeNumber(row[0].text))
            problem = inQuotes(row[0].text.substr(0, 60)) +
                      " is not a step; write one time in seconds a line, such as 0.0167, or head the column with "
                      "\"Frame time (ms)\", \"Timestamp (s)\" or \"FPS\"";
        if (!problem.empty()) {
            refuse(line.place, problem);
            return false;
        }
        if (m_program)
            m_program = row[0].text;
        m_isNumbered = startsLikeNumber(row[0].text);
        cells.push_back({row[m_column].text, {line.place.line, row[m_column].place.column}});
        return true;
    }

    std::vector<double> stepsOf(const TableSeries &series, const CsvRow &cells)
    {
        const auto refuseCell = [&](size_t i, const std::string &problem) {
            return refuse(cells[i].place, inQuotes(cells[i].text.substr(0, 60)) + problem);
        };
        const bool isRate = series.unit == "/s" || (series.unit.empty() && m_holds == FrameColumn::Rates);
        const bool isStamped = m_holds == FrameColumn::Timestamps;
        if (!isRate && !series.unit.empty() && series.unit != "s")
            return refuseCell(0, " is among " + quantityOf(series.unit) + "; give the steps in s, ms or fps");
        if (isStamped && cells.size() < 2)
            return refuseCell(0, " is the only timestamp; a step needs two");

        std::vector<double> steps = isStamped ? gapsBetween(series.numbers) : series.numbers;
        for (size_t i = 0; i < steps.size(); ++i) {
            steps[i] = isRate ? 1 / steps[i] : steps[i];
            if (steps[i] < 0 || !isSane(steps[i]))
                return refuseCell(i + isStamped, isStamped
                                                     ? " does not follow the timestamp before it; put them in order"
                                                     : " gives no step; write a time such as 0.0167 s");
        }
        if (!isRate && !isStamped && m_holds != FrameColumn::Steps && looksLikeTimestamps(steps))
            return refuseCell(0, " and the numbers after it only rise, like timestamps; head the column with "
                                 "\"Timestamp (s)\" or \"Timestamp (ms)\", or with \"Step (s)\" if they are steps");
        if (!isRate && series.unit.empty() && isTooSlowForSeconds(steps))
            return refuseCell(0, isStamped ? " and the timestamps after it are too far apart for seconds; head the "
                                             "column with their unit, as in \"Timestamp (ms)\""
                                           : " has no unit, and most of these steps are too long for seconds; head "
                                             "the column with \"Frame time (ms)\", \"FPS\" or \"Step (s)\"");
        return steps;
    }

    const std::string &m_file;
    Diagnostics &m_diagnostics;
    FrameColumn m_holds = FrameColumn::Unknown;
    TableHeading m_heading;
    TextPlace m_headingPlace;
    char m_separator = ',';
    size_t m_column = 0;
    size_t m_width = 1;
    std::optional<std::string> m_program; ///< PresentMon records every program that draws, and names it first.
    bool m_isNumbered = false;            ///< The last row started with a number.
};

} // namespace

std::vector<double> readFrameTimes(const std::string &text, const std::string &file, Diagnostics &diagnostics)
{
    return FrameTimesReader(file, diagnostics).read(text);
}

} // namespace jibarm
