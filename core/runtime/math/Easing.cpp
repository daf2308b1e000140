#include "runtime/math/Easing.h"

#include "runtime/math/Vector.h"

namespace jibarm {

double ease(EaseShape shape, double exponent, double x)
{
    if (x <= 0 || x >= 1)
        return saturate(x);
    const double e = exponent > 0 ? exponent : 1;
    switch (shape) {
    case EaseShape::In:
        return std::pow(x, e);
    case EaseShape::Out:
        return 1 - std::pow(1 - x, e);
    case EaseShape::InOut:
        return x < 0.5 ? std::pow(2 * x, e) / 2 : 1 - std::pow(2 - 2 * x, e) / 2;
    case EaseShape::Smooth:
        return x * x * (3 - 2 * x);
    case EaseShape::Root:
        return std::pow(x, 1 / e);
    case EaseShape::Linear:
        break;
    }
    return x;
}

double easeInverse(EaseShape shape, double exponent, double weight)
{
    if (shape == EaseShape::Smooth && weight > 0 && weight < 1)
        return 0.5 - std::sin(std::asin(1 - 2 * weight) / 3);
    return ease(shape, exponent > 0 ? 1 / exponent : 1, weight);
}

} // namespace jibarm
