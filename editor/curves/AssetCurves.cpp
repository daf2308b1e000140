#include "editor/curves/AssetCurves.h"

#include "editor/curves/ParameterAxis.h"
#include "editor/document/Document.h"
#include "editor/theme/Theme.h"
#include "project/CurveSlots.h"

namespace jibarm {

namespace {

/// The color of its axis if that is still free among the curves of its input, and otherwise a new hue.
QColor colorFor(const CurveSlot &slot, const std::string &over, const std::vector<AssetCurve> &others)
{
    const QColor color =
        slot.field->components.empty() ? colors::warning : colors::axes[size_t(slot.pointer.back() - '0') % 3];
    const auto isUsed = [&](const AssetCurve &other) { return other.over == over && other.named.color == color; };
    return std::ranges::any_of(others, isUsed) ? QColor::fromHsv(int(others.size() * 137 + 240) % 360, 140, 215)
                                               : color;
}

} // namespace

std::vector<CurveSlot> slotsWithin(const Document &document, const FieldRef &record)
{
    const Asset *asset = document.asset(record.asset);
    // A take can be huge, and has no curves.
    if (!asset || asset->kind == AssetKind::Take || !fieldAt(asset->kind, record.pointer).shape)
        return {};
    return curveSlots(asset->kind, record.pointer, document.value(record), document.compiled().symbols);
}

std::vector<AssetCurve> curvesWithin(const Document &document, const FieldRef &record)
{
    const Symbols &symbols = document.compiled().symbols;
    std::vector<AssetCurve> found;
    for (CurveSlot &slot : slotsWithin(document, record)) {
        Value &value = slot.value;
        const bool isArm = document.asset(record.asset)->kind == AssetKind::Mode &&
                           slot.pointer.starts_with("/arm/offset/") &&
                           document.value({record.asset, "/pivot/anchor"}) != "roles";
        if (isArm && !slot.hasCurve() && value.output.name.empty()) {
            value.over.name = symbols.name(NameKind::Parameter, PitchParameter);
            value.curve = flatCurve(symbols, value.over.name, value.constant);
        }
        if (!slot.hasCurve())
            continue;
        const Field &field = *slot.field;
        const std::string over = slot.isBlend ? std::string() : value.over.name;
        NamedCurve named{QString::fromStdString(slot.label), colorFor(slot, over, found), value.curve};
        named.id = QString::number(int(record.asset)) + QString::fromStdString(slot.pointer + ' ' + value.over.name);
        named.input = slot.isBlend ? CurveAxis{QObject::tr("Progress"), {}, 0, 1} : parameterAxis(symbols, over);
        named.value = {slot.isBlend ? QObject::tr("Weight") : QString::fromStdString(field.label()),
                       QString::fromStdString(field.unit), field.min, field.max};
        found.push_back({{record.asset, slot.pointer}, over, named});
    }
    return found;
}

} // namespace jibarm
