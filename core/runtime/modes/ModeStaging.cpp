// The part of a mode that stands relative to roles.

#include "runtime/modes/ModeState.h"

#include "runtime/state/Archive.h"

namespace jibarm {

bool ModeState::isRecast(const Mode &mode, const Roles &roles) const
{
    const auto differs = [&](const Ref &role, const Name &taken) {
        return roles.bodyOf(role) && !taken.is(roles.targetOf(role.index));
    };
    return m_cast && (differs(mode.stage.role, m_cast->role) || differs(mode.stage.other, m_cast->other));
}

/// It keeps the actors that it began with, so that it holds still while it blends out after they have swapped roles.
/// One that is gone stays where it last was, and the subject serves for one that was never there.
void ModeState::updateCast(const Mode &mode, const ModeFrame &frame)
{
    const bool begins = !m_cast;
    const Roles *roles = frame.roles;
    if (begins) {
        const auto targetOf = [&](const Ref &role) {
            return roles && roles->bodyOf(role) ? Name(roles->targetOf(role.index)) : Name();
        };
        m_cast = Cast{targetOf(mode.stage.role), targetOf(mode.stage.other)};
    }
    Actors &actors = m_cast->actors;
    if (const SubjectBody *body = m_cast->role.empty() || !roles ? &frame.subject : roles->bodyNamed(m_cast->role))
        actors.role = *body;
    if (const SubjectBody *body = roles ? roles->bodyNamed(m_cast->other) : nullptr)
        actors.other = *body;
    if (begins) {
        const bool hasSide = roles && roles->side() != Vec3(0);
        const Vec3 toward = hasSide ? roles->side() * 1e3 : frame.previousView.position - actors.role.position;
        actors.side = glm::dot(toward, actors.line().right) < -1 ? -1 : 1;
    }
    m_horizon = actors.horizon();
}

void ModeState::keepInSight(const Mode &mode, const ModeFrame &frame, Wish &wish)
{
    const Actors &actors = m_cast->actors;
    View &view = wish.shot.view;
    const Vec3 wanted = view.position;
    const Vec3 face = faceOf(actors.role, wanted);
    wish.shot.anchor = face;
    wish.shot.needsSight = false;
    if (mode.collision.type == CollisionType::None || !frame.probe.hasWorld())
        return;

    // A thick sweep would give up a good shot for a lamp that is only near the line of sight.
    Probe probe = frame.probe.around(actors.role, actors.other ? &*actors.other : nullptr);
    const double radius = eyeRadius(view, frame.screenAspect);
    const bool isOpen = !probe.sweep(face, wanted, 0, solids) && !probe.sweep(wanted, wanted, radius, solids);
    const ArmCollision::Result fitted = m_collision.sweep(
        {mode.collision, probe, face, wanted, frame.dt, frame.explanation, frame.mode}, glm::distance(face, wanted),
        isOpen ? 0 : radius, mode.collision.recoverySpeed.evaluate(frame.inputs));
    if (fitted.kept >= 1)
        return;
    restage(view, fitted.position, *wish.staged, actors, frame.screenAspect);
    if (frame.explanation)
        (*frame.explanation)[Stage::Collision] += (fitted.position - wanted) * frame.share;
}

void ModeState::Cast::keep(Archive &archive)
{
    Subject first{actors.role};
    std::optional<Subject> second = actors.other ? std::optional(Subject{*actors.other}) : std::nullopt;
    archive.keep("first", role);
    archive.keep("second", other);
    archive.keep("firstBody", first);
    archive.keep("secondBody", second);
    archive.keep("side", actors.side, -1.0, 1.0);
    actors.role = first;
    actors.other = second;
    if (archive.isLoading()) {
        for (SubjectBody *body : {&actors.role, actors.other ? &*actors.other : &actors.role})
            body->up = unitOr(body->up, worldUp);
    }
}

} // namespace jibarm
