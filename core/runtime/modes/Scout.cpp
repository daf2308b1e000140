#include "runtime/modes/Scout.h"

#include "runtime/collision/Solver.h"

namespace jibarm {

namespace {

/// A long sequence takes its side by how it begins, so that starting it costs a bounded number of queries.
constexpr size_t mostScouted = 16;

bool movesInTime(const Mode &mode)
{
    const StageSettings &stage = mode.stage;
    const auto varies = [](const Value &value) { return value.over.index == ModeTimeParameter; };
    const auto anyVaries = [&](const Value3 &values) { return std::any_of(values.begin(), values.end(), varies); };
    return varies(stage.portion) || varies(stage.size) || varies(stage.angle) || varies(stage.elevation) ||
           varies(stage.behind) || varies(stage.gap) || varies(mode.lens.fov) || varies(mode.lens.focalLength) ||
           varies(mode.pivot.railOffset) || anyVaries(mode.arm.offset) || anyVaries(mode.pivot.worldOffset);
}

} // namespace

void Scout::takeSide(const Sequence &sequence, LineSide wanted)
{
    m_roles.setSide({});
    std::array<const Entry<RoleSettings> *, 2> ends{};
    for (const Entry<RoleSettings> &role : sequence.roles) {
        if (!ends[0] || leads(role, *ends[0]))
            ends = {&role, ends[0]};
        else if (!ends[1] || leads(role, *ends[1]))
            ends[1] = &role;
    }
    const SubjectBody *first = ends[0] ? m_roles.bodyOf(ends[0]->key) : nullptr;
    if (!first)
        return;
    Actors actors{*first};
    if (const SubjectBody *second = ends[1] ? m_roles.bodyOf(ends[1]->key) : nullptr)
        actors.other = *second;
    const Vec3 right = actors.line().right;
    const bool isLeft = wanted == LineSide::Auto ? glm::dot(m_frame.previousView.position - first->position, right) < -1
                                                 : wanted == LineSide::Left;
    const Vec3 side = isLeft ? -right : right;
    m_roles.setSide(side);
    if (wanted != LineSide::Auto)
        return;

    const auto faults = [&] {
        double sum = 0;
        for (size_t i = 0; i < std::min(sequence.shots.size(), mostScouted); ++i) {
            const Choice choice = choose(sequence.shots[i], sequence);
            sum += choice.merit < 1 ? 1000 * (2 - choice.merit) : double(choice.rank);
        }
        return sum;
    };
    if (const double here = faults(); here > 0) {
        m_roles.setSide(-side);
        // Rounding must not tell two sides apart that are as bad as each other.
        if (faults() > here - 0.5)
            m_roles.setSide(side);
    }
}

int Scout::modeFor(const SequenceShot &shot, const Sequence &sequence) const
{
    return shot.choice(shot.alternatives.empty() ? 0 : choose(shot, sequence).rank).index;
}

Shot Scout::preview(int mode, double modeTime) const
{
    ModeFrame frame = m_frame;
    frame.inputs.modeTime = modeTime;
    frame.dt = 0;
    return ModeState().idle(m_set.modes[mode], frame);
}

Vec3 Scout::standOf(int mode, double modeTime) const
{
    ModeFrame frame = m_frame;
    frame.inputs.modeTime = modeTime;
    frame.explanation = nullptr;
    Shot shot = ModeState().update(m_set.modes[mode], frame);
    if (!frame.ticks || shot.tether.weight <= 0)
        return shot.view.position;
    // A following mode leaves the walls to the solver.
    changeHorizon(shot, frame.horizon);
    const double radius = nearRadius(shot.view, frame.screenAspect) + 0.5;
    const Vec3 solved = Solver().update({shot.tether, shot.view, radius, frame.probe, *frame.ticks}).eye;
    return shot.view.position + (solved - shot.view.position - shot.tether.aside) * shot.tether.weight;
}

bool Scout::isCutOff(const Vec3 &point) const
{
    const View &last = m_frame.previousView;
    const double radius = nearRadius(last, m_frame.screenAspect);
    // An eye that a wall has stopped stands against it, or right on it, where rounding would say which side it is on.
    const Vec3 end = point + unitOr(last.position - point, Vec3(0)) * 0.1;
    const std::optional<Hit> hit = m_frame.probe.sweepOrRay(last.position, end, radius, solids);
    return hit && (glm::distance(hit->center, end) > radius || m_frame.probe.sweep(hit->center, end, 0, solids));
}

Scout::Choice Scout::choose(const SequenceShot &shot, const Sequence &sequence) const
{
    Choice best;
    for (size_t rank = 0; rank < shot.choiceCount() && best.merit < 1; ++rank) {
        if (const double merit = meritOf(shot.choice(rank).index, shot, sequence); merit > best.merit)
            best = {rank, merit};
    }
    return best;
}

double Scout::meritOf(int mode, const SequenceShot &shot, const Sequence &sequence) const
{
    const Mode &settings = m_set.modes[mode];
    if (settings.pivot.followsSubject())
        return 1;

    constexpr double interval = 0.25;
    const int steps = movesInTime(settings) ? int(std::clamp(shot.duration / interval, 1.0, 12.0)) : 0;
    const SubjectBody *role = m_roles.bodyOf(settings.stage.role);
    const SubjectBody *other = m_roles.bodyOf(settings.stage.other);
    double merit = 1;
    for (int step = 0; step <= steps; ++step) {
        const View view = preview(mode, shot.start + shot.duration * step / std::max(steps, 1)).view;
        const auto look = [&](const SubjectBody *body, const SubjectBody *partner) {
            merit = body ? std::min(merit, sightOf(*body, partner, view)) : merit;
        };
        if (settings.isStaged()) {
            look(role, other);
            look(settings.stage.type == StageType::Both ? other : nullptr, role);
            continue;
        }
        for (const Entry<RoleSettings> &each : sequence.roles)
            look(m_roles.bodyOf(each.key), nullptr);
        look(sequence.roles.empty() ? &m_frame.subject : nullptr, nullptr);
    }
    // Pulled in, a shot of two loses one of them or ends up in their head.
    return merit < 1 && settings.isStaged() && settings.stage.type != StageType::Single ? merit / 4 : merit;
}

double Scout::sightOf(const SubjectBody &body, const SubjectBody *partner, const View &view) const
{
    constexpr double hidden = 0.001;
    const Vec3 &eye = view.position;
    const Vec3 face = faceOf(body, eye);
    const auto isAnActor = [&](const Vec3 &point) {
        return std::any_of(m_roles.actors().begin(), m_roles.actors().end(),
                           [&](const Roles::Actor &actor) { return actor.body.distanceTo(point) < skin; });
    };
    for (const Roles::Actor &actor : m_roles.actors()) {
        // A target that is only a camera has no body in the game.
        const bool isThere = &actor.body == partner || actor.body.object || actor.name.is(playerTargetName);
        if (isThere && actor.body.position != body.position && standsBetween(actor.body, face, eye))
            return hidden;
    }

    Probe probe = m_frame.probe.around(body, partner);
    // Actors have been seen to above, by their shape and not by their capsules.
    if (const auto passer = probe.sweep(eye, face, 0, {.world = false}); passer && !isAnActor(passer->center))
        return hidden;
    const double radius = eyeRadius(view, m_frame.screenAspect);
    if (!probe.sweep(face, eye, headRadius(body) / 2, solids) && !probe.sweep(eye, eye, radius, solids))
        return 1;
    const std::optional<Hit> hit = probe.sweepOrRay(face, eye, radius, solids);
    return std::clamp(hit ? hit->fraction : 1, 0.01, 0.99);
}

} // namespace jibarm
