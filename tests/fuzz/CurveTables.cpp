#include "fuzz/Targets.h"
#include "project/curves/CurveTableWriter.h"

#include <QString>

#include <algorithm>
#include <cmath>

namespace jibarm::fuzz {

namespace {

void checkRoundTrip(const Map<Curve> &curves, CurveTableFormat format)
{
    const WrittenCurveTable table = writeCurveTable(curves, format);
    if (!table.refusal.empty())
        return;
    Diagnostics diagnostics;
    const ImportedCurves again = readCurveTable(table.text, "again", {}, diagnostics);
    promise(!hasErrors(diagnostics), "a table that we wrote reads without errors");
    // A last curve may look like a row of totals.
    const auto totals = size_t(std::ranges::count(diagnostics, "curve-table-total", &Diagnostic::code));
    promise(again.size() + totals == curves.size(), "every curve comes back");
    for (size_t i = 0; i < again.size(); ++i) {
        promise(format == CurveTableFormat::KeyCsv || again[i].key.name == curves[i].key.name, "names come back");
        for (const CurveKey &key : curves[i].value.keys)
            promise(again[i].value.evaluate(key.t) == key.v, "keys come back exactly");
    }
}

} // namespace

void fuzzCurveTables(std::string_view input)
{
    // The reader is always given UTF-8.
    const std::string text = QString::fromUtf8(input.data(), qsizetype(input.size())).toStdString();
    constexpr std::array formats{CurveTableFormat::TableCsv, CurveTableFormat::TableJson, CurveTableFormat::KeyCsv};
    const CurveImportOptions forced{formats[input.size() % 3], Interpolation::Cubic};
    for (const CurveImportOptions &options : {CurveImportOptions(), forced}) {
        Diagnostics diagnostics;
        const ImportedCurves curves = readCurveTable(text, "table", options, diagnostics);
        promise(!curves.empty() || hasErrors(diagnostics), "a file gives curves or an error");
        for (const Entry<Curve> &curve : curves) {
            const std::vector<CurveKey> &keys = curve.value.keys;
            promise(!keys.empty() && std::ranges::adjacent_find(keys, std::greater_equal(), &CurveKey::t) == keys.end(),
                    "keys are in increasing order");
            promise(std::isfinite(curve.value.evaluate((keys.front().t + keys.back().t) / 2)), "values are finite");
        }
        if (!options.format) {
            for (const CurveTableFormat format : formats)
                checkRoundTrip({curves.begin(), curves.end()}, format);
        }
    }
}

} // namespace jibarm::fuzz
