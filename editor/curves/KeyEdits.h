#pragma once

#include "runtime/curves/Curve.h"

#include <set>

namespace jibarm {

/// Keys of one curve. Every edit leaves the curve refreshed, and those that can reorder it return the new indices.
using KeyIndices = std::set<size_t>;

/// Keys closer than this would share a time.
inline constexpr double minKeyGap = 1e-4;

/// Drops the noise of binary arithmetic, so that files hold 0.3 and not 0.30000000000000004.
double tidy(double x);

/// Scales (t, v) about a pivot, then shifts it. The scale of t must be positive.
struct KeyTransform
{
    Vec2 shift{};
    Vec2 scale{1, 1};
    Vec2 pivot{};
};

enum class KeyStyle { Auto, User, Break, Linear, Constant };
enum class Side { Arrive, Leave };

std::optional<size_t> keyAtTime(const Curve &curve, double t);
std::vector<CurveKey> keysAt(const Curve &curve, const KeyIndices &indices);

/// A key that continues the interpolation of the segment it lands in.
CurveKey keyFor(const Curve &curve, const Vec2 &point);
/// Each replaces any key at its time.
KeyIndices insertKeys(Curve &curve, const std::vector<CurveKey> &keys);
void removeKeys(Curve &curve, const KeyIndices &indices);
/// Tangents scale along. Keys may pass others; one that lands on another steps just past it.
KeyIndices transformKeys(Curve &curve, const KeyIndices &indices, const KeyTransform &transform);
void confineValues(Curve &curve, const KeyIndices &indices, double min, double max);

KeyStyle styleOf(const CurveKey &key);
void setStyle(Curve &curve, const KeyIndices &indices, KeyStyle style);
void flattenTangents(Curve &curve, const KeyIndices &indices);
bool isWeighted(const CurveKey &key);
/// Turning weights on keeps the shape.
void setWeighted(Curve &curve, const KeyIndices &indices, bool weighted);

/// The Bezier control point on one side of a key; none unless there is a cubic segment there.
std::optional<Vec2> handleOf(const Curve &curve, size_t index, Side side);
/// Points the tangent at `target`. A weighted handle also reaches for it, as far as the next key.
void moveHandle(Curve &curve, size_t index, Side side, const Vec2 &target);

} // namespace jibarm
