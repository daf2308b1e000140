#include "project/rules/ConditionCases.h"

#include <algorithm>
#include <limits>
#include <set>

namespace jibarm {

namespace {

constexpr size_t mostCases = 1024;

/// For each parameter, the numbers that it is compared with.
using Thresholds = std::map<int, std::set<double>>;

/// False when the condition compares two parameters, which thresholds cannot describe.
bool addThresholds(const Condition &condition, Thresholds &thresholds)
{
    for (const Condition::Node &node : condition.nodes) {
        if (node.op == Condition::Op::Parameter)
            thresholds[node.left];
        if (node.op < Condition::Op::Equal)
            continue;
        const Condition::Node &operand = condition.nodes[node.right];
        if (operand.op != Condition::Op::Number)
            return false;
        thresholds[condition.nodes[node.left].left].insert(operand.number);
    }
    return true;
}

struct Axis
{
    int parameter = 0;
    std::vector<double> values;
};

/// Each threshold and a value on either side of it, as far as the parameter can take them.
std::vector<Axis> casesOf(const Thresholds &thresholds, const Symbols &symbols)
{
    constexpr double open = std::numeric_limits<double>::infinity();
    std::vector<Axis> axes;
    for (const auto &[index, numbers] : thresholds) {
        const Parameter &parameter = symbols.parameters()[index];
        const bool isWhole = parameter.type != ParameterType::Number;
        std::set<double> values;
        for (const double number : numbers.empty() ? std::set<double>{0} : numbers) {
            for (const double value : {isWhole ? std::ceil(number) - 1 : std::nextafter(number, -open), number,
                                       isWhole ? std::floor(number) + 1 : std::nextafter(number, open)})
                values.insert(parameter.confine(value));
        }
        axes.push_back({index, {values.begin(), values.end()}});
    }
    return axes;
}

bool areFewEnough(const std::vector<Axis> &axes)
{
    size_t cases = 1;
    return std::ranges::all_of(axes, [&](const Axis &axis) { return (cases *= axis.values.size()) <= mostCases; });
}

template <typename Test>
bool anyCase(std::span<const Axis> axes, std::vector<double> &values, const Test &test)
{
    if (axes.empty())
        return test(ValueInputs{values, {}, values[PitchParameter], values[ModeTimeParameter]});
    return std::ranges::any_of(axes[0].values, [&](double value) {
        values[axes[0].parameter] = value;
        return anyCase(axes.subspan(1), values, test);
    });
}

} // namespace

bool canHoldAlone(const Condition &condition, std::span<const Condition *const> rivals, const Symbols &symbols)
{
    Thresholds thresholds;
    if (!addThresholds(condition, thresholds) || !areFewEnough(casesOf(thresholds, symbols)))
        return true;
    std::vector<const Condition *> counted;
    for (const Condition *rival : rivals) {
        if (Thresholds more = thresholds; addThresholds(*rival, more) && areFewEnough(casesOf(more, symbols))) {
            thresholds = std::move(more);
            counted.push_back(rival);
        }
    }
    std::vector<double> values(symbols.parameters().size());
    return anyCase(casesOf(thresholds, symbols), values, [&](const ValueInputs &inputs) {
        return condition.holds(inputs) &&
               std::ranges::none_of(counted, [&](const Condition *rival) { return rival->holds(inputs); });
    });
}

} // namespace jibarm
