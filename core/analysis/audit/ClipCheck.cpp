#include "analysis/audit/ClipCheck.h"

namespace jibarm {

namespace {

/// The solid from the eye, which is the origin, to the near rectangle.
class NearSolid
{
public:
    NearSolid(const View &view, double screenAspect) : m_depth(view.nearDistance)
    {
        const double aspect = view.lockAspect ? view.aspect : screenAspect;
        const double stated = std::tan(view.fov * std::numbers::pi / 360);
        const double width = stated * (view.keepHorizontal + (1 - view.keepHorizontal) * aspect * 9 / 16);
        m_forward = turned({1, 0, 0}, view.rotation);
        m_right = turned({0, 1, 0}, view.rotation);
        m_up = turned({0, 0, 1}, view.rotation);
        m_halfSize = {width, width / aspect};
        m_shift = 2.0 * view.shift * m_halfSize;
    }

    AlignedBox box(const Vec3 &eye) const
    {
        const Vec3 middle = eye + (m_forward + m_right * m_shift.x + m_up * m_shift.y) * m_depth;
        const Vec3 reach = (glm::abs(m_right) * m_halfSize.x + glm::abs(m_up) * m_halfSize.y) * m_depth;
        return AlignedBox{middle - reach, middle + reach}.with(eye);
    }

    /// From -1 to 1 within the picture. `spread` is the depth at which the solid is as wide as the picture is there.
    Vec2 onScreen(const Vec3 &point, double spread) const
    {
        return (Vec2(glm::dot(point, m_right), glm::dot(point, m_up)) / spread - m_shift) / m_halfSize;
    }
    double depthOf(const Vec3 &point) const { return glm::dot(point, m_forward); }

    /// Trims the triangle by each face in turn; whatever is left lies inside.
    std::optional<Vec3> pointInside(const std::array<Vec3, 3> &corners) const
    {
        Polygon polygon{{corners[0], corners[1], corners[2]}, 3};
        polygon = trimmed(polygon, -m_forward, m_depth);
        for (const double side : {-1.0, 1.0}) {
            polygon = trimmed(polygon, m_forward * (m_halfSize.x - side * m_shift.x) + m_right * side, 0);
            polygon = trimmed(polygon, m_forward * (m_halfSize.y - side * m_shift.y) + m_up * side, 0);
        }
        return polygon.count > 0 ? std::optional(polygon.points[0]) : std::nullopt;
    }

private:
    struct Polygon
    {
        std::array<Vec3, 16> points{};
        size_t count = 0;

        void add(const Vec3 &point)
        {
            if (count < points.size())
                points[count++] = point;
        }
    };

    static Vec3 turned(Vec3 v, const Rotation &rotation)
    {
        const auto turn = [](double &from, double &toward, double angle) {
            const double cosine = std::cos(angle * std::numbers::pi / 180);
            const double sine = std::sin(angle * std::numbers::pi / 180);
            toward = std::exchange(from, from * cosine - toward * sine) * sine + toward * cosine;
        };
        turn(v.z, v.y, rotation.roll);
        turn(v.x, v.z, rotation.pitch);
        turn(v.x, v.y, rotation.yaw);
        return v;
    }

    static Polygon trimmed(const Polygon &polygon, const Vec3 &inward, double offset)
    {
        Polygon kept;
        for (size_t i = 0; i < polygon.count; ++i) {
            const Vec3 &from = polygon.points[i];
            const Vec3 &to = polygon.points[(i + 1) % polygon.count];
            const double before = glm::dot(from, inward) + offset;
            const double after = glm::dot(to, inward) + offset;
            if (before >= 0)
                kept.add(from);
            if ((before >= 0) != (after >= 0))
                kept.add(from + (to - from) * (before / (before - after)));
        }
        return kept;
    }

