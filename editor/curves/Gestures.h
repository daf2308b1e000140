#pragma once

#include "editor/curves/Grips.h"

namespace jibarm {

/// What one press of a mouse button goes on to do. A press ends in exactly one of click, drop and cancel.
struct Gesture
{
    std::function<void(const QPointF &pixel, Qt::KeyboardModifiers modifiers)> drag;
    std::function<void()> click; ///< Released without having been dragged.
    std::function<void()> drop;
    std::function<void()> cancel;
};

/// Where a gesture begins, and what it works on.
struct Press
{
    CurveModel &model;
    Plot &plot;
    QPointF pixel;
    Qt::KeyboardModifiers modifiers;
};

/// For the left button inside the plot. `rubberBand` is set while a box is being drawn.
Gesture editGesture(const Press &press, std::optional<QRectF> &rubberBand);
Gesture panGesture(const Press &press);

/// Adds a key on the curve under the pointer, or else to the active curve, and selects it.
void addKeyAt(const Press &press);

} // namespace jibarm
