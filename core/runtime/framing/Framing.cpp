#include "runtime/framing/Framing.h"

#include "runtime/framing/Leash.h"
#include "runtime/math/Follow.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

/// Nearer than this, something has no direction or depth to speak of.
constexpr double leastDepth = 1;
constexpr double leastRoom = 0.05;

/// `edge(reach)` is how far the point has strayed when it shows that far along the axis from its screen point.
template <typename Edge>
Leash leashFor(const AimSettings &aim, int axis, const Edge &edge)
{
    const auto zone = [&](double reach) { return reach > 0 ? Vec2(edge(-reach), edge(reach)) : Vec2(0); };
    const double hard = aim.limits[axis];
    const double dead = std::min(aim.deadZone[axis], hard);
    return {zone(dead), zone(std::clamp(aim.softZone[axis], dead, hard)), zone(hard)};
}

/// Where a group and the subject do not both fit, it is the subject that stays.
bool sharesPicture(const Framing::Frame &frame)
{
    return frame.aim.at == FramedThing::Both && frame.group && frame.group->presence() > 0;
}

/// The point, or the nearest one to which the view can turn and still show the subject.
Vec3 besideSubject(const Vec3 &point, const Framing::Frame &frame, const View &view, const Vec2 &screen)
{
    const Vec3 way = frame.subjectPoint - view.position;
    const Axes arm = frame.horizon.axesOf(view.rotation);
    const Axes axes = frame.followsSubject ? turned(arm, swingBetween(arm.forward, unitOr(way, arm.forward), arm.up))
                                           : frame.horizon.axesOf(frame.horizon.headingOf(way));
    const Vec3 local = axes.toLocal(point - view.position);
    const double depth = std::max({local.x, glm::length(way) * 0.75, leastDepth});
    const Vec2 half = ScreenSpace(view, frame.screenAspect).halfSizeAt(depth);
    const Vec3 held(depth, glm::clamp(Vec2(local.y, local.z), glm::min(screen - subjectEdge, 0.0) * half,
                                      glm::max(screen + subjectEdge, 0.0) * half));
    return held == local ? point : view.position + axes.toWorld(held);
}

} // namespace

double Framing::Eased::update(double newGoal, double speed, double dt)
{
    value = value ? follow(*value, goal, newGoal, speed, dt) : newGoal;
    goal = newGoal;
    return *value;
}

void Framing::carry(const Displacement &displacement)
{
    if (!m_followsSubject)
        return;
    for (std::optional<Vec3> *point : {&m_point, &m_departure}) {
        if (*point)
            *point = displacement.apply(**point);
    }
    for (Vec3 *vector : {&m_velocity, &m_lead})
        *vector = displacement.turn(*vector);
    if (m_turnsWithSubject)
        return;
    m_twist.carry(displacement);
    if (m_turn)
        m_turn = {displacement.apply(m_turn->view), displacement.apply(m_turn->goal), displacement.apply(m_turn->arm)};
}

void Framing::findPoint(const Frame &frame, const View &view)
{
    const AimSettings &aim = frame.aim;
    const Vec3 &up = frame.horizon.up();
    const Vec3 velocity = frame.subject.velocity - up * glm::dot(frame.subject.velocity, up);
    m_lead = m_settled ? follow(m_lead, m_velocity, velocity, Vec3(aim.lookAheadSpeed), {}, frame.dt) : velocity;
    m_velocity = velocity;
    const Vec3 subject = frame.subjectPoint + m_lead * aim.lookAhead.evaluate(frame.inputs);
    const std::optional<Vec3> center =
        frame.group && aim.at != FramedThing::Subject ? frame.group->center() : std::nullopt;
    // The offset does not turn with the subject.
    const Horizon offsetFrame = frame.turnsWithSubject ? Horizon().carriedTo(frame.subject.up) : frame.horizon;
    const Vec3 offset = offsetFrame.axes.toWorld(evaluate(aim.targetOffset, frame.inputs));

    m_hasGoal = center || aim.at != FramedThing::Group;
    if (aim.at != FramedThing::Group) {
        const double share = center ? frame.group->totalShare() : 0;
        const double own = std::max(aim.subjectWeight.evaluate(frame.inputs), 1e-3);
        m_point = lerp(subject, center.value_or(subject), share / (share + own)) + offset;
    } else if (!center) {
        m_arrival = 0;
        m_departure.reset();
    } else {
        if (m_arrival <= 0 && !m_departure) {
            const double depth = glm::distance(*center + offset, view.position);
            const Vec3 aside = ScreenSpace(view, frame.screenAspect).unproject(m_screen, depth);
            const Axes axes = frame.horizon.axesOf(m_turn ? m_turn->view : view.rotation);
            const Vec3 ahead = view.position + axes.toWorld(aside);
            m_departure = aim.framing == FramingMethod::Move ? m_point.value_or(ahead) : ahead;
        }
        m_arrival = std::max(m_arrival, frame.group->presence());
        m_point = lerp(m_departure.value_or(*center + offset), *center + offset, m_arrival);
    }
}

