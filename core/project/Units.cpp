#include "project/Units.h"

#include "runtime/support/Text.h"

#include <QRegularExpression>

#include <cmath>
#include <map>
#include <numbers>

namespace jibarm {

namespace {

std::map<std::string, TableUnit> unitsByName()
{
    constexpr double radian = 180 / std::numbers::pi;
    const std::pair<const char *, TableUnit> rows[] = {
        {"cm uu centimeter centimeters centimetre centimetres", {"cm"}},
        {"m meter meters metre metres", {"cm", 100}},
        {"mm millimeter millimeters millimetre millimetres", {"cm", 0.1}},
        {"km", {"cm", 1e5}},
        {"in inch inches", {"cm", 2.54}},
        {"ft foot feet", {"cm", 30.48}},
        {"° º ˚ deg degree degrees", {"°"}},
        {"rad radian radians", {"°", radian}},
        {"s sec secs second seconds", {"s"}},
        {"ms msec millisecond milliseconds", {"s", 1e-3}},
        {"us µs μs usec microsecond microseconds", {"s", 1e-6}},
        {"ns nanosecond nanoseconds", {"s", 1e-9}},
        {"min minute minutes", {"s", 60}},
        {"cm/s uu/s", {"cm/s"}},
        {"m/s", {"cm/s", 100}},
        {"km/h kph", {"cm/s", 1e5 / 3600}},
        {"mph", {"cm/s", 44.704}},
        {"°/s deg/s", {"°/s"}},
        {"rad/s", {"°/s", radian}},
        {"/s 1/s hz fps", {"/s"}},
        {"% ％ percent pct", {"%", 0.01}},
        {"-", {""}},
    };
    std::map<std::string, TableUnit> units;
    for (const auto &[names, unit] : rows) {
        for (const QByteArray &name : QByteArray(names).split(' '))
            units[name.toStdString()] = unit;
    }
    return units;
}

/// A unit at the end of a name, with no brackets.
TableHeading withUnitSuffix(const std::string &text)
{
    constexpr size_t longestUnit = 13;
    for (size_t at = text.size() > longestUnit ? text.size() - longestUnit : 1; at < text.size(); ++at) {
        const std::string suffix = lowered(text.substr(at));
        const bool isApart = std::string_view(" _/,").find(text[at - 1]) != std::string_view::npos;
        const bool isHump = text[at - 1] >= 'a' && text[at - 1] <= 'z' && text[at] != suffix[0] && suffix.size() > 1;
        const bool isSign = suffix == "%" || suffix == "°";
        // These are more often words: BlendIn, pitch_min.
        const bool isWord = suffix == "in" || suffix == "min" || suffix == "foot" || suffix == "feet" || suffix == "-";
        const TableUnit *unit = (isApart || isHump || isSign) && !isWord ? unitNamed(suffix) : nullptr;
        if (!unit)
            continue;
        static const QRegularExpression joint("(?:[ _](?i:in)|(?<=[a-z])In)?[ _/,]*$");
        const std::string name = QString::fromStdString(text.substr(0, at)).remove(joint).trimmed().toStdString();
        return {name.empty() ? text : name, unit};
    }
    return {text};
}

} // namespace

double TableUnit::toOurs(double number) const
{
    // Rounding makes 0.07 m come to 7 cm, rather than 7.000000000000001.
    const double product = number * factor;
    return factor == 1 || !std::isfinite(product) ? product : QByteArray::number(product, 'g', 15).toDouble();
}

const TableUnit *unitNamed(std::string_view name)
{
    static const std::map<std::string, TableUnit> units = unitsByName();
    const auto found = units.find(lowered(trimmed(name)));
    return found == units.end() ? nullptr : &found->second;
}

std::string quantityOf(std::string_view ourUnit)
{
    static const std::map<std::string_view, const char *> quantities{
        {"cm", "lengths"},         {"°", "angles"}, {"s", "durations"},  {"cm/s", "speeds"},
        {"°/s", "turning speeds"}, {"/s", "rates"}, {"%", "percentages"}};
    const auto found = quantities.find(ourUnit);
    return found == quantities.end() ? "plain numbers" : found->second;
}

std::string unknownUnitProblem(std::string_view name)
{
    return inQuotes(name.substr(0, 60)) + " is no unit that can be converted; use one such as cm, m, deg, rad, s or ms";
}

std::string TableHeading::word() const
{
    std::string word = lowered(name);
    std::erase_if(word, [](char c) { return std::string_view(" _-.:#").find(c) != std::string_view::npos; });
    return word;
}

TableHeading readHeading(std::string_view cell)
{
    const QString whole = QString::fromUtf8(cell.data(), qsizetype(cell.size())).trimmed();
    const std::string text = whole.toStdString();
    if (const TableUnit *unit = unitNamed(text); unit && !unit->ours.empty())
        return {text, unit};
    // The last brackets, unless they hold an index.
    static const QRegularExpression brackets(R"([(\[（](?!\d+[)\]）])([^()\[\]（）]++)[)\]）](?=[^()\[\]（）]*+$))");
    const QRegularExpressionMatch match = brackets.match(whole);
    // A field's path ends with a name of the user's, such as outputs.fade_ms.
    if (!match.hasMatch())
        return text.find('.') == std::string::npos ? withUnitSuffix(text) : TableHeading{text};
    const QString before = whole.left(match.capturedStart()).trimmed();
    const std::string name = QString(before + whole.mid(match.capturedEnd())).trimmed().toStdString();
    const std::string inside = match.captured(1).toStdString();
    const TableUnit *unit = unitNamed(inside.starts_with("in ") ? inside.substr(3) : inside);
    return unit ? TableHeading{name.empty() ? text : name, unit} : TableHeading{name, nullptr, inside};
}

} // namespace jibarm
