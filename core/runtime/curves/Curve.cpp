#include "runtime/curves/Curve.h"

namespace jibarm {

namespace {

template <typename T>
T bezier(const std::array<T, 4> &p, double u)
{
    const double w = 1 - u;
    return w * w * w * p[0] + 3 * w * w * u * p[1] + 3 * w * u * u * p[2] + u * u * u * p[3];
}

/// The largest parameter whose abscissa is `t`. Long handles fold the segment back, so that several can fit.
double parameterAt(const std::array<double, 4> &x, double t)
{
    // The abscissa rises after its local minimum, so the answer lies there if that minimum is not past t.
    const double a = x[3] - 3 * x[2] + 3 * x[1] - x[0];
    const double b = 2 * (x[2] - 2 * x[1] + x[0]);
    const double c = x[1] - x[0];
    const double discriminant = b * b - 4 * a * c;
    double low = 0;
    double high = 1;
    if (a > 0 && discriminant > 0) {
        const double minimum = (std::sqrt(discriminant) - b) / (2 * a);
        if (minimum > 0 && minimum < 1)
            (bezier(x, minimum) <= t ? low : high) = minimum;
    }
    for (int i = 0; i < 52; ++i) {
        const double middle = (low + high) / 2;
        (bezier(x, middle) <= t ? low : high) = middle;
    }
    return low;
}

double evaluateSegment(const CurveKey &from, const CurveKey &to, double t)
{
    const double along = (t - from.t) / (to.t - from.t);
    if (from.interpolation == Interpolation::Constant || along <= 0)
        return from.v;
    if (from.interpolation == Interpolation::Linear)
        return lerp(from.v, to.v, along);
    const std::array<Vec2, 4> p = controlPoints(from, to);
    const bool weighted = from.leaveWeight || to.arriveWeight;
    return bezier(p, weighted ? parameterAt({p[0].x, p[1].x, p[2].x, p[3].x}, t) : along).y;
}

double evaluateInside(const std::vector<CurveKey> &keys, double t)
{
    const auto next =
        std::upper_bound(keys.begin(), keys.end(), t, [](double time, const CurveKey &key) { return time < key.t; });
    if (next == keys.begin())
        return next->v;
    return next == keys.end() ? keys.back().v : evaluateSegment(*(next - 1), *next, t);
}

double extendChord(const CurveKey &end, const CurveKey &neighbor, double t)
{
    return end.t == neighbor.t ? end.v : end.v + (t - end.t) * (end.v - neighbor.v) / (end.t - neighbor.t);
}

} // namespace

std::array<Vec2, 4> controlPoints(const CurveKey &from, const CurveKey &to)
{
    const auto handle = [&](double slope, const std::optional<double> &weight) {
        return Vec2(1, slope) * (weight ? *weight / std::hypot(1.0, slope) : (to.t - from.t) / 3);
    };
    const Vec2 start(from.t, from.v);
    const Vec2 end(to.t, to.v);
    return {start, start + handle(from.leave, from.leaveWeight), end - handle(to.arrive, to.arriveWeight), end};
}

void Curve::refresh()
{
    std::stable_sort(keys.begin(), keys.end(), [](const CurveKey &a, const CurveKey &b) { return a.t < b.t; });
    for (size_t i = 0; i < keys.size(); ++i) {
        CurveKey &key = keys[i];
        if (key.tangent != TangentMode::Auto)
            continue;
        const bool interior = i > 0 && i + 1 < keys.size() && key.interpolation == Interpolation::Cubic;
        key.arrive = interior ? (keys[i + 1].v - keys[i - 1].v) / std::max(1e-4, keys[i + 1].t - keys[i - 1].t) : 0;
        key.leave = key.arrive;
    }
}

double Curve::evaluate(double t) const
{
    if (keys.empty())
        return fallback;
    const CurveKey &first = keys.front();
    const CurveKey &last = keys.back();
    const double span = last.t - first.t;
    if (span <= 0 || !std::isfinite(t))
        return t > last.t ? last.v : first.v;
    if (t >= first.t && t <= last.t)
        return evaluateInside(keys, t);

    const bool early = t < first.t;
    const Extrapolation rule = early ? before : after;
    if (rule == Extrapolation::Constant)
        return early ? first.v : last.v;
    if (rule == Extrapolation::Linear)
        return early ? extendChord(first, keys[1], t) : extendChord(last, keys[keys.size() - 2], t);

    const double cycles = early ? -std::ceil((first.t - t) / span) : std::ceil((t - last.t) / span);
    const double shifted = t - cycles * span;
    const bool mirrored = rule == Extrapolation::Oscillate && std::fmod(cycles, 2) != 0;
    const double value = evaluateInside(keys, mirrored ? first.t + last.t - shifted : shifted);
    return rule == Extrapolation::CycleOffset ? value + cycles * (last.v - first.v) : value;
}

} // namespace jibarm
