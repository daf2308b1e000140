#include "editor/shots/Gizmo.h"

#include "editor/theme/Theme.h"
#include "editor/viewport/Sketch.h"

#include <QPainter>

namespace jibarm {

namespace {

constexpr double arrowPixels = 62;
constexpr double ringPixels = 40;
constexpr double snapLength = 50;
constexpr double snapAngle = 15;
constexpr double smallestHalfSize = 5;
/// A line that points at the eye, or a plane seen from its edge, would turn a pixel into meters.
constexpr double endOn = 0.98;
constexpr double edgeOn = 0.15;

Vec3 sightThrough(const PictureProjection &projection, const QPointF &pixel)
{
    return glm::normalize(projection.toWorld(pixel, 2) - projection.toWorld(pixel, 1));
}

double snapped(double number, double step, bool snaps)
{
    return snaps ? std::round(number / step) * step : number;
}

void pushFace(Marker &marker, const GizmoHandle &face, double distance, bool snaps)
{
    const auto axis = int(face.index);
    const bool isRadius = marker.body == Marker::Body::Sphere || (marker.body == Marker::Body::Capsule && axis < 2);
    const double before = marker.halfSize[axis];
    const double half = std::max(smallestHalfSize, isRadius ? snapped(before + distance, snapLength, snaps)
                                                            : snapped(2 * before + distance, snapLength, snaps) / 2);
    marker.halfSize[axis] = half;
    if (isRadius)
        marker.halfSize.x = marker.halfSize.y = half;
    else
        marker.shift(face.direction * (half - before));
}

void turnBy(Marker &marker, double yaw)
{
    marker.rotation.yaw += yaw;
    for (Vec3 &point : marker.points) {
        if (!marker.patrols())
            point = marker.position + axesOf({0, yaw, 0}).toWorld(point - marker.position);
    }
}

void paintKnob(QPainter &painter, GizmoRole role, const QPointF &at, const QPointF &from)
{
    if (role == GizmoRole::Axis) {
        const QLineF way = QLineF(from, at).unitVector();
        const QPointF ahead(way.dx(), way.dy());
        const QPointF aside(-way.dy(), way.dx());
        painter.drawPolygon(QPolygonF{at + ahead * 5, at - ahead * 8 + aside * 5, at - ahead * 8 - aside * 5});
    } else if (role == GizmoRole::Face) {
        painter.drawRect(QRectF(at - QPointF(4, 4), QSizeF(8, 8)));
    } else if (role != GizmoRole::Yaw && role != GizmoRole::Pitch) {
        painter.drawEllipse(at, 5.5, 5.5);
    }
    if (role == GizmoRole::Sprout)
        painter.drawLines(
            QList<QLineF>{{at - QPointF(3, 0), at + QPointF(3, 0)}, {at - QPointF(0, 3), at + QPointF(0, 3)}});
}

} // namespace

double pixelsToLine(const PictureProjection &projection, const std::vector<Vec3> &line, const QPointF &pixel)
{
    double nearest = HUGE_VAL;
    for (size_t i = 1; i < line.size(); ++i) {
        if (const std::optional<QLineF> piece = projection.toPixels(line[i - 1], line[i])) {
            const QPointF way = piece->p2() - piece->p1();
            const double part =
                QPointF::dotProduct(pixel - piece->p1(), way) / std::max(QPointF::dotProduct(way, way), 1e-9);
            nearest = std::min(nearest, QLineF(piece->pointAt(saturate(part)), pixel).length());
        }
    }
    return nearest;
}

std::vector<Vec3> circleAround(const Vec3 &center, const Vec3 &first, const Vec3 &second)
{
    std::vector<Vec3> points;
    for (int angle = 0; angle <= 360; angle += 10)
        points.push_back(center + first * std::cos(radians(angle)) + second * std::sin(radians(angle)));
    return points;
}

std::optional<Vec3> pointAtHeight(const PictureProjection &projection, const QPointF &pixel, double height)
{
    constexpr double horizon = 0.02;
    const Vec3 start = projection.toWorld(pixel, 1);
    const Vec3 sight = sightThrough(projection, pixel);
    if (std::abs(sight.z) < horizon || (height - start.z) * sight.z <= 0)
        return std::nullopt;
    return start + sight * ((height - start.z) / sight.z);
}

Gizmo::Gizmo(Marker marker, std::optional<size_t> point, const PictureProjection &projection)
    : m_marker(std::move(marker)), m_point(point), m_projection(projection)
{
    const Vec3 origin = point ? m_marker.points[*point] : m_marker.position;
    addPoints();
    if (!point)
        addFaces();
    if (!projection.toPixel(origin))
        return;
    const double pixel = 1 / projection.pixelsPerCentimeter(projection.depthOf(origin));
    if (!point)
        m_handles.push_back({GizmoRole::Slide, origin});
    addArrows(origin, arrowPixels * pixel);
    if (!point && m_marker.body != Marker::Body::Sphere)
        addRing(GizmoRole::Yaw, ringPixels * pixel);
    if (m_marker.body == Marker::Body::Eye)
        addRing(GizmoRole::Pitch, ringPixels * pixel * 0.75);
}

void Gizmo::addArrows(const Vec3 &origin, double length)
{
    const Vec3 sight = glm::normalize(origin - m_projection.frustum().eye);
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 direction(0);
        direction[axis] = 1;
        Vec3 tip = origin + direction * length;
        const auto hidesTip = [&](const GizmoHandle &knob) {
            return knob.line.empty() &&
                   pixelsToLine(m_projection, {knob.at, knob.at}, m_projection.toPixel(tip).value_or(QPointF())) <
                       2 * gizmoGripPixels;
        };
        if (std::ranges::any_of(m_handles, hidesTip))
            tip += direction * length * 0.55;
        if (std::abs(sight[axis]) < endOn)
            m_handles.push_back({GizmoRole::Axis, tip, direction, size_t(axis), {lerp(origin, tip, 0.15), tip}});
    }
}

