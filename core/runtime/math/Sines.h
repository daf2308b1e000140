#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace jibarm {

struct Sines
{
    double sin = 0;
    double cos = 1;
};

/// Of an angle in degrees, within 3e-16. Degrees part into quarter turns with no rounding, which makes this faster than
/// the standard library, exact at right angles, and the same on every machine.
inline Sines sinesOf(double angle)
{
    if (angle == 0)
        return {};
    if (!(std::abs(angle) < 1e15)) {
        const double reduced = std::fmod(angle, 360);
        return std::isnan(reduced) ? Sines{reduced, reduced} : sinesOf(reduced);
    }
    const auto quarters = std::int64_t(angle * (1.0 / 90) + std::copysign(0.5, angle));
    const double x = (angle - 90 * double(quarters)) * (std::numbers::pi / 180);

    // Taylor series, summed in pairs so that the products need not wait for one another.
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double x8 = x4 * x4;
    const auto series = [&](double a, double b, double c, double d, double e, double f, double g, double h) {
        return ((-1 / a + x2 * (1 / b)) + x4 * (-1 / c + x2 * (1 / d))) +
               x8 * ((-1 / e + x2 * (1 / f)) + x4 * (-1 / g + x2 * (1 / h)));
    };
    const double sin = x + x * x2 * series(6, 120, 5040, 362880, 39916800, 6227020800, 1307674368000, 355687428096000);
    const double cos = 1 + x2 * series(2, 24, 720, 40320, 3628800, 479001600, 87178291200, 20922789888000);
    const Sines half = quarters & 1 ? Sines{cos, 0 - sin} : Sines{sin, cos};
    return quarters & 2 ? Sines{0 - half.sin, 0 - half.cos} : half;
}

} // namespace jibarm