void Framing::place(const Frame &frame, View &view)
{
    const AimSettings &aim = frame.aim;
    m_followsSubject = frame.followsSubject;
    m_turnsWithSubject = frame.turnsWithSubject;
    m_screen = glm::clamp(Vec2(aim.screenX.evaluate(frame.inputs), aim.screenY.evaluate(frame.inputs)), -1.0, 1.0);
    if (aim.fit.by == FitMethod::Fov && m_fov.value)
        zoom(view, *m_fov.value);
    const std::optional<Vec3> before = m_point;
    findPoint(frame, view);
    m_settled = true;
    if (!m_point)
        return;
    const Vec3 between = *m_point;
    const bool turnsToBoth = aim.framing == FramingMethod::Turn && sharesPicture(frame);
    if (aim.fit.by == FitMethod::Distance) {
        m_point = turnsToBoth ? besideSubject(between, frame, view, m_screen) : between;
        const double wanted = m_hasGoal ? distanceToFit(frame, view) : m_distance.goal;
        view.position -=
            fitAxes(frame, view).forward * m_distance.update(wanted, aim.fit.speed.evaluate(frame.inputs), frame.dt);
    }
    if (aim.framing == FramingMethod::Move && aim.fit.by == FitMethod::Fov && !m_fov.value && m_hasGoal)
        zoom(view, lerp(view.fov, fovToFit(frame, view), m_arrival));
    if (aim.framing == FramingMethod::Move)
        view.position += slide(frame, view, before);
    else if (turnsToBoth)
        m_point = besideSubject(between, frame, view, m_screen);
}

void Framing::aim(const Frame &frame, View &view)
{
    const FitSettings &fit = frame.aim.fit;
    if (fit.by == FitMethod::Fov && m_hasGoal) {
        const double wanted = lerp(m_fov.value ? m_fov.goal : view.fov, fovToFit(frame, view), m_arrival);
        zoom(view, m_fov.update(wanted, fit.speed.evaluate(frame.inputs), frame.dt));
    }
    if (frame.aim.framing == FramingMethod::Turn) {
        const Rotation turned = turn(frame, view);
        const Vec3 way = frame.horizon.axes.toLocal(m_point.value_or(view.position) - view.position);
        view.rotation = m_twist.update({turned.pitch, turned.yaw, view.rotation.roll}, way, view.rotation,
                                       frame.followsSubject, frame.dt);
    }
}

