#pragma once

#include "editor/inspector/FormSource.h"

class QColor;
class QPainter;
class QRectF;

// Drawings of what a record's numbers mean.

namespace jibarm {

FormPart *makeEasingPicture(const FormField &blendOrFade);
FormPart *makeLagPicture(const FormField &lag);
FormPart *makeFeelerPicture(const FormField &collision);
FormPart *makeShakePicture(const FormField &shake);
FormPart *makeDeadZonePicture(const FormField &deadZone);
FormPart *makeCharacterPicture(const FormField &character);

/// Draws a function of [0, 1] whose values 0 and 1 are the bottom and the top of `area`.
void drawGraphOf(QPainter &painter, const QRectF &area, const QColor &color,
                 const std::function<double(double)> &graph);

} // namespace jibarm
