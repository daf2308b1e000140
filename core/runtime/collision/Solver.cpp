#include "runtime/collision/Solver.h"

#include "runtime/collision/ArmCollision.h"
#include "runtime/math/Follow.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

/// The springs' rates, a second: the arm going in, stopping, and going out, and the eye coming back onto it.
constexpr double inRate = 6;
constexpr double brakeRate = 12;
constexpr double outRate = 5.5;
constexpr double offsetRate = 11;
constexpr double topSpeed = 700;
/// The arm is also tried where it will be after this long, and may then be this much too long.
constexpr double lookAhead = 0.25;
constexpr double forgiven = 40;
constexpr double widestTurn = 70;
constexpr double widestTilt = 5;
/// Between these angles off its arm, an eye that a wall holds gives the arm up.
constexpr double strayFrom = 10;
constexpr double strayTo = 30;
/// What is only foreseen or brushed brings the eye no closer than this.
constexpr double shortestByChoice = 100;
/// How much of a wall's deflection the springs keep. With all of it, each bump aims the eye at the next one.
constexpr double deflectionAlong = 0.2;
constexpr double deflectionAcross = 0.5;
/// The arm shortens by this many cm/s for each centimeter that a wall has held the eye back, which frees it of bumps.
constexpr double shyness = 16;
constexpr double shyWithin = 80;
constexpr double smoothingRate = 20;
constexpr double contactTime = 0.05;
/// After a longer hitch it begins afresh.
constexpr int mostTicks = 30;
constexpr int mostSettlingTicks = 300;
constexpr int stillTicks = 6;
constexpr double unseen = 1e-3;
/// Against a wall, an eye that would move less than this stays where it is.
constexpr double shortestCreep = 0.1;

} // namespace

Solver::Change Solver::Change::between(const Wish &from, const Wish &to)
{
    return {to.anchor - from.anchor, turnBetween(from.axes, to.axes), to.arm - from.arm, to.center - from.center};
}

Solver::Change Solver::Change::plus(const Change &other, double scale) const
{
    return {anchor + other.anchor * scale, turn + other.turn * scale, arm + other.arm * scale,
            center + other.center * scale};
}

Solver::Wish Solver::Change::after(const Wish &wish) const
{
    return {wish.anchor + anchor, turned(wish.axes, turn), wish.arm + arm, wish.center + center};
}

void Solver::Body::measureFrom(const Wish &wish)
{
    const Vec3 local = wish.axes.toLocal(eye - wish.anchor);
    share = saturate(glm::dot(local, wish.arm) / std::max(glm::dot(wish.arm, wish.arm), 1.0));
    offset = local - wish.arm * share;
}

Solver::Result Solver::update(const Frame &frame)
{
    const Ticks &ticks = frame.ticks;
    const Axes axes = axesOf(frame.view.rotation);
    const Vec3 wanted = frame.view.position + frame.tether.aside;
    const SubjectBody &subject = frame.probe.body();
    Vec3 anchor = safePoint(subject, frame.radius + skin + 1, wanted, axes.forward);
    // A game may push its capsule into a wall, and the anchor must not end up on the far side.
    if (glm::distance(anchor, subject.position) > unseen && frame.probe.sweep(subject.position, anchor, 0, solids))
        anchor = subject.position;
    const Wish wish{anchor, axes, axes.toLocal(wanted - anchor), subject.position};

    Result result{.anchor = anchor};
    if (std::exchange(m_isDistrusted, false) && frame.probe.sweep(m_body.eye, anchor, 0, solids))
        reset();
    const bool begins = !m_hasBegun || ticks.last() - ticks.first() > mostTicks;
    if (begins) {
        const std::optional<Vec3> before = m_hasBegun ? std::optional(m_body.eye) : std::nullopt;
        begin(frame, wish);
        // Where the sphere does not fit on the arm, only playing on finds the place where it rests.
        for (int index = 1, still = m_contact > 0 ? 0 : stillTicks; index <= mostSettlingTicks && still < stillTicks;
             ++index) {
            const Vec3 eye = m_body.eye;
            still = tick(frame, wish, index % 2 == 0) ? stillTicks : m_body.eye == eye ? still + 1 : 0;
        }
        result.cut = before && frame.probe.sweep(*before, m_body.eye, 0, solids);
    } else if (ticks.dt() > 0) {
        result.cut = playTicks(frame, wish);
    } else if (glm::distance(m_lastFrame.eye(), wanted) > unseen) {
        // A paused game may still turn its camera, which then takes a tick at each update.
        result.cut = tick(frame, wish, true);
    }
    m_lastFrame = wish;

    // The rest of the frame is played on a copy, so that ticks do not depend on where frames fall.
    Body body = m_body;
    const bool isOnTick = ticks.sinceTick() <= Ticks::slack || begins;
    if (!isOnTick)
        move(body, frame, wish, ticks.sinceTick());
    result.eye = body.share == 1 && body.offset == Vec3(0) ? wanted : body.eye;
    result.kept = body.share;
    result.sees = isOnTick && m_chase.hiddenTime() == 0;
    if (result.eye != wanted)
        result.trace = m_trace;
    return result;
}

