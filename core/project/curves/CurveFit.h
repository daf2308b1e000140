#pragma once

#include "project/CurveSlots.h"
#include "project/curves/CurveTables.h"

namespace jibarm {

/// How an imported curve would sit in a field.
struct CurveFit
{
    std::string over; ///< Empty for a blend.
    /// Each says why the units that the file gives do not suit, or is empty.
    std::string inputProblem;
    std::string valueProblem;
};

/// The curve reads `chosen`; or else the parameter that heads its times, the field's own, the one that its unit
/// suggests, or pitch. A slot with no field takes any values.
CurveFit fitCurve(const ImportedCurve &curve, const CurveSlot &slot, const std::string &chosen, const Symbols &symbols);

} // namespace jibarm
