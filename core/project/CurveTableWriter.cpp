#include "project/CurveTableWriter.h"

#include "project/Csv.h"

#include <algorithm>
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

std::string tableJson(const Map<Curve> &curves)
{
    std::string text = "[";
    for (const Entry<Curve> &curve : curves) {
        text.append(&curve == curves.data() ? "" : ",").append("\n  {\"Name\": ").append(inQuotes(curve.key.name));
        for (const double t : timesOf({&curve, 1}))
            text.append(", \"").append(numberText(t)).append("\": ").append(numberText(curve.value.evaluate(t)));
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
        text.append("\n").append(csvCell(curve.key.name));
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
    if (format == CurveTableFormat::TableJson)
        return {.text = tableJson(curves), .losses = lossesOf(curves, 0)};
    if (format == CurveTableFormat::KeyCsv && curves.size() != 1 && curves.size() != 3)
        return {.refusal = "a list of keys holds one curve or three, and there are " + std::to_string(curves.size())};
    const std::set<double> times = timesOf(curves);
    if (times.size() > maxTableKeys || (times.size() + 1) * (curves.size() + 1) >= maxCsvCells)
        return {.refusal = "these curves have too many different times for one CSV table; export fewer, or as JSON"};
    return {.text = format == CurveTableFormat::KeyCsv ? keyCsv(curves, times) : tableCsv(curves, times),
            .losses = lossesOf(curves, times.size())};
}

} // namespace jibarm
