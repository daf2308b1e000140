#include "editor/curves/KeyEdits.h"

namespace jibarm {

namespace {

/// Under the gap by more than rounding, so that keys placed one gap apart count as apart.
constexpr double sameTime = 0.9 * minKeyGap;

double &slopeOn(CurveKey &key, Side side)
{
    return side == Side::Arrive ? key.arrive : key.leave;
}

std::optional<double> &weightOn(CurveKey &key, Side side)
{
    return side == Side::Arrive ? key.arriveWeight : key.leaveWeight;
}

/// A weight is a length in the (t, v) plane, so it must change with the slope for the handle to keep its reach in t.
void setSlope(CurveKey &key, Side side, double slope, double reachScale = 1)
{
    if (std::optional<double> &weight = weightOn(key, side))
        *weight *= reachScale * (std::hypot(1.0, slope) / std::hypot(1.0, slopeOn(key, side)));
    slopeOn(key, side) = slope;
}

/// The length in t of the segment on one side of a key, or 0 if there is none.
double spanOn(const Curve &curve, size_t index, Side side)
{
    const size_t neighbor = side == Side::Arrive ? index - 1 : index + 1;
    return neighbor < curve.keys.size() ? std::abs(curve.keys[neighbor].t - curve.keys[index].t) : 0;
}

CurveKey transformed(CurveKey key, const KeyTransform &transform)
{
    const Vec2 from(key.t, key.v);
    const Vec2 move = (from - transform.pivot) * (transform.scale - 1.0) + transform.shift;
    key.t = move.x == 0 ? key.t : tidy(key.t + move.x);
    key.v = move.y == 0 ? key.v : tidy(key.v + move.y);
    for (const Side side : {Side::Arrive, Side::Leave})
        setSlope(key, side, slopeOn(key, side) * (transform.scale.y / transform.scale.x), transform.scale.x);
    return key;
}

/// Adds keys whose times are free.
KeyIndices merge(Curve &curve, const std::vector<CurveKey> &keys)
{
    curve.keys.insert(curve.keys.end(), keys.begin(), keys.end());
    curve.refresh();
    KeyIndices indices;
    for (const CurveKey &key : keys)
        indices.insert(std::ranges::lower_bound(curve.keys, key.t, {}, &CurveKey::t) - curve.keys.begin());
    return indices;
}

} // namespace

double tidy(double x)
{
    return std::abs(x) < 1e6 ? std::round(x * 1e9) / 1e9 + 0.0 : x;
}

std::optional<size_t> keyAtTime(const Curve &curve, double t)
{
    const auto key = std::ranges::lower_bound(curve.keys, t - sameTime, {}, &CurveKey::t);
    if (key == curve.keys.end() || key->t > t + sameTime)
        return std::nullopt;
    return key - curve.keys.begin();
}

std::vector<CurveKey> keysAt(const Curve &curve, const KeyIndices &indices)
{
    std::vector<CurveKey> keys;
    for (const size_t index : indices)
        keys.push_back(curve.keys[index]);
    return keys;
}

CurveKey keyFor(const Curve &curve, const Vec2 &point)
{
    CurveKey key{point.x, point.y};
    const auto next = std::ranges::upper_bound(curve.keys, key.t, {}, &CurveKey::t);
    if (!curve.keys.empty())
        key.interpolation = (next == curve.keys.begin() ? next : next - 1)->interpolation;
    return key;
}

KeyIndices insertKeys(Curve &curve, const std::vector<CurveKey> &keys)
{
    Curve added{keys};
    std::ranges::stable_sort(added.keys, {}, &CurveKey::t);
    const auto coincide = [](const CurveKey &a, const CurveKey &b) { return b.t - a.t <= sameTime; };
    added.keys.erase(std::unique(added.keys.begin(), added.keys.end(), coincide), added.keys.end());
    std::erase_if(curve.keys, [&](const CurveKey &key) { return keyAtTime(added, key.t).has_value(); });
    return merge(curve, added.keys);
}

void removeKeys(Curve &curve, const KeyIndices &indices)
{
    std::vector<CurveKey> kept;
    for (size_t i = 0; i < curve.keys.size(); ++i) {
        if (!indices.contains(i))
            kept.push_back(curve.keys[i]);
    }
    curve.keys = std::move(kept);
    curve.refresh();
}

KeyIndices transformKeys(Curve &curve, const KeyIndices &indices, const KeyTransform &transform)
{
    std::vector<CurveKey> moved = keysAt(curve, indices);
    removeKeys(curve, indices);
    // Far from zero a gap is lost in rounding.
    const auto justAfter = [](double t) { return std::max(tidy(t + minKeyGap), t + std::abs(t) * 1e-15); };
    for (size_t i = 0; i < moved.size(); ++i) {
        CurveKey &key = moved[i];
        key = transformed(key, transform);
        if (i > 0 && key.t - moved[i - 1].t <= sameTime)
            key.t = justAfter(moved[i - 1].t);
        while (const std::optional<size_t> taken = keyAtTime(curve, key.t))
            key.t = justAfter(curve.keys[*taken].t);
    }
    return merge(curve, moved);
}

void confineValues(Curve &curve, const KeyIndices &indices, double min, double max)
{
    for (const size_t index : indices)
        curve.keys[index].v = std::clamp(curve.keys[index].v, min, max);
    curve.refresh();
}

KeyStyle styleOf(const CurveKey &key)
{
    if (key.interpolation != Interpolation::Cubic)
        return key.interpolation == Interpolation::Linear ? KeyStyle::Linear : KeyStyle::Constant;
    if (key.tangent == TangentMode::Auto)
        return KeyStyle::Auto;
    return key.tangent == TangentMode::User ? KeyStyle::User : KeyStyle::Break;
}

void setStyle(Curve &curve, const KeyIndices &indices, KeyStyle style)
{
    for (const size_t index : indices) {
        CurveKey &key = curve.keys[index];
        if (style == KeyStyle::Linear || style == KeyStyle::Constant) {
            key.interpolation = style == KeyStyle::Linear ? Interpolation::Linear : Interpolation::Constant;
            continue;
        }
        key.interpolation = Interpolation::Cubic;
        if (style == KeyStyle::Auto) {
            key = {key.t, key.v};
        } else if (style == KeyStyle::Break) {
            key.tangent = TangentMode::Break;
        } else {
            key.tangent = TangentMode::User;
            const double slope = (key.arrive + key.leave) / 2;
            setSlope(key, Side::Arrive, slope);
            setSlope(key, Side::Leave, slope);
        }
    }
    curve.refresh();
}

void flattenTangents(Curve &curve, const KeyIndices &indices)
{
    for (const size_t index : indices) {
        CurveKey &key = curve.keys[index];
        key.interpolation = Interpolation::Cubic;
        if (key.tangent == TangentMode::Auto)
            key.tangent = TangentMode::User;
        setSlope(key, Side::Arrive, 0);
        setSlope(key, Side::Leave, 0);
    }
}

bool isWeighted(const CurveKey &key)
{
    return key.arriveWeight || key.leaveWeight;
}

void setWeighted(Curve &curve, const KeyIndices &indices, bool weighted)
{
    for (const size_t index : indices) {
        CurveKey &key = curve.keys[index];
        for (const Side side : {Side::Arrive, Side::Leave}) {
            const double span = spanOn(curve, index, side);
            std::optional<double> &weight = weightOn(key, side);
            if (!weighted)
                weight.reset();
            else if (!weight && span > 0)
                weight = std::hypot(1.0, slopeOn(key, side)) * span / 3;
        }
    }
}

std::optional<Vec2> handleOf(const Curve &curve, size_t index, Side side)
{
    const size_t first = side == Side::Arrive ? index - 1 : index;
    if (spanOn(curve, index, side) == 0 || curve.keys[first].interpolation != Interpolation::Cubic)
        return std::nullopt;
    return controlPoints(curve.keys[first], curve.keys[first + 1])[side == Side::Arrive ? 2 : 1];
}

void moveHandle(Curve &curve, size_t index, Side side, const Vec2 &target)
{
    CurveKey &key = curve.keys[index];
    const double outward = side == Side::Arrive ? -1 : 1;
    const double span = spanOn(curve, index, side);
    if (span == 0)
        return;
    const double reach = std::max(outward * (target.x - key.t), span / 1000);
    const double slope = tidy(outward * (target.y - key.v) / reach);
    if (key.tangent != TangentMode::Break) {
        key.tangent = TangentMode::User;
        setSlope(key, side == Side::Arrive ? Side::Leave : Side::Arrive, slope);
    }
    slopeOn(key, side) = slope;
    if (std::optional<double> &weight = weightOn(key, side))
        weight = std::min(reach, span) * std::hypot(1.0, slope);
}

} // namespace jibarm
