#include "runtime/collision/ArmCollision.h"

#include "runtime/math/Follow.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

constexpr double epsilon = 1e-6;

CollisionFilter filterFor(const CollisionSettings &settings)
{
    return {.characters = settings.characters == CharacterRule::Block};
}

Vec3 feelerDirection(double pitch, double yaw)
{
    const double down = radians(pitch);
    const double aside = radians(yaw);
    return {std::cos(aside) * std::cos(down), std::sin(aside), -std::cos(aside) * std::sin(down)};
}

} // namespace

Vec3 safePoint(const SubjectBody &body, double margin, const Vec3 &camera, const Vec3 &forward)
{
    const Vec3 onLine = camera + forward * glm::dot(body.position - camera, forward);
    const Vec3 onAxis = nearestOnSegment(onLine, body.position - body.spine(), body.position + body.spine());
    const double distance = glm::distance(onLine, onAxis);
    const double room = std::max(0.0, body.radius - margin);
    return distance <= room ? onLine : lerp(onAxis, onLine, room / distance);
}

Vec3 feelerRay(const Vec3 &arm, double pitch, double yaw, const Vec3 &up)
{
    if (pitch == 0 && yaw == 0)
        return arm;
    const Horizon horizon = Horizon().carriedTo(up);
    return horizon.axesOf(horizon.headingOf(arm)).toWorld(feelerDirection(pitch, yaw)) * glm::length(arm);
}

ArmCollision::Result ArmCollision::fit(Frame frame, const Arm &arm, const ValueInputs &inputs)
{
    const CollisionSettings &settings = frame.settings;
    SubjectBody body = frame.probe.body();
    body.position = arm.center;
    const bool sweeps = settings.type == CollisionType::Sweep;
    const std::span<const Feeler> feelers = settings.feelers();
    const double radius = sweeps            ? std::max(0.0, settings.radius.evaluate(inputs))
                          : feelers.empty() ? 0
                                            : feelers[0].radius;
    Vec3 anchor = safePoint(body, radius + settings.pushOut, arm.eye, arm.forward);
    // A game may push its capsule into a wall, and the safe point must not end up on the far side.
    if (const std::optional<Hit> hit = frame.probe.sweep(body.position, anchor, radius, {.characters = false}))
        anchor = lerp(body.position, anchor, hit->fraction);

    frame.origin = !sweeps ? anchor : settings.origin == SweepOrigin::Pivot ? arm.pivot : body.position;
    frame.desired = arm.eye;
    Result result{arm.eye};
    if (settings.type == CollisionType::None)
        reset();
    else
        result = sweeps ? sweep(frame, arm.length, radius, settings.recoverySpeed.evaluate(inputs)) : feel(frame);
    result.anchor = anchor;
    return result;
}

double ArmCollision::keptOnBeat(Frame frame, const Arm &arm, const ValueInputs &inputs, const Ticks &ticks)
{
    const std::optional<Arm> last = std::exchange(m_lastArm, arm);
    frame.isOnBeat = true;
    const auto refit = [&](const Arm &then) {
        if (frame.explanation)
            frame.explanation->feelers.removeIf([&](const FeelerTrace &trace) { return trace.mode == frame.mode; });
        fit(frame, then, inputs);
    };
    m_sinceBeat += frame.dt;
    if (frame.settings.type == CollisionType::None)
        return 1;
    if (!m_settled || !last) {
        m_sinceBeat = 0;
        refit(arm);
    } else if (ticks.hasBeat() || (ticks.dt() == 0 && glm::distance(last->eye, arm.eye) > 1e-3)) {
        const double at = ticks.hasBeat() ? ticks.fractionOf(ticks.lastBeat()) : 1;
        const double after = (1 - at) * frame.dt;
        frame.dt = ticks.hasBeat() ? std::exchange(m_sinceBeat, after) - after : Ticks::step;
        refit({lerp(last->pivot, arm.pivot, at), lerp(last->eye, arm.eye, at),
               unitOr(lerp(last->forward, arm.forward, at), arm.forward), lerp(last->length, arm.length, at),
               lerp(last->center, arm.center, at)});
    }
    return m_kept >= 1 - 1e-5 ? 1 : m_kept;
}

void ArmCollision::carry(const Displacement &displacement)
{
    m_position = displacement.apply(m_position);
    if (!m_lastArm)
        return;
    m_lastArm->forward = displacement.turn(m_lastArm->forward);
    for (Vec3 *point : {&m_lastArm->pivot, &m_lastArm->eye, &m_lastArm->center})
        *point = displacement.apply(*point);
}

