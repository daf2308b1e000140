#pragma once

#include "runtime/curves/Curve.h"

#include <QColor>
#include <QString>

#include <limits>

namespace jibarm {

struct CurveAxis
{
    QString label;
    QString unit;
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();

    double confine(double x) const { return std::max(min, std::min(x, max)); }
};

struct NamedCurve
{
    QString name;
    QColor color;
    Curve curve;
    CurveAxis input; ///< Its range is the natural one: it is framed, but keys may lie outside it.
    CurveAxis value; ///< Edits keep keys inside its range.
    QString id;      ///< Tells apart curves of the same name, such as the X of two modes.
};

} // namespace jibarm
