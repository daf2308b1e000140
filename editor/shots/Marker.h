#pragma once

#include "editor/document/Edit.h"
#include "runtime/math/Rotation.h"
#include "runtime/settings/LevelLayout.h"

#include <QColor>
#include <QString>

namespace jibarm {

enum class MarkerKind { Zone, Rail, Camera, Dummy, Platform };

struct MarkerKindInfo
{
    const char *key;  ///< Of its map in a level.
    const char *noun; ///< Also the name of its icon.
    NameKind names;
    QColor color;
};

const MarkerKindInfo &infoOf(MarkerKind kind);

/// A zone, rail, placed camera, dummy or platform, as the one kind of thing that gizmos and lists handle.
struct Marker
{
    enum class Body { Box, Sphere, Capsule, Path, Eye };

    MarkerKind kind = MarkerKind::Zone;
    std::string name;
    Body body = Body::Box;
    Vec3 position{}; ///< A rail's is the middle of its points.
    Rotation rotation;
    Vec3 halfSize{};
    /// A rail's points, or the far end of a patrol that goes somewhere.
    std::vector<Vec3> points;
    RailPath path;
    bool closed = false;
    std::string mode; ///< A zone's.

    bool patrols() const { return kind == MarkerKind::Dummy || kind == MarkerKind::Platform; }
    bool canLosePoint() const { return patrols() || points.size() > 2; }
    /// Of a ball around its position that holds all of it.
    double reach() const;
    void shift(const Vec3 &by);
    FieldRef fieldIn(const FieldRef &level) const { return level / infoOf(kind).key / name; }
};

/// All that a level's JSON holds, also while it has errors.
std::vector<Marker> markersOf(const Json &level);
/// Sets the fields in which the two differ, in whole centimeters and degrees.
void writeMarker(Edit &edit, const FieldRef &level, const Marker &before, const Marker &after);
/// In whole centimeters.
Json roundedPoint(const Vec3 &point);

} // namespace jibarm
