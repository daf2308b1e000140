#include "project/rules/LintRules.h"

namespace jibarm {

namespace {

std::string roughly(double number)
{
    return numberText(std::abs(number) < 1 ? std::round(number * 1e4) / 1e4 : std::round(number * 100) / 100);
}

/// The inputs at which a cubic segment turns around.
void addTurningPoints(const CurveKey &from, const CurveKey &to, std::vector<double> &inputs)
{
    const std::array<Vec2, 4> p = controlPoints(from, to);
    const Vec2 a = p[3] - 3.0 * p[2] + 3.0 * p[1] - p[0];
    const Vec2 b = p[2] - 2.0 * p[1] + p[0];
    const Vec2 c = p[1] - p[0];
    // This form of the roots also holds when the slope is linear. What divides by 0 fails the test below.
    const double q = -(b.y + std::copysign(std::sqrt(b.y * b.y - a.y * c.y), b.y));
    for (const double u : {q / a.y, c.y / q}) {
        if (u > 0 && u < 1)
            inputs.push_back(p[0].x + ((a.x * u + 3 * b.x) * u + 3 * c.x) * u);
    }
}

/// The inputs within the domain among which the curve has its lowest and its highest value.
std::vector<double> extremeInputs(const Curve &curve, const NumberSpan &domain)
{
    std::vector<double> inputs{domain.low, domain.high};
    for (size_t i = 0; i < curve.keys.size(); ++i) {
        inputs.push_back(curve.keys[i].t);
        if (i > 0 && curve.keys[i - 1].interpolation == Interpolation::Cubic)
            addTurningPoints(curve.keys[i - 1], curve.keys[i], inputs);
    }
    std::erase_if(inputs, [&](double t) { return !std::isfinite(t) || t < domain.low || t > domain.high; });
    return inputs;
}

/// The slope of a segment at one of its ends, where a cubic has `tangent`.
double slopeOf(const CurveKey &from, const CurveKey &to, double tangent)
{
    if (from.interpolation == Interpolation::Cubic)
        return tangent;
    return from.interpolation == Interpolation::Linear && to.t > from.t ? (to.v - from.v) / (to.t - from.t) : 0;
}

} // namespace

NumberSpan domainOf(int parameter, const LintScope &scope)
{
    constexpr double open = std::numeric_limits<double>::infinity();
    const Parameter &settings = scope.symbols.parameters()[parameter];
    if (parameter == PitchParameter)
        return scope.pitch;
    if (const size_t options = settings.options().size())
        return {0, double(options - 1)};
    return {settings.min.value_or(-open), settings.max.value_or(open)};
}

NumberSpan reachOf(const Value &value, const LintScope &scope)
{
    if (value.output.name.empty() && value.over.name.empty())
        return {value.constant, value.constant};
    NumberSpan reach;
    if (!value.over.isSet())
        return reach;
    for (const double input : extremeInputs(value.curve, domainOf(value.over.index, scope))) {
        const double reached = value.curve.evaluate(input);
        reach.include({reached, reached});
    }
    return reach;
}

void checkOvershoot(const Value &value, const FieldVisit &visit, const LintScope &scope)
{
    const Field &field = visit.field;
    const Curve &curve = value.curve;
    const auto excess = [&](double v) { return std::max(field.min - v, v - field.max); };
    if (!value.over.isSet() || std::ranges::any_of(curve.keys, [&](const CurveKey &key) { return excess(key.v) > 0; }))
        return;
    const NumberSpan domain = domainOf(value.over.index, scope);
    std::vector<double> inputs = extremeInputs(curve, domain);
    if (value.over.index == SpeedParameter)
        inputs.push_back(scope.character.speeds.sprint);
    if (curve.keys.empty())
        inputs = {0};
    const auto worst = std::ranges::max_element(inputs, {}, [&](double t) { return excess(curve.evaluate(t)); });
    constexpr double tolerance = 1e-4;
    if (worst == inputs.end() || !(excess(curve.evaluate(*worst)) > tolerance))
        return;
    const double reached = curve.evaluate(*worst);
    const bool isBetween = !curve.keys.empty() && *worst > curve.keys.front().t && *worst < curve.keys.back().t;
    const Place place = visit.place();
    place.warning("curve-overshoot",
                  place.path() + " reaches " + roughly(reached) + " at " + value.over.name + " " + roughly(*worst) +
                      (reached < field.min ? ", below its limit of " + numberText(field.min)
                                           : ", above its limit of " + numberText(field.max)) +
                      (isBetween ? "; flatten the keys beside it, or make that segment linear" : "; add a key there"));
}

void checkKinks(const Value &value, const FieldVisit &visit, const LintScope &scope)
{
    const std::vector<CurveKey> &keys = value.curve.keys;
    if (value.over.index != PitchParameter || keys.size() < 2)
        return;
    const auto check = [&](const CurveKey &end, double slope, Extrapolation beyond, double limit) {
        constexpr double flat = 1e-6;
        if (beyond != Extrapolation::Constant || std::abs(slope) < flat || end.t <= scope.pitch.low ||
            end.t >= scope.pitch.high)
            return;
        const Place place = visit.place();
        place.warning("curve-kink", place.path() + " ends on a slope at pitch " + roughly(end.t) +
                                        ", but the player can look on to " + roughly(limit) +
                                        "; flatten that key, or add one at the limit");
    };
    const CurveKey &last = keys.back();
    check(keys[0], slopeOf(keys[0], keys[1], keys[0].leave), value.curve.before, scope.pitch.low);
    check(last, slopeOf(keys[keys.size() - 2], last, last.arrive), value.curve.after, scope.pitch.high);
}

} // namespace jibarm
