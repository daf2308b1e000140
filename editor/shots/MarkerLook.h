#pragma once

#include "editor/shots/Marker.h"
#include "editor/viewport/ScenePane.h"

namespace jibarm {

struct MarkerEmphasis
{
    bool isSelected = false;
    bool isActive = false; ///< A zone that the character is in.
};

/// The lines that stand for a marker, by which it is also picked.
std::vector<std::vector<Vec3>> outlineOf(const Marker &marker);
void paintMarker(QPainter &painter, const PictureProjection &projection, const Marker &marker, MarkerEmphasis emphasis);
/// False only if none of it can be in the picture.
bool mayShow(const PictureProjection &projection, const Marker &marker);

inline constexpr QColor activeZoneColor{0x58, 0xf0, 0x78};

} // namespace jibarm
