#pragma once

#include "editor/curves/NamedCurve.h"
#include "editor/document/Edit.h"

namespace jibarm {

class Document;
struct CurveSlot;

/// A curve of an asset, ready for the curve editor.
struct AssetCurve
{
    FieldRef field;
    std::string over; ///< Its parameter; empty for a blend curve.
    NamedCurve named;
};

/// The curves in and below a record, inherited ones included. A mode's constant arm offsets come as flat curves over
/// pitch, since that is where shaping a camera starts.
std::vector<AssetCurve> curvesWithin(const Document &document, const FieldRef &record);
/// Those curves, and the values that could be curves.
std::vector<CurveSlot> slotsWithin(const Document &document, const FieldRef &record);

} // namespace jibarm
