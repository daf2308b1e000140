#include "runtime/framing/Staging.h"

#include "runtime/framing/ScreenSpace.h"

namespace jibarm {

namespace {

/// The framed part of one body.
struct Portion
{
    Vec3 middle;
    Vec2 half; ///< Across and up.
};

Portion portionOf(const SubjectBody &body, double share)
{
    constexpr double shoulders = 0.625; // Of the capsule's radius.
    const double half = body.halfHeight * share;
    return {body.position + body.up * (body.halfHeight - half), {std::min(half, body.radius * shoulders), half}};
}

Vec3 headingAround(const Actors &actors, double angle, double elevation)
{
    return actors.line().toWorld(axesOf({elevation, angle * actors.side, 0}).forward);
}

void widen(View &view, double factor, double widest = maxFov)
{
    zoom(view, std::clamp(2 * degrees(std::atan(std::tan(radians(view.fov) / 2) * factor)), minFov, widest));
}

/// Something off the middle of the screen is farther away than it is deep.
double slant(const Staged &staged, double screenAspect)
{
    const ScreenSpace space(staged.view, screenAspect);
    return glm::length(Vec3(1, (staged.screen + space.offset()) * space.tangents()));
}

/// The depth at which this fills `size` of the screen's height or width.
double depthFor(const Vec2 &half, double size, const View &view, double screenAspect)
{
    const Vec2 depths = half / (ScreenSpace(view, screenAspect).tangents() * size);
    return std::max(depths.x, depths.y);
}

/// The role's size sets the lens, and the gap on the screen sets how far aside the camera is.
void standAtShoulder(Staged &staged, const Portion &framed, double size, const StageSettings &settings,
                     const Actors &actors, const ValueInputs &inputs, double screenAspect)
{
    const SubjectBody &other = *actors.other;
    const double height = 2 * other.halfHeight;
    const Vec3 way = headOf(other) - headOf(actors.role);
    const double apart = std::max(glm::length(way), actors.role.radius);
    const double behind = std::clamp(settings.behind.evaluate(inputs) * apart, 0.45 * height, 1.5 * height);
    const double elevation = std::clamp(settings.elevation.evaluate(inputs), -85.0, 85.0);
    Vec3 onLine = headOf(other) + unitOr(way, actors.line().forward) * behind +
                  other.up * (behind * std::tan(radians(elevation)));
    // The line from a giant's head through a child's goes on into the floor.
    onLine += other.up * std::max(0.0, glm::dot(other.position - onLine, other.up) - 0.2 * height);

    View &view = staged.view;
    view.position = onLine;
    const double toOther = glm::distance(onLine, headOf(other));
    for (int round = 0; round < 4; ++round) {
        const double depth = glm::distance(view.position, framed.middle) / slant(staged, screenAspect);
        widen(view, depthFor(framed.half, size, view, screenAspect) / std::max(depth, 1.0));
        const double parted =
            std::max(0.0, settings.gap.evaluate(inputs)) * ScreenSpace(view, screenAspect).tangents().x +
            headRadius(other) / toOther;
        const double aside = std::min(parted * toOther * (toOther + apart) / apart, 2 * toOther);
        view.position = onLine + actors.aside() * aside;
    }
}

/// The least depth of the point between them at which both fit, and how far it then is from their middle.
double depthOfBoth(const std::array<Portion, 2> &both, Vec3 &middle, const Axes &axes, const Vec2 &room)
{
    // Along each axis, the two sides of the picture close in until each touches someone.
    Vec2 depth{};
    Vec2 shift{};
    for (int axis = 0; axis < 2; ++axis) {
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        for (const Portion &each : both) {
            const Vec3 local = axes.toLocal(each.middle - middle);
            low = std::min(low, local[axis + 1] - each.half[axis] + local.x * room[axis]);
            high = std::max(high, local[axis + 1] + each.half[axis] - local.x * room[axis]);
        }
        depth[axis] = (high - low) / (2 * room[axis]);
        shift[axis] = (high + low) / 2;
    }
    middle += axes.toWorld(Vec3(0, shift));
    return std::max(depth.x, depth.y);
}

} // namespace

Axes Actors::line() const
{
    const Horizon level = horizon();
    const Vec3 way = other ? level.axes.toLocal(other->position - role.position) : Vec3();
    return level.axesOf({0, levelLength(way) >= 1 ? headingOf(way).yaw : level.toLocal(role.rotation).yaw, 0});
}

bool standsBetween(const SubjectBody &body, const Vec3 &from, const Vec3 &to)
{
    const auto isNear = [&](const Vec3 &center, double radius) {
        return glm::distance(center, nearestOnSegment(center, from, to)) < radius;
    };
    const double trunk = std::min(0.55 * body.radius, 0.3 * body.halfHeight);
    const double chest = body.halfHeight - 2 * headRadius(body) - trunk;
    constexpr int balls = 6;
    for (int i = 0; i <= balls; ++i) {
        if (isNear(body.position + body.up * lerp(trunk - body.halfHeight, chest, double(i) / balls), trunk))
            return true;
    }
    return isNear(headOf(body), headRadius(body));
}

Staged stageShot(const StageSettings &settings, const Actors &actors, const View &lens, const ValueInputs &inputs,
                 double screenAspect)
{
    const StageType type = actors.other ? settings.type : StageType::Single;
    const double share = std::clamp(settings.portion.evaluate(inputs), 0.02, 1.0);
    const double size = std::clamp(settings.size.evaluate(inputs), 0.02, 4.0);
    const double lookRoom = type == StageType::Both ? 0 : settings.lookRoom.evaluate(inputs);
    const Portion framed = portionOf(actors.role, share);
    const Horizon horizon = actors.horizon();

    Staged staged{lens, framed.middle,
                  glm::clamp(Vec2(-actors.side * lookRoom, settings.screenY.evaluate(inputs)), -1.0, 1.0)};
    View &view = staged.view;
    const Vec3 heading = headingAround(actors, settings.angle.evaluate(inputs),
                                       std::clamp(settings.elevation.evaluate(inputs), -85.0, 85.0));
    if (type == StageType::Shoulder) {
        standAtShoulder(staged, framed, size, settings, actors, inputs, screenAspect);
    } else {
        const double depth = type == StageType::Single
                                 ? depthFor(framed.half, size, view, screenAspect)
                                 : depthOfBoth({framed, portionOf(*actors.other, share)}, staged.point,
                                               horizon.axesOf(horizon.headingOf(-heading)),
                                               ScreenSpace(view, screenAspect).tangents() * size);
        view.position = staged.point + heading * (std::max(depth, 1.0) * slant(staged, screenAspect));
    }

    const Vec3 way = horizon.axes.toLocal(staged.point - view.position);
    if (view.projection == Projection::Orthographic)
        view.orthoWidth = 2 * glm::length(way) / slant(staged, screenAspect) * std::tan(radians(view.fov) / 2);
    view.rotation = ScreenSpace(view, screenAspect).rotationShowing(way, staged.screen);
    return staged;
}

void restage(View &view, const Vec3 &eye, const Staged &staged, const Actors &actors, double screenAspect)
{
    constexpr double widest = 100;
    const Vec3 head = headOf(actors.role);
    const double kept = saturate(glm::distance(eye, head) / std::max(glm::distance(view.position, head), 1.0));
    const auto showing = [&](const Vec3 &point) {
        const Vec3 way = actors.horizon().axes.toLocal(point - view.position);
        return ScreenSpace(view, screenAspect)
            .rotationShowing(glm::length(way) < 1 ? Vec3(1, 0, 0) : way, staged.screen);
    };
    const Rotation before = showing(staged.point);
    view.position = eye;
    const double wanted = std::tan(radians(view.fov) / 2) / std::max(kept, 0.01);
    if (view.projection == Projection::Perspective)
        widen(view, 1 / std::max(kept, 0.01), std::max(widest, view.fov));
    // What no longer fits is given up from the far end, so that the head stays.
    view.rotation =
        wrapped(view.rotation - before +
                showing(lerp(head, staged.point, kept * saturate(std::tan(radians(view.fov) / 2) / wanted))));
}

} // namespace jibarm
