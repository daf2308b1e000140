#pragma once

#include "editor/curves/NamedCurve.h"
#include "runtime/settings/Symbols.h"

namespace jibarm {

/// A parameter as the input of a curve. An end that the parameter leaves open is infinite.
CurveAxis parameterAxis(const Symbols &symbols, const std::string &name);
/// A curve at one level, with a key at each end of the parameter's natural range.
Curve flatCurve(const Symbols &symbols, const std::string &name, double level);

} // namespace jibarm
