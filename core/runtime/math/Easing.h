#pragma once

namespace jibarm {

enum class EaseShape { Linear, In, Out, InOut, Smooth, Root };

/// The weight at progress `x` in [0, 1]. An exponent that is not positive counts as 1.
double ease(EaseShape shape, double exponent, double x);
/// The progress at which `ease` gives this weight.
double easeInverse(EaseShape shape, double exponent, double weight);

} // namespace jibarm
