#include "editor/shots/Marker.h"

#include "runtime/fields/Tables.h"

namespace jibarm {

namespace {

Marker patrolMarker(MarkerKind kind, const std::string &name, const Patrol &patrol, const Vec3 &halfSize)
{
    Marker marker{kind,
                  name,
                  kind == MarkerKind::Dummy ? Marker::Body::Capsule : Marker::Body::Box,
                  patrol.position,
                  {0, patrol.yaw, 0},
                  halfSize};
    if (patrol.travel != Vec3(0))
        marker.points = {patrol.position + patrol.travel};
    return marker;
}

Marker railMarker(const std::string &name, const Rail &rail)
{
    Marker marker{.kind = MarkerKind::Rail,
                  .name = name,
                  .body = Marker::Body::Path,
                  .points = rail.points,
                  .path = RailPath(rail.points, rail.smooth, rail.closed),
                  .closed = rail.closed};
    for (const Vec3 &point : rail.points)
        marker.position += point / double(rail.points.size());
    return marker;
}

Json roundedAngle(double angle)
{
    return numberJson(std::round(wrapAngle(angle)) + 0.0);
}

/// The fields of the file that say where it is and how large.
Json geometryOf(const Marker &marker)
{
    if (marker.kind == MarkerKind::Rail) {
        Json points = Json::array();
        for (const Vec3 &point : marker.points)
            points.push_back(roundedPoint(point));
        return {{"points", points}};
    }
    const Rotation &turn = marker.rotation;
    Json fields{{"position", roundedPoint(marker.position)}};
    if (marker.kind == MarkerKind::Camera)
        fields["rotation"] = Json::array({roundedAngle(turn.pitch), roundedAngle(turn.yaw), roundedAngle(turn.roll)});
    else
        fields["yaw"] = roundedAngle(turn.yaw);
    if (marker.body == Marker::Body::Box)
        fields["size"] = roundedPoint(marker.halfSize * 2.0);
    if (marker.body == Marker::Body::Sphere || marker.body == Marker::Body::Capsule)
        fields["radius"] = numberJson(std::round(marker.halfSize.x));
    if (marker.body == Marker::Body::Capsule)
        fields["halfHeight"] = numberJson(std::round(marker.halfSize.z));
    if (marker.patrols())
        fields["travel"] = roundedPoint(marker.points.empty() ? Vec3(0) : marker.points.front() - marker.position);
    return fields;
}

} // namespace

const MarkerKindInfo &infoOf(MarkerKind kind)
{
    static const std::array<MarkerKindInfo, 5> kinds{{
        {"zones", "zone", NameKind::Zone, {0x3c, 0xc8, 0xff}},
        {"rails", "rail", NameKind::Rail, {0xff, 0xb0, 0x3a}},
        {"cameras", "camera", NameKind::PlacedCamera, {0xff, 0xb0, 0x3a}},
        {"dummies", "dummy", NameKind::None, {0xff, 0x78, 0x96}},
        {"platforms", "platform", NameKind::None, {0xb4, 0x96, 0xff}},
    }};
    return kinds[size_t(kind)];
}

double Marker::reach() const
{
    double farthest = 0;
    for (const Vec3 &point : points)
        farthest = std::max(farthest, glm::distance(point, position));
    return farthest + (body == Body::Sphere ? halfSize.x : body == Body::Eye ? 100 : glm::length(halfSize));
}

void Marker::shift(const Vec3 &by)
{
    position += by;
    for (Vec3 &point : points)
        point += by;
}

std::vector<Marker> markersOf(const Json &level)
{
    const auto layout = readSettings<LevelSettings>(level, {});
    std::vector<Marker> markers;
    for (const auto &[key, zone] : layout.zones) {
        const bool isBox = zone.shape == ZoneShape::Box;
        markers.push_back({.name = key.name,
                           .body = isBox ? Marker::Body::Box : Marker::Body::Sphere,
                           .position = zone.position,
                           .rotation = {0, isBox ? zone.yaw : 0, 0},
                           .halfSize = isBox ? zone.size / 2.0 : Vec3(zone.radius),
                           .mode = zone.mode.name});
    }
    for (const auto &[key, rail] : layout.rails)
        markers.push_back(railMarker(key.name, rail));
    for (const auto &[key, camera] : layout.cameras)
        markers.push_back(
            {MarkerKind::Camera, key.name, Marker::Body::Eye, camera.position, toRotation(camera.rotation)});
    for (const auto &[key, dummy] : layout.dummies)
        markers.push_back(
            patrolMarker(MarkerKind::Dummy, key.name, dummy, {dummy.radius, dummy.radius, dummy.halfHeight}));
    for (const auto &[key, platform] : layout.platforms)
        markers.push_back(patrolMarker(MarkerKind::Platform, key.name, platform, platform.size / 2.0));
    return markers;
}

void writeMarker(Edit &edit, const FieldRef &level, const Marker &before, const Marker &after)
{
    const Json was = geometryOf(before);
    const Json now = geometryOf(after);
    for (const auto &field : now.items()) {
        const FieldRef place = after.fieldIn(level) / field.key();
        const Json &old = was.at(field.key());
        if (field.value() == old)
            continue;
        // What has not moved is not rounded: a rail's other points, or a position's other axes.
        const Json *written = valueAt(*edit.assets().at(place.asset).json, place.pointer);
        Json value = field.value();
        for (size_t i = 0; old.is_array() && written && written->is_array() && i < value.size(); ++i) {
            const size_t from =
                value.size() == old.size() ? i : std::find(old.begin(), old.end(), value[i]) - old.begin();
            if (from < std::min(old.size(), written->size()) && old[from] == value[i])
                value[i] = (*written)[from];
        }
        edit.set(place, value);
    }
}

Json roundedPoint(const Vec3 &point)
{
    // Adding zero turns a negative zero into a plain one.
    const Vec3 whole = glm::round(point) + 0.0;
    return Json::array({numberJson(whole.x), numberJson(whole.y), numberJson(whole.z)});
}

} // namespace jibarm