ArmCollision::Result ArmCollision::feel(const Frame &frame)
{
    const CollisionSettings &settings = frame.settings;
    const std::span<const Feeler> feelers = settings.feelers();
    const Vec3 arm = frame.desired - frame.origin;
    const double length = glm::length(arm);
    if (feelers.empty() || length < epsilon) {
        reset();
        return {frame.desired};
    }

    const bool canWait = mayWait(frame, m_kept, feelers[0].radius);
    double low = 1;
    double hard = 1;
    bool graced = false;
    for (size_t i = 0; i < (frame.predicts ? feelers.size() : 1); ++i) {
        const Feeler &feeler = feelers[i];
        FeelerState &state = m_feelers[i];
        const bool isMain = i == 0;
        if (!isMain && state.wait > epsilon) {
            state.wait -= frame.dt;
            continue;
        }
        if (!frame.probe.hasWorld() && !frame.explanation) {
            state = {feeler.interval / 60};
            continue;
        }
        const CollisionFilter filter{isMain || feeler.worldWeight > 0,
                                     feeler.characterWeight > 0 && filterFor(settings).characters};
        if (!filter.world && !filter.characters)
            continue;
        const Vec3 end = frame.origin + feelerRay(arm, feeler.pitch, feeler.yaw, frame.probe.body().up);
        const std::optional<Hit> hit = frame.probe.sweep(frame.origin, end, feeler.radius, filter);
        state.wait = hit ? 0 : feeler.interval / 60;
        // Once the camera is in, side feelers that each waited their own turn would pump it out and in again.
        const bool waits = canWait && (isMain || m_kept > 0.99);
        if (waitOut(frame, state, {frame.mode, int(i), frame.origin, end, feeler.radius, hit}, waits)) {
            graced = graced || isMain;
        } else if (hit) {
            const double kept = saturate(hit->fraction - settings.pushOut / length);
            const double weight = hit->kind == ObjectKind::Character ? feeler.characterWeight : feeler.worldWeight;
            low = std::min(low, isMain ? kept : 1 - weight * (1 - kept));
        }
        if (isMain)
            hard = low;
    }

    const double time = low > m_kept ? settings.timeOut : settings.timeIn;
    const double kept = m_settled && time > 0 ? lerp(m_kept, low, decayFraction(1 / time, frame.dt)) : low;
    m_kept = std::min(hard, kept);
    return finish(frame, m_kept >= 1 - 1e-5 ? 1 : m_kept, graced);
}

ArmCollision::Result ArmCollision::sweep(const Frame &frame, double armLength, double radius, double recoverySpeed)
{
    armLength = std::max(armLength, 1.0);
    const bool canWait = mayWait(frame, m_kept, radius);
    const bool wasOpen = !m_feelers[0].blockedFor && m_kept > 0;
    const std::optional<Hit> hit =
        frame.probe.sweepOrRay(frame.origin, frame.desired, radius, filterFor(frame.settings));
    const bool graced =
        waitOut(frame, m_feelers[0], {frame.mode, 0, frame.origin, frame.desired, radius, hit}, canWait);
    const bool blocked = hit && !graced;
    const double free = blocked ? hit->fraction * armLength : armLength;

    if (!m_settled || free < m_length - epsilon || (blocked && free <= m_length + epsilon)) {
        m_delay = m_settled || blocked ? frame.settings.delay : 0;
        m_length = free;
    } else {
        const double waited = std::min(m_delay, frame.dt);
        m_delay -= waited;
        // In the open the goal is the arm itself, which may be growing.
        const double before = wasOpen && !hit && frame.dt > 0 ? lerp(m_length / m_kept, free, waited / frame.dt) : free;
        if (recoverySpeed > 0)
            m_length = follow(m_length, before, free, recoverySpeed, frame.dt - waited);
        else if (m_delay <= 0)
            m_length = free;
    }
    m_kept = std::min(1.0, m_length / armLength);
    return finish(frame, m_kept, graced);
}

/// Grace is for what passes between the camera and the subject, never for what the camera itself runs into.
bool ArmCollision::mayWait(const Frame &frame, double kept, double radius) const
{
    return frame.settings.grace > 0 && m_settled &&
           !frame.probe.sweep(m_position, lerp(frame.origin, frame.desired, kept), radius, filterFor(frame.settings));
}

bool ArmCollision::waitOut(const Frame &frame, FeelerState &state, FeelerTrace trace, bool mayWait)
{
    if (!trace.hit)
        state.blockedFor.reset();
    else if (!mayWait)
        state.blockedFor = frame.settings.grace;
    else
        state.blockedFor = state.blockedFor ? *state.blockedFor + frame.dt : 0;
    trace.graced = state.blockedFor && *state.blockedFor < frame.settings.grace - epsilon;
    trace.isOnBeat = frame.isOnBeat;
    if (frame.explanation)
        frame.explanation->feelers.append(trace);
    return trace.graced;
}

ArmCollision::Result ArmCollision::finish(const Frame &frame, double kept, bool graced)
{
    m_settled = true;
    m_position = kept < 1 ? lerp(frame.origin, frame.desired, kept) : frame.desired;
    return {m_position, kept, graced};
}

void ArmCollision::Arm::keep(Archive &archive)
{
    archive.keep("pivot", pivot);
    archive.keep("eye", eye);
    archive.keep("forward", forward);
    archive.keep("length", length);
    archive.keep("center", center);
}

void ArmCollision::keep(Archive &archive)
{
    archive.keep("lastArm", m_lastArm);
    archive.keep("sinceBeat", m_sinceBeat, 0.0, 1.0);
    archive.keep("settled", m_settled);
    archive.keep("kept", m_kept);
    archive.keep("length", m_length);
    archive.keep("delay", m_delay);
    archive.keep("position", m_position);
    std::vector<FeelerState> feelers(m_feelers.begin(), m_feelers.end());
    while (!feelers.empty() && feelers.back().wait == 0 && !feelers.back().blockedFor)
        feelers.pop_back();
    archive.keepEach("feelers", feelers, [](Archive &item, FeelerState &state) {
        item.keep("wait", state.wait);
        item.keep("blockedFor", state.blockedFor);
        return true;
    });
    std::copy_n(feelers.begin(), std::min(feelers.size(), m_feelers.size()), m_feelers.begin());
}

} // namespace jibarm