Vec3 Framing::slide(const Frame &frame, const View &view, const std::optional<Vec3> &before)
{
    const Axes axes = frame.horizon.axesOf(view.rotation);
    const Vec3 local = axes.toLocal(*m_point - view.position);
    const Vec3 drift = axes.toLocal(*m_point - before.value_or(*m_point));
    const Vec2 half = ScreenSpace(view, frame.screenAspect).halfSizeAt(std::max(local.x, leastDepth));
    const double speed = frame.aim.speed.evaluate(frame.inputs);
    for (int axis = 0; axis < 2 && m_hasGoal; ++axis) {
        const Leash leash = leashFor(frame.aim, axis, [](double reach) { return reach; });
        // It drifts across the screen by moving aside, and by coming nearer.
        const double last = m_halfSize[axis] > 0 ? m_halfSize[axis] : half[axis];
        const double start = m_stray[axis];
        const auto strayGiven = [&](double end) {
            const double across = (2 * drift[axis + 1] + (start + end) * (last - half[axis])) / (last + half[axis]);
            return leash.strayAfter(start, across, speed, frame.dt);
        };
        // The second part depends on where it ends up, so this guesses that the camera stays and then corrects that.
        m_stray[axis] = strayGiven(strayGiven((start * last + drift[axis + 1]) / half[axis]));
    }
    m_halfSize = half;
    Vec2 shift = Vec2(local.y, local.z) - (m_stray + m_screen + 2.0 * view.shift) * half;
    if (sharesPicture(frame)) {
        const Vec3 subject = axes.toLocal(frame.subjectPoint - view.position);
        const Vec2 room =
            ScreenSpace(view, frame.screenAspect).halfSizeAt(std::max(subject.x, leastDepth)) * subjectEdge;
        shift = glm::clamp(shift, Vec2(subject.y, subject.z) - room, Vec2(subject.y, subject.z) + room);
    }
    return axes.toWorld({0, shift.x, shift.y});
}

Rotation Framing::turn(const Frame &frame, const View &view)
{
    const Rotation arm{view.rotation.pitch, view.rotation.yaw, 0};
    const Vec3 way = frame.horizon.axes.toLocal(m_point.value_or(view.position) - view.position);
    if (!m_hasGoal || glm::length(way) < leastDepth) {
        const Rotation held = m_turn ? m_turn->view : arm;
        return m_turn.emplace(Turn{held, held, arm}).view;
    }
    const ScreenSpace space(view, frame.screenAspect);
    const Rotation goal = space.rotationShowing(way, m_screen);
    const Vec3 toSubject = frame.horizon.axes.toLocal(frame.subjectPoint - view.position);
    const auto withSubject = [&](const Rotation &rotation) {
        return sharesPicture(frame) ? space.rotationKeeping(rotation, toSubject, Vec2(subjectEdge)) : rotation;
    };
    if (!m_turn)
        return m_turn.emplace(Turn{withSubject(goal), goal, arm}).view;

    // What the player's own orbit adds is not for the zones to hold back.
    const Rotation orbit = frame.followsSubject ? wrapped(arm - m_turn->arm) : Rotation();
    const Rotation stray = wrapped(m_turn->goal - m_turn->view);
    const Rotation drift = wrapped(goal - m_turn->goal - orbit);
    const double speed = frame.aim.speed.evaluate(frame.inputs);
    Rotation turned = goal;
    for (const auto &[axis, angle] : {std::pair{0, &Rotation::yaw}, {1, &Rotation::pitch}}) {
        const Leash leash = leashFor(frame.aim, axis, [&, along = axis, which = angle](double reach) {
            Vec2 screen = m_screen;
            screen[along] += reach;
            return wrapAngle(goal.*which - space.rotationShowing(way, screen).*which);
        });
        turned.*angle -= leash.strayAfter(stray.*angle, drift.*angle, speed, frame.dt);
    }
    // The axes were eased apart, but on the screen they mix.
    const Vec2 shown = space.project(axesOf(turned).toLocal(way));
    if (const Vec2 within = glm::clamp(shown, m_screen - frame.aim.limits, m_screen + frame.aim.limits);
        within != shown)
        turned = space.rotationShowing(way, within);
    turned = withSubject(turned);
    if (frame.aim.maxTurnRate > 0) {
        // Near a pole a yaw hardly moves what the view looks at, and Twist holds back its spin. A point that
        // brushes the eye moves too fast for that.
        const double pitch = std::abs(turned.pitch);
        const double share = glm::smoothstep(50.0, 70.0, pitch) * glm::smoothstep(100.0, 200.0, glm::length(way));
        const double weight = lerp(1.0, std::cos(radians(pitch)), share);
        Rotation step = wrapped(turned - m_turn->view);
        step = limitTurn({step.pitch, step.yaw * weight, 0}, frame.aim.maxTurnRate * frame.dt);
        turned = m_turn->view + Rotation{step.pitch, step.yaw / weight, 0};
    }
    return m_turn.emplace(Turn{wrapped(turned), goal, arm}).view;
}