    double m_depth;
    Vec3 m_forward{};
    Vec3 m_right{};
    Vec3 m_up{};
    Vec2 m_halfSize{}; ///< At a depth of 1.
    Vec2 m_shift{};
};

/// How far along the path from the origin it passes through the triangle. Two triangles judge the edge between them
/// by the same number, so no path slips through it.
std::optional<double> crossingOf(const Vec3 &path, const std::array<Vec3, 3> &corners)
{
    const auto side = [&](int from, int to) { return glm::dot(path, glm::cross(corners[from], corners[to])); };
    const auto [least, most] = std::minmax({side(0, 1), side(1, 2), side(2, 0)});
    if (least < 0 && most > 0)
        return std::nullopt;
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double fraction = glm::dot(corners[0], normal) / glm::dot(path, normal);
    return fraction >= 0 && fraction <= 1 ? std::optional(fraction) : std::nullopt;
}

/// Seen along each axis, the box must reach the path's line.
bool straddles(const AlignedBox &box, const Vec3 &from, const Vec3 &path)
{
    constexpr double slack = 0.001;
    const Vec3 half = (box.high - box.low) / 2.0 + slack;
    const Vec3 off = glm::abs(glm::cross(path, (box.low + box.high) / 2.0 - from));
    const Vec3 length = glm::abs(path);
    return off.x <= half.y * length.z + half.z * length.y && off.y <= half.x * length.z + half.z * length.x &&
           off.z <= half.x * length.y + half.y * length.x;
}

AlignedBox boxAround(const std::array<Vec3, 3> &corners)
{
    return AlignedBox{corners[0], corners[0]}.with(corners[1]).with(corners[2]);
}

} // namespace

bool isWellInPicture(const View &view, double screenAspect, const Vec3 &point)
{
    const NearSolid solid(view, screenAspect);
    const double depth = solid.depthOf(point - view.position);
    if (depth <= view.nearPlane() || depth >= view.farPlane())
        return false;
    const double spread = view.projection == Projection::Orthographic
                              ? view.orthoWidth / 2 / std::tan(view.fov * std::numbers::pi / 360)
                              : depth;
    const Vec2 shown = glm::abs(solid.onScreen(point - view.position, spread));
    return std::max(shown.x, shown.y) <= 0.9;
}

ClipCheck::ClipCheck(std::shared_ptr<const Level> level) : m_level(std::move(level))
{
    if (!m_level)
        return;
    const std::vector<LevelObject> &objects = m_level->mesh().objects;
    std::vector<AlignedBox> boxes;
    for (size_t object = 0; object < objects.size(); ++object) {
        if (!stopsCamera(objects[object].mark))
            continue;
        for (const Surface &surface : objects[object].surfaces) {
            for (size_t i = 0; i < surface.triangleCount; ++i) {
                m_facets.push_back({std::uint32_t(surface.firstTriangle + i), std::uint32_t(object)});
                boxes.push_back(boxAround(cornersOf(m_facets.back(), Vec3(0))));
            }
        }
    }
    m_tree = BoxTree(boxes);
}

std::optional<Clip> ClipCheck::clipOf(const Playtest &playtest) const
{
    const Camera &camera = playtest.camera();
    const Subject subject = playtest.subject();
    const Passable passable{playtest.ignoredObjects(), subject.protectedBody.value_or(subject)};
    if (const std::optional<Clip> clip = nearPlaneClip(camera.view(), camera.screenAspect(), passable))
        return clip;
    if (!camera.director().promisesSight())
        return std::nullopt;
    return sightClip(camera.director().anchor(), camera.view().position, passable);
}

std::optional<Clip> ClipCheck::nearPlaneClip(const View &view, double screenAspect, const Passable &passable) const
{
    const NearSolid solid(view, screenAspect);
    const AlignedBox around = solid.box(view.position);
    std::optional<Clip> clip;
    m_tree.forEach([&](const AlignedBox &box) { return !clip && box.meets(around); },
                   [&](size_t index) {
                       const Facet &facet = m_facets[index];
                       const std::optional<Vec3> point = solid.pointInside(cornersOf(facet, view.position));
                       if (point && counts(facet, passable, view.position, view.position))
                           clip = {Clip::Cause::NearPlane, facet.object, view.position + *point};
                   });
    return clip;
}

std::optional<Clip> ClipCheck::sightClip(const Vec3 &anchor, const Vec3 &eye, const Passable &passable) const
{
    const Vec3 path = eye - anchor;
    const AlignedBox around = AlignedBox{anchor, anchor}.with(eye);
    std::optional<Clip> clip;
    double nearest = 2;
    m_tree.forEach([&](const AlignedBox &box) { return box.meets(around) && straddles(box, anchor, path); },
                   [&](size_t index) {
                       const Facet &facet = m_facets[index];
                       const std::optional<double> fraction = crossingOf(path, cornersOf(facet, anchor));
                       if (!fraction || *fraction >= nearest ||
                           !counts(facet, passable, anchor + path * *fraction, eye))
                           return;
                       nearest = *fraction;
                       clip = {Clip::Cause::Sight, facet.object, anchor + path * nearest};
                   });
    return clip;
}

bool ClipCheck::isEmpty(const AlignedBox &room) const
{
    bool empty = true;
    m_tree.forEach([&](const AlignedBox &box) { return empty && box.meets(room); },
                   [&](size_t index) { empty = empty && !boxAround(cornersOf(m_facets[index], Vec3(0))).meets(room); });
    return empty;
}

std::array<Vec3, 3> ClipCheck::cornersOf(const Facet &facet, const Vec3 &origin) const
{
    const LevelMesh &mesh = m_level->mesh();
    const Face &face = mesh.triangles[facet.triangle];
    return {mesh.vertices[face[0]] - origin, mesh.vertices[face[1]] - origin, mesh.vertices[face[2]] - origin};
}

bool ClipCheck::counts(const Facet &facet, const Passable &passable, const Vec3 &from, const Vec3 &to) const
{
    if (std::find(passable.ignored.begin(), passable.ignored.end(), facet.object) != passable.ignored.end())
        return false;
    if (!passable.subject || m_level->mesh().objects[facet.object].mark != ObjectMark::CameraOnly)
        return true;
    // Right beside the subject, rounding decides whether a blocker is in front.
    constexpr double doubt = 1;
    const double yaw = passable.subject->rotation.yaw * std::numbers::pi / 180;
    const auto isBehind = [&](const Vec3 &point) {
        return glm::dot(point - passable.subject->position, Vec3(std::cos(yaw), std::sin(yaw), 0)) < -doubt;
    };
    return isBehind(from) && isBehind(to);
}

} // namespace jibarm
