#pragma once

#include "project/curves/CurveTables.h"

namespace jibarm {

struct WrittenCurveTable
{
    std::string text; ///< Empty when `refusal` says why.
    std::string refusal;
    std::vector<std::string> losses; ///< What the format cannot hold of these curves, a sentence each.
};

/// JSON gives each curve its own times. The CSV formats sample every curve at the times of all.
WrittenCurveTable writeCurveTable(const Map<Curve> &curves, CurveTableFormat format);

} // namespace jibarm
