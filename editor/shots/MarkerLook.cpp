#include "editor/shots/MarkerLook.h"

#include "editor/shots/Gizmo.h"
#include "editor/viewport/Sketch.h"

namespace jibarm {

namespace {

using Lines = std::vector<std::vector<Vec3>>;

/// The corners of a box's bottom (-1) or top (1), and the first again.
std::vector<Vec3> rimOf(const Marker &box, double level)
{
    std::vector<Vec3> rim;
    for (const Vec2 &side : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1)})
        rim.push_back(box.position + axesOf(box.rotation).toWorld(Vec3(side, level) * box.halfSize));
    return rim;
}

Lines boxLines(const Marker &box)
{
    Lines lines{rimOf(box, -1), rimOf(box, 1)};
    for (size_t i = 0; i < 4; ++i)
        lines.push_back({lines[0][i], lines[1][i]});
    return lines;
}

/// A pyramid, with a roof that says which way is up.
Lines eyeLines(const Marker &camera)
{
    const auto at = [&](double right, double up) {
        return camera.position + axesOf(camera.rotation).toWorld({100, right * 64, up * 36});
    };
    const Vec3 &eye = camera.position;
    return {{at(-1, 1), at(1, 1), at(1, -1), at(-1, -1), at(-1, 1), eye, at(1, 1)},
            {at(-1, -1), eye, at(1, -1)},
            {at(-0.4, 1), at(0, 1.6), at(0.4, 1)}};
}

Lines bodyLines(const Marker &marker)
{
    const Vec3 x(marker.halfSize.x, 0, 0);
    const Vec3 y(0, marker.halfSize.y, 0);
    const Vec3 z(0, 0, marker.halfSize.z);
    const Vec3 &center = marker.position;
    switch (marker.body) {
    case Marker::Body::Box:
        return boxLines(marker);
    case Marker::Body::Sphere:
        return {circleAround(center, x, y), circleAround(center, x, z), circleAround(center, y, z)};
    case Marker::Body::Capsule:
        return {circleAround(center - z, x, y)};
    case Marker::Body::Eye:
        return eyeLines(marker);
    case Marker::Body::Path:
        break;
    }
    Lines lines(1);
    for (const RailPath::Sample &sample : marker.path.samples())
        lines[0].push_back(sample.position);
    return lines;
}

/// Where its name goes, clear of the gizmo at its middle.
Vec3 labelPoint(const Marker &marker)
{
    if (marker.kind == MarkerKind::Rail && !marker.points.empty())
        return marker.points.front() + worldUp * 120.0;
    return marker.body == Marker::Body::Box ? rimOf(marker, 1).front()
                                            : marker.position + worldUp * (marker.halfSize.z + 45);
}

} // namespace

Lines outlineOf(const Marker &marker)
{
    Lines lines = bodyLines(marker);
    if (marker.patrols() && !marker.points.empty()) {
        Marker arrived = marker;
        arrived.position = marker.points.front();
        lines.push_back(bodyLines(arrived).front());
        lines.push_back({marker.position, arrived.position});
    }
    return lines;
}

bool mayShow(const PictureProjection &projection, const Marker &marker)
{
    // The free view cuts the level away near its eye, but not the markers.
    Frustum frustum = projection.frustum();
    frustum.nearDistance = 1;
    const double reach = marker.reach() * 1.2;
    return frustum.maySee(marker.position - reach, marker.position + reach);
}

void paintMarker(QPainter &painter, const PictureProjection &projection, const Marker &marker, MarkerEmphasis emphasis)
{
    constexpr double smallestLabeled = 10;
    const Sketch sketch(painter, projection);
    const QColor color = emphasis.isActive ? activeZoneColor : infoOf(marker.kind).color;
    const Lines lines = outlineOf(marker);
    // From within, a zone's floor would tint the whole picture.
    if (marker.kind == MarkerKind::Zone && glm::distance(projection.frustum().eye, marker.position) > marker.reach()) {
        QColor wash = color;
        wash.setAlpha(emphasis.isActive || emphasis.isSelected ? 55 : 28);
        sketch.polygon(lines.front(), wash);
    }
    const double width = (marker.kind == MarkerKind::Rail ? 2.4 : 1.2) + (emphasis.isSelected ? 1 : 0);
    for (const std::vector<Vec3> &line : lines)
        sketch.path(line, color, width);
    for (const Vec3 &point : marker.points)
        sketch.dot(point, color, 3);
    const double pixels =
        marker.reach() * projection.pixelsPerCentimeter(std::max(projection.depthOf(marker.position), 1.0));
    if (!marker.name.empty() && (emphasis.isSelected || pixels > smallestLabeled))
        sketch.label(labelPoint(marker), QString::fromStdString(marker.name));
}

} // namespace jibarm
