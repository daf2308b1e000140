#pragma once

#include "editor/shots/MarkerModel.h"

// Making, renaming and removing markers. Each is one step to undo, and selects what it makes.
// An edit replaces the model's markers, so one that was passed in must not be used afterward.

namespace jibarm {

/// What can be drawn on a level's floor. A shot is a zone, a rail or a camera, and the mode that joins them.
enum class Blueprint { RailShot, FixedShot, BoxZone, SphereZone, Rail, Dummy, Platform };

/// A drag on a floor, and where it was seen from. Both ends are the same for a click.
struct FloorStroke
{
    Vec3 from{};
    Vec3 to{};
    Vec3 eye{};
};

/// The markers, still without names, that a stroke makes. A shot's zone is the first.
std::vector<Marker> draftMarkers(const MarkerModel &model, Blueprint blueprint, const FloorStroke &stroke);
void addMarkers(MarkerModel &model, const std::vector<Marker> &drafts);
void duplicateMarker(MarkerModel &model, const Marker &marker);
/// Says why not, when the name cannot be used.
QString renameMarker(MarkerModel &model, const Marker &marker, const std::string &name);
/// The modes that name a rail or a camera themselves.
std::vector<AssetId> modesUsing(const MarkerModel &model, const Marker &marker);
/// Zones that named the marker, or one of the modes that go with it, stop doing so.
void removeMarker(MarkerModel &model, const Marker &marker, const std::vector<AssetId> &modes = {});
/// The mode that a zone picks, or that uses a rail or a camera. It is made if there is none.
AssetId ensureModeFor(MarkerModel &model, const Marker &marker);
/// One step, which changes where the marker is and how large.
void reshapeMarker(MarkerModel &model, const QString &description, const Marker &marker,
                   const std::function<void(Marker &)> &change);

} // namespace jibarm