void Solver::begin(const Frame &frame, const Wish &wish)
{
    *this = {};
    m_hasBegun = true;
    m_lastTick = wish;
    m_recentShares.fill(openShare(frame, wish));
    m_goal = m_body.share = std::min(m_recentShares[0], frame.tether.kept);
    m_body.eye = m_body.eyeOn(wish);
    m_contact = frame.probe.sweep(m_body.eye, m_body.eye, frame.radius, solids) ? contactTime : 0;
    m_chase.look(frame.probe, m_body.eye, wish.anchor);
}

bool Solver::playTicks(const Frame &frame, const Wish &wish)
{
    // Ticks that fall between frames are on the parabola through the last three, which halves how far frame rates
    // differ.
    const Ticks &ticks = frame.ticks;
    const double dt = ticks.dt();
    const Change change = Change::between(m_lastFrame, wish);
    const double lastStep = std::exchange(m_lastStep, dt);
    const Change lastChange = std::exchange(m_lastChange, change);
    const bool bends = lastStep > dt / 8;
    const Change bend = bends ? change.plus(lastChange, -dt / lastStep) : Change();
    bool jumped = false;
    for (std::int64_t index = ticks.first() + 1; index <= ticks.last(); ++index) {
        const double at = ticks.fractionOf(index);
        const Change part = Change().plus(change, at).plus(bend, at * (at - 1) * dt / (dt + lastStep));
        jumped = tick(frame, at == 1 ? wish : part.after(m_lastFrame), index % 2 == 0) || jumped;
    }
    return jumped;
}

bool Solver::tick(const Frame &frame, const Wish &wish, bool isBeat)
{
    const double blend = decayFraction(smoothingRate, Ticks::step);
    m_subjectVelocity = lerp(m_subjectVelocity, (wish.center - m_lastTick.center) / Ticks::step, blend);
    m_turnRate = lerp(m_turnRate, turnBetween(m_lastTick.axes, wish.axes) / Ticks::step, blend);

    const std::optional<Hit> contact = move(m_body, frame, wish, Ticks::step);
    m_contact = contact ? contactTime : std::max(0.0, m_contact - Ticks::step);
    m_lastTick = wish;
    if (m_trace && m_contact == 0 && !m_chase.isOn() && m_body.shareSpeed > 0)
        m_trace->doing = SolverTrace::Doing::Returning;
    if (isBeat)
        chooseGoal(frame, wish);
    if (contact)
        m_trace = {SolverTrace::Doing::Sliding, contact->object, contact->center};

    const Tether &tether = frame.tether;
    if (const std::optional<Hit> hit = m_chase.look(frame.probe, m_body.eye, wish.anchor)) {
        if (m_chase.hiddenTime() > tether.grace)
            m_chase.pursue(frame.probe, *hit, m_body.eye, wish.anchor, frame.radius);
        if (m_chase.isOn())
            m_trace = {SolverTrace::Doing::Chasing, hit->object, m_chase.goal()};
    }

    // A game may move its subject far away and not say so.
    constexpr double farthestBehind = 500;
    const bool jumps = m_chase.hiddenTime() > tether.maxHidden + tether.grace - Ticks::step / 2 ||
                       glm::distance(m_body.eye, wish.anchor) > glm::length(wish.arm) * 1.5 + farthestBehind;
    if (jumps) {
        const std::optional<SolverTrace> cause = m_trace;
        begin(frame, wish);
        m_trace = cause;
    }
    return jumps;
}

