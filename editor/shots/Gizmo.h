#pragma once

#include "editor/shots/Marker.h"
#include "editor/viewport/ScenePane.h"

namespace jibarm {

enum class GizmoRole {
    Slide, ///< Moves it level with the ground.
    Axis,  ///< Moves it along `direction`.
    Yaw,
    Pitch,
    Face,   ///< Pushes one side along `direction`; `index` is the marker's own axis.
    Point,  ///< Slides the point `index`.
    Sprout, ///< Becomes a new point at `index`, and slides it.
};

/// One thing to drag on the selected marker.
struct GizmoHandle
{
    GizmoRole role = GizmoRole::Slide;
    Vec3 at{};
    Vec3 direction{};
    size_t index = 0;
    std::vector<Vec3> line; ///< An arrow's shaft, or a ring. The others are gripped at `at`.

    bool isSameAs(const GizmoHandle &other) const
    {
        return role == other.role && index == other.index && direction == other.direction;
    }
};

/// The handles that move, turn and resize a marker, or move one of its points, as one view shows them.
class Gizmo
{
public:
    Gizmo(Marker marker, std::optional<size_t> point, const PictureProjection &projection);

    const Marker &marker() const { return m_marker; }
    const std::vector<GizmoHandle> &handles() const { return m_handles; }
    std::optional<GizmoHandle> handleAt(const QPointF &pixel) const;
    /// The marker after a handle has gone from one pixel to another.
    Marker dragged(const GizmoHandle &handle, const QPointF &from, const QPointF &to, bool snaps) const;
    void paint(QPainter &painter, const std::optional<GizmoHandle> &hot) const;

private:
    void addArrows(const Vec3 &origin, double length);
    void addRing(GizmoRole role, double radius);
    void addFaces();
    void addPoints();
    std::pair<Vec3, Vec3> ringAxes(GizmoRole role) const;
    std::optional<double> ringAngle(GizmoRole role, const QPointF &pixel) const;
    double along(const GizmoHandle &handle, const QPointF &from, const QPointF &to) const;
    Vec3 slide(const Vec3 &at, const QPointF &from, const QPointF &to) const;

    Marker m_marker;
    std::optional<size_t> m_point;
    PictureProjection m_projection;
    std::vector<GizmoHandle> m_handles;
};

/// How near the pointer must be to a handle or an outline.
inline constexpr double gizmoGripPixels = 8;
/// From a pixel to a line through the world, as a view shows it; infinite when none of it is in front.
double pixelsToLine(const PictureProjection &projection, const std::vector<Vec3> &line, const QPointF &pixel);
std::vector<Vec3> circleAround(const Vec3 &center, const Vec3 &first, const Vec3 &second);
/// Where a pixel's ray meets the level plane at a height; none above the horizon.
std::optional<Vec3> pointAtHeight(const PictureProjection &projection, const QPointF &pixel, double height);

} // namespace jibarm
