#include "fuzz/Targets.h"
#include "runtime/settings/Condition.h"
#include "runtime/settings/Symbols.h"

#include <QByteArrayView>

namespace jibarm::fuzz {

namespace {

Symbols oneParameterOfEachType()
{
    Symbols symbols;
    symbols.declareParameter("health", {.min = 0, .max = 100});
    symbols.declareParameter("ammo", {.type = ParameterType::Integer});
    symbols.declareParameter("ragdoll", {.type = ParameterType::Flag});
    symbols.declareParameter("aiming", {.type = ParameterType::Flag});
    symbols.declareParameter("gait", {.type = ParameterType::Choice, .values = {"walk", "run", "冲刺"}});
    symbols.declareParameter("lastGait", {.type = ParameterType::Choice, .values = {"walk", "run", "冲刺"}});
    return symbols;
}

} // namespace

void fuzzConditions(std::string_view input)
{
    static const Symbols symbols = oneParameterOfEachType();
    Condition condition{std::string(input)};
    const std::optional<ConditionError> error = compileCondition(condition, symbols);
    if (error) {
        promise(error->offset <= input.size(), "an error is within the text");
        promise(!error->message.empty() && QByteArrayView(error->message).isValidUtf8(), "an error is readable");
    }
    Condition opposite{std::string("not (").append(input).append(")")};
    const bool hasOpposite = !error && !condition.nodes.empty() && !compileCondition(opposite, symbols);

    for (const double number : {0.0, 1.0, 250.0}) {
        std::vector<double> parameters;
        for (const Parameter &parameter : symbols.parameters())
            parameters.push_back(parameter.confine(number));
        const ValueInputs inputs{.parameters = parameters, .pitch = -number, .modeTime = number};
        const bool holds = condition.holds(inputs);
        promise(!error || !holds, "a wrong condition never holds");
        promise(!hasOpposite || opposite.holds(inputs) != holds, "not (x) is the opposite of x");
    }
}

} // namespace jibarm::fuzz
