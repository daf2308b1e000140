#pragma once

#include "editor/curves/NamedCurve.h"
#include "runtime/settings/Symbols.h"

namespace jibarm {

/// A parameter as the input of a curve. An end that the parameter leaves open is infinite.
CurveAxis parameterAxis(const Symbols &symbols, const std::string &name);
/// The inputs that a new curve over the parameter should cover.
Vec2 naturalRange(const Symbols &symbols, const std::string &name);

} // namespace jibarm
