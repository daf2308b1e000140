#pragma once

#include "editor/curves/CurveModel.h"

#include <variant>

namespace jibarm {

// Where the things that can be grabbed are. The painter and the gestures share this, so that they agree.

struct KeyGrip
{
    size_t track = 0;
    size_t key = 0;
};

struct HandleGrip
{
    KeyGrip owner;
    Side side = Side::Leave;
    QPointF position;
    bool weighted = false;
};

/// The middle of one edge of the box around the selection.
struct ScaleGrip
{
    int axis = 0; ///< 0 for t, 1 for v.
    double edge = 0;
    double oppositeEdge = 0;
    QPointF position;
};

using Grip = std::variant<std::monostate, KeyGrip, HandleGrip, ScaleGrip>;

Vec2 pointOf(const CurveModel &model, const KeyGrip &grip);
/// Those of the selected keys, unless there are so many that they would hide the curve.
std::vector<HandleGrip> handleGrips(const CurveModel &model, const Plot &plot);
QRectF selectionBox(const CurveModel &model, const Plot &plot);
std::vector<ScaleGrip> scaleGrips(const CurveModel &model, const Plot &plot);

/// The nearest grip within reach of the pointer.
Grip gripAt(const CurveModel &model, const Plot &plot, const QPointF &pixel);
/// The nearest curve that passes within reach of the pointer.
std::optional<size_t> trackAt(const CurveModel &model, const Plot &plot, const QPointF &pixel);

} // namespace jibarm
