#pragma once

#include "runtime/assets/Diagnostic.h"
#include "runtime/curves/Curve.h"
#include "runtime/settings/Names.h"

namespace jibarm {

inline constexpr size_t maxTableMegabytes = 16;
inline constexpr size_t maxTableKeys = 10'000;

/// The layouts in which Unreal exchanges curves. None carries tangents or extrapolation.
enum class CurveTableFormat {
    TableCsv,  ///< A row of times, then a named row of values for each curve.
    TableJson, ///< A list of objects, each with a Name and "time": value members.
    KeyCsv,    ///< Rows of a time and one or three values; the curves are named x, y and z.
};

struct CurveImportOptions
{
    std::optional<CurveTableFormat> format;     ///< None tells it from the text.
    std::optional<Interpolation> interpolation; ///< None is linear.
};

/// A curve with a fault is reported and left out; the others are still returned. A spreadsheet's row of totals is
/// left out with a warning.
Map<Curve> readCurveTable(const std::string &text, const std::string &file, const CurveImportOptions &options,
                          Diagnostics &diagnostics);

} // namespace jibarm
