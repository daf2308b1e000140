#pragma once

#include "project/FieldPath.h"
#include "runtime/settings/Value.h"

namespace jibarm {

/// A field of an asset that holds a curve, or a value that could be one.
struct CurveSlot
{
    std::string pointer;
    std::string name;  ///< In curve tables and on the command line: "arm.offset.x".
    std::string label; ///< In words, from the record that was searched: "Arm offset X".
    const Field *field = nullptr;
    bool isBlend = false; ///< Its curve runs over a blend's progress, rather than a parameter.
    Value value;

    bool hasCurve() const { return isBlend || !value.over.name.empty(); }
    /// What a new curve here reads: `chosen`, or if that is empty what the present one does, or pitch. Empty for a
    /// blend.
    std::string inputFor(const std::string &chosen) const;
};

/// The slots in and below the record at `pointer`. `record` is what that comes to, with inheritance and defaults.
std::vector<CurveSlot> curveSlots(AssetKind kind, const std::string &pointer, const Json &record,
                                  const Symbols &symbols);

/// The slot with this name, or else those whose names end like it: "Fov" and "OffsetX" find lens.fov, and both
/// arm.offset.x and pivot.offset.x.
std::vector<const CurveSlot *> slotsNamed(const std::string &name, const std::vector<CurveSlot> &candidates);

/// What to write to a slot so that it has `curve`; a blend has no `over`.
Json curveSlotJson(const std::string &over, const Curve &curve);

} // namespace jibarm
