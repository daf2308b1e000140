#include "project/curves/CurveTableWriter.h"

#include "project/Csv.h"
#include "project/Units.h"
#include "runtime/fields/Shape.h"

#include <algorithm>
#include <charconv>
#include <set>
#include <span>

namespace jibarm {

namespace {

/// A table cannot say what a curve with no keys is worth, so that gets one.
std::set<double> timesOf(std::span<const Entry<Curve>> curves)
{
    std::set<double> times;
    for (const Entry<Curve> &curve : curves) {
        for (const CurveKey &key : curve.value.keys)
            times.insert(key.t);
    }
    return times.empty() ? std::set{0.0} : times;
}

/// Unreal reads a JSON table's times from text, so they have no exponent.
std::string timeText(double time)
{
    std::array<char, 400> digits{};
    char *begin = digits.data();
    return {begin, std::to_chars(begin, begin + digits.size(), time + 0.0, std::chars_format::fixed).ptr};
}

/// A name that would be read as having a unit says that it has none.
std::string headingOf(const Entry<Curve> &curve)
{
    const TableHeading heading = readHeading(curve.key.name);
    return curve.key.name + (heading.unit || !heading.unknownUnit.empty() ? " (-)" : "");
}

/// Unreal keeps times as floats, and rejects a curve in which two are the same.
std::string clashAmong(const std::set<double> &times)
{
    const auto clash = std::ranges::adjacent_find(times, {}, [](double time) { return float(time); });
    if (clash == times.end())
        return {};
    return "Unreal cannot tell the times " + numberText(*clash) + " and " + numberText(*std::next(clash)) +
           " apart; move one of those keys";
}

/// Extrapolation and tangents can carry a curve far beyond its keys.
bool staysInRange(const Map<Curve> &curves, const std::set<double> &times)
{
    const double largest = Field().max;
    return std::ranges::all_of(curves, [&](const Entry<Curve> &curve) {
        return std::ranges::all_of(times, [&](double t) { return std::abs(curve.value.evaluate(t)) <= largest; });
    });
}

std::string tableJson(const Map<Curve> &curves)
{
    std::string text = "[";
    for (const Entry<Curve> &curve : curves) {
        text.append(&curve == curves.data() ? "" : ",").append("\n  {\"Name\": ").append(inQuotes(headingOf(curve)));
        for (const double t : timesOf({&curve, 1}))
            text.append(", \"").append(timeText(t)).append("\": ").append(numberText(curve.value.evaluate(t)));
        text += '}';
    }
    return text + "\n]\n";
}

std::string tableCsv(const Map<Curve> &curves, const std::set<double> &times)
{
    std::string text = "---";
    for (const double t : times)
        text.append(",").append(numberText(t));
    for (const Entry<Curve> &curve : curves) {
        text.append("\n").append(csvCell(headingOf(curve)));
        for (const double t : times)
            text.append(",").append(numberText(curve.value.evaluate(t)));
    }
    return text + '\n';
}

std::string keyCsv(const Map<Curve> &curves, const std::set<double> &times)
{
    std::string text;
    for (const double t : times) {
        text += numberText(t);
        for (const Entry<Curve> &curve : curves)
            text.append(",").append(numberText(curve.value.evaluate(t)));
        text += '\n';
    }
    return text;
}

bool hasSegment(const Curve &curve, Interpolation interpolation)
{
    return curve.keys.size() > 1 && std::any_of(curve.keys.begin(), curve.keys.end() - 1, [&](const CurveKey &key) {
               return key.interpolation == interpolation;
           });
}

std::vector<std::string> lossesOf(const Map<Curve> &curves, size_t sharedTimes)
{
    std::vector<std::string> losses;
    const auto note = [&](const char *loss, const auto &applies) {
        std::string names;
        for (const Entry<Curve> &curve : curves) {
            if (applies(curve.value))
                names.append(names.empty() ? "" : ", ").append(inQuotes(curve.key.name));
        }
        if (!names.empty())
            losses.push_back(loss + names);
    };
    note("tangents are lost, since a table holds only times and values: ",
         [](const Curve &curve) { return hasSegment(curve, Interpolation::Cubic); });
    note("steps become slopes, unless the table is imported as constant: ",
         [](const Curve &curve) { return hasSegment(curve, Interpolation::Constant); });
    note("what happens before the first key and after the last is lost: ", [](const Curve &curve) {
        return curve.before != Extrapolation::Constant || curve.after != Extrapolation::Constant;
    });
    note("keys are added at the times of the other curves, which JSON would not need: ",
         [&](const Curve &curve) { return curve.keys.size() < sharedTimes; });
    return losses;
}

} // namespace

WrittenCurveTable writeCurveTable(const Map<Curve> &curves, CurveTableFormat format)
{
    if (curves.empty())
        return {.refusal = "there is no curve to export"};
    if (format == CurveTableFormat::TableJson) {
        for (const Entry<Curve> &curve : curves) {
            if (const std::string clash = clashAmong(timesOf({&curve, 1})); !clash.empty())
                return {.refusal = "in " + inQuotes(curve.key.name) + ", " + clash};
        }
        return {.text = tableJson(curves), .losses = lossesOf(curves, 0)};
    }
    if (format == CurveTableFormat::KeyCsv && curves.size() != 1 && curves.size() != 3)
        return {.refusal = "a list of keys holds one curve or three, and there are " + std::to_string(curves.size())};
    const std::set<double> times = timesOf(curves);
    if (times.size() > maxTableKeys || (times.size() + 1) * (curves.size() + 1) >= maxCsvCells)
        return {.refusal = "these curves have too many different times for one CSV table; export fewer, or as JSON"};
    if (!staysInRange(curves, times))
        return {.refusal = "a curve grows too large at the times of the others; export fewer, or as JSON"};
    WrittenCurveTable table{.text =
                                format == CurveTableFormat::KeyCsv ? keyCsv(curves, times) : tableCsv(curves, times),
                            .losses = lossesOf(curves, times.size())};
    if (std::string clash = clashAmong(times); !clash.empty())
        table.losses.push_back(std::move(clash));
    return table;
}

} // namespace jibarm
