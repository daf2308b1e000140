#pragma once

#include "runtime/settings/Parameter.h"
#include "runtime/settings/Value.h"

namespace jibarm {

class Symbols;

/// A test of parameters, such as `facing == aim and speed > 200`. An empty one always holds.
struct Condition
{
    enum class Op { Number, Parameter, Not, And, Or, Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };

    struct Node
    {
        Op op = Op::Number;
        double number = 0;
        int left = -1; ///< A node, or for Op::Parameter the parameter.
        int right = -1;
    };

    std::string text;
    std::vector<Node> nodes; ///< The root is last.

    bool holds(const ValueInputs &inputs) const;
};

struct ConditionError
{
    size_t offset = 0; ///< Bytes into the text.
    std::string message;
};

/// Fills in the nodes from the text.
std::optional<ConditionError> compileCondition(Condition &condition, const Symbols &symbols);

} // namespace jibarm
