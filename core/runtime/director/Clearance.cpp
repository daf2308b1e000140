#include "runtime/director/Clearance.h"

#include "runtime/collision/Guard.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

/// The rotation that shows from `eye` what the shot framed from `wanted`.
Rotation reframed(const Shot &shot, const Vec3 &wanted, const Vec3 &eye, const SubjectBody &subject, double aspect)
{
    const Tether &tether = shot.tether;
    const Horizon horizon = Horizon().carriedTo(subject.up);
    const Rotation start = horizon.toLocal(shot.view.rotation);
    const Axes axes = axesOf(start);
    const ScreenSpace space(shot.view, aspect);
    // A point that passes close by the eye would whip the view around, so one farther along its line stands in.
    const double nearest = lerp(40.0, 200.0, tether.showsSubject);
    const Vec3 line = unitOr(tether.framed - wanted, {});
    const double depth = std::max(glm::distance(tether.framed, wanted), glm::dot(eye - wanted, line) + nearest);
    const Vec3 before = horizon.axes.toLocal(line * depth);
    const Vec3 after = horizon.axes.toLocal(wanted + line * depth - eye);
    if (line == Vec3(0))
        return shot.view.rotation;

    // A level view stays level. Near a pole, or rolled, only the shortest swing is sure not to spin.
    const Vec2 point = glm::clamp(space.project(axes.toLocal(before)), -1.0, 1.0);
    Rotation rotation = start + wrapped(space.rotationShowing(after, point) - space.rotationShowing(before, point));
    const double steepness = std::max(std::abs(headingOf(before).pitch), std::abs(headingOf(after).pitch));
    if (const double swings = std::max(shot.tumble * glm::smoothstep(0.0, 20.0, std::abs(start.roll)),
                                       glm::smoothstep(50.0, 70.0, steepness));
        swings > 0) {
        const Vec3 swing = swingBetween(glm::normalize(before), glm::normalize(after), axes.up);
        rotation = slerp(rotation, rotationOf(turned(axes, swing)), swings);
    }
    const auto mixed = [](const Rotation &from, const Rotation &to, double weight) {
        return std::abs(from.roll - to.roll) < 1e-6 ? from + wrapped(to - from) * weight : slerp(from, to, weight);
    };
    // A camera that is pressed against the subject looks past it.
    if (const double shows = tether.showsSubject * glm::smoothstep(20.0, 100.0, subject.distanceTo(eye)); shows > 0) {
        const Vec2 shown = space.project(axes.toLocal(horizon.axes.toLocal(subject.position - wanted)));
        const Vec3 way = horizon.axes.toLocal(subject.position - eye);
        rotation = mixed(rotation, space.rotationKeeping(rotation, way, glm::max(glm::abs(shown), subjectEdge)), shows);
    }
    return horizon.toWorld(wrapped(mixed(start, rotation, tether.turns * tether.weight)));
}

} // namespace

bool Clearance::solve(Shot &shot, const Frame &frame, Cut cut)
{
    const Tether &tether = shot.tether;
    const Ticks ticks = ticksIn(frame.dt);
    // The clock starts with the first shot, however many frames a game took to get there.
    m_phase = cut == Cut::First ? 0 : ticks.nextPhase();
    const int solved = frame.isOn && tether.weight > 0 ? tether.target : -1;
    if (std::exchange(m_solved, solved) != solved || cut >= Cut::Fresh)
        m_solver.reset();
    else if (cut == Cut::Carried)
        m_solver.distrust();
    if (solved < 0)
        return false;

    const double radius = std::max(nearRadius(shot.view, frame.screenAspect), m_lensRadius) + 0.5;
    const Solver::Result result = m_solver.update({tether, shot.view, radius, frame.probe, ticks});
    const Vec3 wanted = shot.view.position + tether.aside;
    if (tether.turns > 0 && result.eye != wanted)
        shot.view.rotation = reframed(shot, wanted, result.eye, frame.probe.body(), frame.screenAspect);
    shot.view.position += (result.eye - wanted) * tether.weight;
    shot.anchor = result.anchor;
    shot.needsSight = false;
    shot.tooClose = shot.tooClose || result.kept < tether.reportBelow;
    m_sees = result.sees && tether.weight >= 1;
    if (frame.explanation)
        frame.explanation->solver = result.trace;
    return result.cut;
}

bool Clearance::guard(Shot &shot, std::optional<View> &steady, const Vec3 &solvedEye, const Frame &frame)
{
    const bool isCarried = m_solved >= 0 && shot.tether.weight >= 1;
    const auto guarded = [&](View &view) {
        // The solver's sphere holds the pyramid, so a shake need give way only toward the sphere's center.
        if (isCarried &&
            !guardView(view, solvedEye, view.position != solvedEye, frame.screenAspect, frame.probe, false))
            return false;
        const bool cramped = guardView(view, shot.anchor, shot.needsSight, frame.screenAspect, frame.probe);
        if (isCarried && !cramped && &view == &shot.view)
            m_solver.moveTo(view.position);
        return cramped;
    };
    const Vec3 unguarded = shot.view.position;
    const bool cramped = guarded(shot.view);
    if (steady && shot.view.position != unguarded) {
        steady->fov = shot.view.fov;
        guarded(*steady);
    }
    return cramped;
}

void Clearance::keep(Archive &archive)
{
    archive.keep("solver", m_solver);
    archive.keep("phase", m_phase, -Ticks::slack, 2 * Ticks::step);
    archive.keep("solved", m_solved);
    archive.keep("lensRadius", m_lensRadius, 0.0, 1e9);
}

} // namespace jibarm
