#pragma once

#include "editor/curves/CurveModel.h"

namespace jibarm {

void copySelectedKeys(const CurveModel &model);

/// Keys from one curve go to the active curve. Keys from several go to the curves of the same names, or else in
/// order. The earliest lands at `time` if there is one, and they replace any keys at their times.
void pasteKeys(CurveModel &model, std::optional<double> time);

/// Puts a copy of the selection after it, at the first multiple of `step` that replaces no key.
void duplicateSelectedKeys(CurveModel &model, double step);

} // namespace jibarm