std::optional<Hit> Solver::move(Body &body, const Frame &frame, const Wish &wish, double dt) const
{
    const Body before = body;
    if (!m_chase.isOn())
        spring(body, wish, dt);
    const Vec3 to = m_chase.isOn()
                        ? body.eye + m_chase.steer(body.eye, body.velocity, glm::length(m_subjectVelocity), dt) * dt
                        : body.eyeOn(wish);
    const Slid slid = slide(frame.probe, before.eye, to, frame.radius, dt);
    body.eye = slid.position;
    if (slid.contact && !slid.wasPushed && !m_chase.isOn()) {
        // A wall may hold the eye back, but not fling it aside.
        const Vec3 moved = body.eye - before.eye;
        const double aside = glm::distance(moved, nearestOnSegment(moved, {}, wish.eye() - m_lastTick.eye()));
        if (aside > topSpeed * dt)
            body.eye = before.eye + moved * (topSpeed * dt / aside);
    }
    if (slid.contact && glm::distance(body.eye, before.eye) < shortestCreep &&
        glm::distance(wish.eye(), m_lastTick.eye()) < unseen) {
        body = {before.eye, {}, before.share, 0, before.offset};
        return slid.contact;
    }
    body.velocity = (body.eye - before.eye) / dt;
    if (m_chase.isOn() || slid.contact) {
        // The springs go on from what really happened.
        body.measureFrom(wish);
        const bool chases = m_chase.isOn();
        body.shareSpeed = lerp(body.shareSpeed, (body.share - before.share) / dt, chases ? 1 : deflectionAlong);
        body.offsetSpeed = lerp(body.offsetSpeed, (body.offset - before.offset) / dt, chases ? 1 : deflectionAcross);
        if (!chases) {
            const double length = std::max(glm::length(wish.arm), 1.0);
            const double room = saturate(2 * (body.share * length / shortestByChoice - 1));
            const double closeness =
                1 - glm::smoothstep(shyWithin / 2, shyWithin, glm::distance(body.eye, slid.contact->center));
            body.shareSpeed -= shyness * glm::distance(body.eye, to) * room * closeness / length;
        }
    }
    return slid.contact;
}

void Solver::spring(Body &body, const Wish &wish, double dt) const
{
    const double length = glm::length(wish.arm);
    if (std::abs(body.share - m_goal) * length + glm::length(body.offset) < unseen &&
        std::abs(body.shareSpeed) * length + glm::length(body.offsetSpeed) < 10 * unseen) {
        body = {body.eye, body.velocity, m_goal};
        return;
    }
    const auto capOf = [&](double along, const Vec3 &across) {
        return std::min(1.0, topSpeed / std::max(std::hypot(along * length, glm::length(across)), 1e-9));
    };
    const double share = body.share;
    const Vec3 offset = body.offset;
    const double slowing = capOf(body.shareSpeed, body.offsetSpeed);
    body.shareSpeed *= slowing;
    body.offsetSpeed *= slowing;
    // Rounding must not choose the rate for an eye that is held where it is.
    const double rate = m_goal < share - 1e-9 ? inRate : body.shareSpeed < -1e-9 ? brakeRate : outRate;
    dampedStep(body.share, body.shareSpeed, m_goal, rate, dt);
    dampedStep(body.offset, body.offsetSpeed, Vec3(0), offsetRate, dt);
    if (const double cap = capOf((body.share - share) / dt, (body.offset - offset) / dt); cap < 1) {
        body.share = lerp(share, body.share, cap);
        body.offset = lerp(offset, body.offset, cap);
    }
    if (body.share != saturate(body.share)) {
        body.share = saturate(body.share);
        body.shareSpeed = 0;
    }
}

double Solver::openShare(const Frame &frame, const Wish &wish)
{
    const double radius = frame.radius + skin;
    std::optional<Hit> hit = frame.probe.sweep(wish.anchor, wish.eye(), radius, solids);
    // The subject is in a gap that the sphere does not fit, or a game has pushed it into a wall.
    const bool isTight = hit && hit->beganInside;
    if (isTight)
        hit = frame.probe.sweep(wish.anchor, wish.eye(), 0, solids);
    if (!hit)
        return 1;
    if (m_contact == 0 && !m_chase.isOn() && hit->fraction <= m_body.share + 0.01)
        m_trace = {SolverTrace::Doing::Avoiding, hit->object, hit->center};
    return isTight ? std::max(0.0, hit->fraction - radius / std::max(glm::length(wish.arm), 1.0)) : hit->fraction;
}

