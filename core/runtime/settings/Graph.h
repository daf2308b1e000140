#pragma once

#include "runtime/math/Easing.h"
#include "runtime/math/Vector.h"
#include "runtime/settings/Condition.h"

namespace jibarm {

struct FadeTiming
{
    double duration = 0;
    EaseShape shape = EaseShape::Linear;
    double exponent = 2;
    std::optional<Curve> curve;
};

struct Transition : FadeTiming
{
    std::string from = "*";
    std::string to;
    Condition when;
    int priority = 0;
    double hold = 0;

    int fromIndex = -1; ///< Among the machine's states once compiled; -1 is any state.
    int toIndex = 0;
    int written = 0; ///< Its place in the asset's list.
};

/// A state, which is also a machine when it has states of its own. Its timing is its entry in a selector.
struct GraphState : FadeTiming
{
    std::string id;
    std::vector<std::string> values;
    Ref mode;
    Map<Value> outputs;

    Ref select;
    std::string initial;
    std::vector<GraphState> states;
    std::vector<Transition> transitions; ///< By falling priority once compiled.

    std::optional<Vec2> position;
    std::optional<Vec2> entryPosition;
    std::optional<Vec2> anyPosition;

    int initialIndex = 0;
    std::vector<int> stateForValue; ///< For a selector, once compiled.
    int number = 0;                 ///< Its place in CameraSet::statePaths.
    std::vector<int> exits;         ///< Those of its parent's transitions that leave it, best first.
    std::vector<int> anyExits;      ///< Those of its own that leave any state, likewise.
};

enum class Combine { Override, Add, Multiply };

struct GraphLayer : GraphState
{
    Combine combine = Combine::Override;
    Value weight{1};

    std::vector<int> touchedOutputs; ///< Those that it or any state within it sets, once compiled.
};

struct Graph
{
    std::string id;
    Map<Value> outputs;
    std::vector<GraphLayer> layers;
};

} // namespace jibarm