std::pair<Vec3, Vec3> Gizmo::ringAxes(GizmoRole role) const
{
    return role == GizmoRole::Yaw ? std::pair{Vec3(1, 0, 0), Vec3(0, 1, 0)}
                                  : std::pair{axesOf({0, m_marker.rotation.yaw, 0}).forward, worldUp};
}

void Gizmo::addRing(GizmoRole role, double radius)
{
    const auto [first, second] = ringAxes(role);
    const Vec3 sight = glm::normalize(m_marker.position - m_projection.frustum().eye);
    if (std::abs(glm::dot(glm::cross(first, second), sight)) > edgeOn / 2)
        m_handles.push_back(
            {role, m_marker.position, {}, 0, circleAround(m_marker.position, first * radius, second * radius)});
}

void Gizmo::addFaces()
{
    const Axes axes = axesOf(m_marker.rotation);
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1.0, 1.0}) {
            Vec3 local(0);
            local[axis] = side;
            const Vec3 direction = axes.toWorld(local);
            const Vec3 at = m_marker.position + direction * m_marker.halfSize[axis];
            const double facing = std::abs(glm::dot(direction, glm::normalize(at - m_projection.frustum().eye)));
            if (m_marker.body != Marker::Body::Path && m_marker.body != Marker::Body::Eye && facing < endOn)
                m_handles.push_back({GizmoRole::Face, at, direction, size_t(axis)});
        }
    }
}

void Gizmo::addPoints()
{
    constexpr double overhang = 120;
    const std::vector<Vec3> &points = m_marker.points;
    const RailPath &path = m_marker.path;
    const auto sprout = [this](const Vec3 &at, size_t index) {
        m_handles.push_back({GizmoRole::Sprout, at, {}, index});
    };
    for (size_t i = 0; i < points.size(); ++i)
        m_handles.push_back({GizmoRole::Point, points[i], {}, i});
    if (m_marker.patrols() && points.empty())
        sprout(m_marker.position + axesOf(m_marker.rotation).forward * (m_marker.halfSize.x + 2 * overhang), 0);
    if (path.length() <= 0)
        return;
    for (size_t i = 1; i < points.size() + (m_marker.closed ? 1 : 0); ++i)
        sprout(path.at(path.nearest((points[i - 1] + points[i % points.size()]) / 2.0)).position, i);
    if (!m_marker.closed) {
        sprout(points.front() - path.at(0).direction * overhang, 0);
        sprout(points.back() + path.at(path.length()).direction * overhang, points.size());
    }
}

std::optional<GizmoHandle> Gizmo::handleAt(const QPointF &pixel) const
{
    std::optional<GizmoHandle> nearest;
    double best = HUGE_VAL;
    for (const GizmoHandle &handle : m_handles) {
        const bool isKnob = handle.line.empty();
        const double distance =
            pixelsToLine(m_projection, isKnob ? std::vector{handle.at, handle.at} : handle.line, pixel);
        // A knob wins over a line that crosses it, and an arrow over a ring. A straight rail's middle is one of its
        // points.
        const double handicap = handle.role == GizmoRole::Slide  ? 1
                                : isKnob                         ? 0
                                : handle.role == GizmoRole::Axis ? 5
                                                                 : 7;
        if (distance < gizmoGripPixels && distance + handicap < best) {
            best = distance + handicap;
            nearest = handle;
        }
    }
    return nearest;
}

double Gizmo::along(const GizmoHandle &handle, const QPointF &from, const QPointF &to) const
{
    // The place on the handle's line that comes nearest to a pixel's ray.
    const auto place = [&](const QPointF &pixel) -> std::optional<double> {
        const Vec3 sight = sightThrough(m_projection, pixel);
        const Vec3 away = m_projection.toWorld(pixel, 1) - handle.at;
        const double cosine = glm::dot(sight, handle.direction);
        const double distance =
            (glm::dot(away, handle.direction) - cosine * glm::dot(away, sight)) / std::max(1 - cosine * cosine, 1e-3);
        return m_projection.depthOf(handle.at + handle.direction * distance) > 0 ? std::optional(distance)
                                                                                 : std::nullopt;
    };
    const std::optional<double> start = place(from);
    const std::optional<double> end = place(to);
    return start && end ? *end - *start : 0;
}

