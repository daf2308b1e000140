#pragma once

#include "runtime/math/Vector.h"

#include <array>
#include <optional>
#include <vector>

namespace jibarm {

/// How the segment after a key is drawn.
enum class Interpolation { Constant, Linear, Cubic };
/// Auto takes its slope from the neighbors, User has one authored slope and Break has two.
enum class TangentMode { Auto, User, Break };
enum class Extrapolation { Constant, Linear, Cycle, CycleOffset, Oscillate };

struct CurveKey
{
    double t = 0;
    double v = 0;
    Interpolation interpolation = Interpolation::Cubic;
    TangentMode tangent = TangentMode::Auto;
    double arrive = 0; ///< Slope, dv/dt.
    double leave = 0;
    std::optional<double> arriveWeight; ///< The handle's length in the (t, v) plane; none is a third of the segment.
    std::optional<double> leaveWeight;

    bool operator==(const CurveKey &) const = default;
};

struct Curve
{
    std::vector<CurveKey> keys; ///< In increasing t. Call refresh() after changing them.
    Extrapolation before = Extrapolation::Constant;
    Extrapolation after = Extrapolation::Constant;
    double fallback = 0; ///< The value of a curve with no keys.

    /// Sorts the keys and works out the slopes of those with auto tangents.
    void refresh();
    double evaluate(double t) const;

    bool operator==(const Curve &) const = default;
};

/// The Bezier control points, as (t, v), of the cubic segment between two neighboring keys.
std::array<Vec2, 4> controlPoints(const CurveKey &from, const CurveKey &to);

} // namespace jibarm
