#pragma once

#include <QColor>

namespace jibarm {

inline QColor faded(QColor color, double opacity)
{
    color.setAlphaF(float(opacity));
    return color;
}

} // namespace jibarm