Axes Framing::fitAxes(const Frame &frame, const View &view) const
{
    const Vec3 way = *m_point - view.position;
    const bool turns = frame.aim.framing == FramingMethod::Turn && glm::length(way) >= leastDepth;
    return frame.horizon.axesOf(turns ? frame.horizon.headingOf(way) : view.rotation);
}

/// Calls `visit(depth, aside, radius, room, axis)` for each axis of each body, measured from the framed point.
/// A body that is fading grows out of that point.
template <typename Visit>
void Framing::forEachBody(const Frame &frame, const Axes &axes, const Visit &visit) const
{
    const auto measure = [&](const Vec3 &position, double radius, double presence) {
        const Vec3 local = axes.toLocal(position - *m_point) * presence;
        for (int axis = 0; axis < 2; ++axis) {
            for (const double side : {-1.0, 1.0}) {
                const double room = std::max(frame.aim.fit.size - side * m_screen[axis], leastRoom);
                visit(local.x, local[axis + 1] * side, radius * presence, room, axis);
            }
        }
    };
    if (frame.aim.at != FramedThing::Group)
        measure(frame.subjectPoint, frame.subject.halfHeight, 1);
    if (frame.aim.at == FramedThing::Subject || !frame.group)
        return;
    // The last members keep their places as they leave, so that the view holds rather than closes in on nothing.
    const double whole = frame.aim.at == FramedThing::Group ? frame.group->presence() / std::max(m_arrival, 1e-9) : 1;
    for (const Group::Target &target : frame.group->targets()) {
        if (target.presence() > 0)
            measure(target.position, target.radius, std::min(1.0, target.presence() / whole));
    }
}

double Framing::distanceToFit(const Frame &frame, const View &view) const
{
    const Axes axes = fitAxes(frame, view);
    const Vec2 tangents = ScreenSpace(view, frame.screenAspect).tangents();
    double needed = 0;
    forEachBody(frame, axes, [&](double depth, double aside, double radius, double room, int axis) {
        const double slope = tangents[axis] * room;
        needed = std::max(needed, (aside + radius * std::hypot(1.0, slope)) / slope - depth);
    });
    return std::clamp(needed - glm::dot(*m_point - view.position, axes.forward), 0.0, frame.mostBacking);
}

double Framing::fovToFit(const Frame &frame, const View &view) const
{
    const Axes axes = fitAxes(frame, view);
    const ScreenSpace space(view, frame.screenAspect);
    const double distance = glm::dot(*m_point - view.position, axes.forward);
    double widening = 0;
    forEachBody(frame, axes, [&](double depth, double aside, double radius, double room, int axis) {
        const double away = std::max(distance + depth, leastDepth);
        const double angle = std::atan2(aside, away) + std::asin(std::min(1.0, radius / std::hypot(aside, away)));
        const double reach = space.isOrthographic() ? aside + radius : away * std::tan(std::min(angle, radians(89)));
        widening = std::max(widening, reach / (space.halfSizeAt(away)[axis] * room));
    });
    const double fov = 2 * degrees(std::atan(std::tan(radians(view.fov) / 2) * widening));
    return std::min(std::max(fov, frame.aim.fit.narrowest), frame.aim.fit.widest);
}

void Framing::Eased::keep(Archive &archive)
{
    archive.keep("value", value);
    archive.keep("goal", goal);
}

void Framing::Turn::keep(Archive &archive)
{
    archive.keep("view", view);
    archive.keep("goal", goal);
    archive.keep("arm", arm);
}

void Framing::keep(Archive &archive)
{
    archive.keep("settled", m_settled);
    archive.keep("followsSubject", m_followsSubject);
    archive.keep("hasGoal", m_hasGoal);
    archive.keep("screen", m_screen);
    archive.keep("point", m_point);
    archive.keep("velocity", m_velocity);
    archive.keep("lead", m_lead);
    archive.keep("departure", m_departure);
    archive.keep("arrival", m_arrival);
    archive.keep("stray", m_stray);
    archive.keep("halfSize", m_halfSize);
    archive.keep("turn", m_turn);
    archive.keep("twist", m_twist);
    archive.keep("turnsWithSubject", m_turnsWithSubject);
    archive.keep("distance", m_distance);
    archive.keep("fov", m_fov);
}

} // namespace jibarm