Vec3 Gizmo::slide(const Vec3 &at, const QPointF &from, const QPointF &to) const
{
    const QPointF start = m_projection.toPixel(at).value_or(from);
    const std::optional<Vec3> landed = pointAtHeight(m_projection, start + to - from, at.z);
    if (landed && std::abs(sightThrough(m_projection, start).z) > edgeOn)
        return *landed - at;
    // With the ground seen from its edge, up on the screen is away.
    constexpr double awayGain = 4;
    const QPointF moved = (to - from) / m_projection.pixelsPerCentimeter(m_projection.depthOf(at));
    const Axes level = axesOf({0, headingOf(m_projection.frustum().axes.forward).yaw, 0});
    return level.toWorld({-moved.y() * awayGain, moved.x(), 0});
}

std::optional<double> Gizmo::ringAngle(GizmoRole role, const QPointF &pixel) const
{
    const auto [first, second] = ringAxes(role);
    const std::optional<QLineF> u = m_projection.toPixels(m_marker.position, m_marker.position + first);
    const std::optional<QLineF> v = m_projection.toPixels(m_marker.position, m_marker.position + second);
    if (!u || !v)
        return std::nullopt;
    // The pixel in terms of the ring's two axes, as the screen shows them.
    const QPointF out = pixel - u->p1();
    const double side = u->dx() * v->dy() < u->dy() * v->dx() ? -1 : 1;
    return degrees(
        std::atan2(side * (u->dx() * out.y() - u->dy() * out.x()), side * (out.x() * v->dy() - out.y() * v->dx())));
}

Marker Gizmo::dragged(const GizmoHandle &handle, const QPointF &from, const QPointF &to, bool snaps) const
{
    Marker marker = m_marker;
    if (handle.role == GizmoRole::Face) {
        pushFace(marker, handle, along(handle, from, to), snaps);
        return marker;
    }
    if (handle.role == GizmoRole::Yaw || handle.role == GizmoRole::Pitch) {
        const double turn =
            wrapAngle(ringAngle(handle.role, to).value_or(0) - ringAngle(handle.role, from).value_or(0));
        Rotation &rotation = marker.rotation;
        if (handle.role == GizmoRole::Yaw)
            turnBy(marker, snapped(rotation.yaw + turn, snapAngle, snaps) - rotation.yaw);
        else
            rotation.pitch = std::clamp(snapped(rotation.pitch + turn, snapAngle, snaps), -89.0, 89.0);
        return marker;
    }
    if (handle.role == GizmoRole::Sprout)
        marker.points.insert(marker.points.begin() + std::ptrdiff_t(handle.index), handle.at);
    const bool isAxis = handle.role == GizmoRole::Axis;
    const std::optional<size_t> point = isAxis                            ? m_point
                                        : handle.role == GizmoRole::Slide ? std::nullopt
                                                                          : std::optional(handle.index);
    const Vec3 origin = point ? marker.points[*point] : marker.position;
    Vec3 shift = isAxis ? handle.direction * along(handle, from, to) : slide(handle.at, from, to);
    for (int axis = 0; axis < 3; ++axis) {
        const bool isFree = isAxis ? size_t(axis) == handle.index : axis < 2;
        shift[axis] = isFree ? snapped(origin[axis] + shift[axis], snapLength, snaps) - origin[axis] : 0;
    }
    if (point)
        marker.points[*point] += shift;
    else
        marker.shift(shift);
    return marker;
}

void Gizmo::paint(QPainter &painter, const std::optional<GizmoHandle> &hot) const
{
    constexpr QColor hotColor{0xff, 0xf0, 0x60};
    const Sketch sketch(painter, m_projection);
    for (auto handle = m_handles.rbegin(); handle != m_handles.rend(); ++handle) {
        const GizmoRole role = handle->role;
        const bool isPlain = role == GizmoRole::Face || (role == GizmoRole::Point && m_point != handle->index);
        const QColor color = hot && hot->isSameAs(*handle) ? hotColor
                             : role == GizmoRole::Axis     ? colors::axes[handle->index]
                             : role == GizmoRole::Pitch    ? colors::axes[1]
                             : role == GizmoRole::Yaw      ? colors::axes[2]
                             : isPlain                     ? infoOf(m_marker.kind).color
                                                           : Qt::white;
        sketch.path(handle->line, color, 2.4);
        if (const std::optional<QLineF> shaft =
                m_projection.toPixels(role == GizmoRole::Axis ? handle->line.front() : handle->at, handle->at)) {
            painter.setPen(QColor(0, 0, 0, 210));
            painter.setBrush(color);
            paintKnob(painter, role, shaft->p2(), shaft->p1());
        }
    }
}

} // namespace jibarm