void Solver::chooseGoal(const Frame &frame, const Wish &wish)
{
    const Tether &tether = frame.tether;
    const double length = std::max(glm::length(wish.arm), 1.0);
    double open = openShare(frame, wish);
    // Grace is for what passes between the camera and the subject, never for what the camera itself runs into.
    m_blocked = open == 1 ? 0 : m_contact > 0 ? tether.grace : m_blocked + 2 * Ticks::step;
    if (m_blocked < tether.grace)
        open = 1;

    // A flick does not go on, and a look up or down is short: foreseeing more would meet the floor on open ground.
    Vec3 turn = limited(m_turnRate * lookAhead, radians(widestTurn));
    const Vec3 across = unitOr(glm::cross(frame.probe.body().up, wish.axes.forward), {});
    const double tilt = glm::dot(turn, across);
    turn += across * (std::clamp(tilt, -radians(widestTilt), radians(widestTilt)) - tilt);
    Wish later = Change{m_subjectVelocity * lookAhead, turn}.after(wish);
    if (tether.grace == 0 && glm::distance(later.eye(), wish.eye()) > forgiven / 4) {
        if (const auto stop = frame.probe.sweep(wish.anchor, later.anchor, frame.radius + skin + 0.5, solids))
            later.anchor = lerp(wish.anchor, later.anchor, stop->fraction);
        open = std::min(open, std::max(shortestByChoice / length, openShare(frame, later) + forgiven / length));
    }
    // It waits for all of these before it goes back out, or a row of posts would pump the arm.
    std::move_backward(m_recentShares.begin(), m_recentShares.end() - 1, m_recentShares.end());
    m_recentShares[0] = open;
    const double held = *std::min_element(m_recentShares.begin(), m_recentShares.end());
    m_goal = std::min({tether.kept, open, std::max(held, m_body.share)});
    if (m_contact > 0) {
        // The farther a wall holds the eye from its arm, the sooner the subject leaves the picture.
        const double astray = degrees(std::atan2(glm::length(m_body.offset), m_body.share * length));
        m_goal *= saturate((strayTo - astray) / (strayTo - strayFrom));
    }
}

void Solver::moveTo(const Vec3 &eye)
{
    m_body = {eye};
    m_body.measureFrom(m_lastFrame);
}

void Solver::carry(const Displacement &displacement)
{
    m_chase.carry(displacement);
    m_body.eye = displacement.apply(m_body.eye);
    for (Vec3 *vector : {&m_body.velocity, &m_subjectVelocity, &m_turnRate, &m_lastChange.anchor, &m_lastChange.turn,
                         &m_lastChange.center})
        *vector = displacement.turn(*vector);
    for (Wish *wish : {&m_lastFrame, &m_lastTick}) {
        wish->anchor = displacement.apply(wish->anchor);
        wish->center = displacement.apply(wish->center);
        for (Vec3 *axis : {&wish->axes.forward, &wish->axes.right, &wish->axes.up})
            *axis = displacement.turn(*axis);
    }
}

void Tether::keep(Archive &archive)
{
    archive.keep("weight", weight, 0.0, 1.0);
    archive.keep("aside", aside);
    archive.keep("kept", kept, 0.0, 1.0);
    archive.keep("maxHidden", maxHidden);
    archive.keep("grace", grace);
    archive.keep("reportBelow", reportBelow);
    archive.keep("turns", turns, 0.0, 1.0);
    archive.keep("framed", framed);
    archive.keep("showsSubject", showsSubject, 0.0, 1.0);
    archive.keep("target", target);
}

void Solver::Wish::keep(Archive &archive)
{
    archive.keep("anchor", anchor);
    archive.keep("forward", axes.forward);
    archive.keep("right", axes.right);
    archive.keep("up", axes.up);
    archive.keep("arm", arm);
    archive.keep("center", center);
}

void Solver::Change::keep(Archive &archive)
{
    archive.keep("anchor", anchor);
    archive.keep("turn", turn);
    archive.keep("arm", arm);
    archive.keep("center", center);
}

void Solver::Body::keep(Archive &archive)
{
    archive.keep("eye", eye);
    archive.keep("velocity", velocity);
    archive.keep("share", share, 0.0, 1.0);
    archive.keep("shareSpeed", shareSpeed);
    archive.keep("offset", offset);
    archive.keep("offsetSpeed", offsetSpeed);
}

void Solver::keep(Archive &archive)
{
    archive.keep("hasBegun", m_hasBegun);
    archive.keep("isDistrusted", m_isDistrusted);
    archive.keep("lastFrame", m_lastFrame);
    archive.keep("lastChange", m_lastChange);
    archive.keep("lastStep", m_lastStep, 0.0, 1.0);
    archive.keep("lastTick", m_lastTick);
    archive.keep("subjectVelocity", m_subjectVelocity);
    archive.keep("turnRate", m_turnRate);
    archive.keep("body", m_body);
    std::vector<double> shares(m_recentShares.begin(), m_recentShares.end());
    archive.keep("recentShares", shares);
    for (size_t i = 0; i < m_recentShares.size(); ++i)
        m_recentShares[i] = i < shares.size() ? saturate(shares[i]) : 1;
    archive.keep("goal", m_goal, 0.0, 1.0);
    archive.keep("blocked", m_blocked);
    archive.keep("contact", m_contact, 0.0, contactTime);
    archive.keep("chase", m_chase);
}

} // namespace jibarm
