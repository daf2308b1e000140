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
    TableJson, ///< A list of objects, each with a Name and "time": value members. Reading also takes curve assets.
    KeyCsv,    ///< Rows of a time and values. With no headings there are one or three, named x, y and z.
};

struct CurveImportOptions
{
    std::optional<CurveTableFormat> format;     ///< None tells it from the text.
    std::optional<Interpolation> interpolation; ///< None is a curve asset's own, and linear for a table.
};

/// A curve in our units, with what its file says of it.
struct ImportedCurve : Entry<Curve>
{
    std::string input;         ///< The built-in parameter that heads its times, if one does.
    std::string_view timeUnit; ///< As TableUnit::ours; empty when the file does not say.
    std::string_view valueUnit;
    bool hasOwnShape = false; ///< The file says how it runs between its keys.

    /// Gives every key this interpolation and auto tangents.
    void reshape(Interpolation interpolation);
};

using ImportedCurves = std::vector<ImportedCurve>;

/// A curve with a fault is reported and left out; the others are still returned, each with at least one key. Whatever
/// else is left out, such as a spreadsheet's row of totals, gives a warning.
ImportedCurves readCurveTable(const std::string &text, const std::string &file, const CurveImportOptions &options,
                              Diagnostics &diagnostics);

} // namespace jibarm
