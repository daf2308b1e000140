#include "runtime/modes/Shot.h"

#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

Tether blendTethers(const Shot &from, const Shot &to, double weight, const Vec3 &eye)
{
    const Tether &a = from.tether;
    const Tether &b = to.tether;
    const double total = lerp(a.weight, b.weight, weight);
    if (total <= 0)
        return {};
    const double share = b.weight * weight / total;
    Tether tether{.weight = total, .target = share > 0 ? b.target : a.target};
    if (a.weight < 1 || b.weight < 1)
        tether.aside = lerp(from.view.position + a.aside, to.view.position + b.aside, share) - eye;
    for (double Tether::*number : {&Tether::kept, &Tether::maxHidden, &Tether::grace, &Tether::reportBelow,
                                   &Tether::turns, &Tether::showsSubject})
        tether.*number = lerp(a.*number, b.*number, share);
    tether.framed = tether.turns > 0 ? lerp(a.framed, b.framed, b.turns * share / tether.turns) : Vec3();
    return tether;
}

} // namespace

Shot placedShot(const View &view)
{
    return {.view = view, .control = view.rotation, .anchor = view.position};
}

void changeHorizon(Shot &shot, const Horizon &from, const Horizon &to)
{
    if (from == to)
        return;
    shot.view.rotation = to.toLocal(from.toWorld(shot.view.rotation));
    shot.tumble = std::max(shot.tumble, from.tiltFrom(to));
    shot.arc = {};
}

Rotation firstTurn(const Shot &from, const Shot &to)
{
    Rotation turn = wrapped(to.view.rotation - from.view.rotation);
    const double start = from.view.rotation.yaw;
    const double end = to.view.rotation.yaw;
    for (const YawArc &arc : {from.arc, to.arc}) {
        const auto isInside = [&](double yaw) { return std::abs(wrapAngle(arc.limit(yaw) - yaw)) < 1e-6; };
        if (!arc.isLimited() || !isInside(start) || !isInside(end))
            continue;
        turn.yaw = wrapAngle(end - arc.middle()) - wrapAngle(start - arc.middle());
    }
    return turn;
}

Shot blendShots(const Shot &from, const Shot &to, const Rotation &turn, double weight)
{
    if (weight <= 0)
        return from;
    if (weight >= 1)
        return to;
    Shot shot = to;
    shot.view = blendViews(from.view, to.view, weight);
    shot.view.rotation = wrapped(from.view.rotation + turn * weight);
    shot.tumble = std::max(from.tumble, to.tumble);
    if (shot.tumble > 0)
        shot.view.rotation =
            slerp(shot.view.rotation, slerp(from.view.rotation, to.view.rotation, weight), shot.tumble);
    shot.control = wrapped(from.control + wrapped(to.control - from.control) * weight);
    shot.tether = blendTethers(from, to, weight, shot.view.position);
    shot.modifiers = lerp(from.modifiers, to.modifiers, weight);
    shot.staged = lerp(from.staged, to.staged, weight);
    shot.tracksFocus = lerp(from.tracksFocus, to.tracksFocus, weight);
    shot.tooClose = from.tooClose || to.tooClose;

    // A point between a placed camera and a subject may lie in a wall; the subject's safe point never does.
    const bool mixed = from.placed != to.placed;
    shot.placed = from.placed && to.placed;
    shot.anchor = mixed ? (from.placed ? to : from).anchor : lerp(from.anchor, to.anchor, weight);
    shot.needsSight = !mixed && from.needsSight && to.needsSight;
    return shot;
}

void Shot::keep(Archive &archive)
{
    archive.keep("view", view);
    archive.keep("control", control);
    archive.keep("yawMin", arc.low);
    archive.keep("yawMax", arc.high);
    archive.keep("pivot", pivot);
    archive.keep("framed", framed);
    archive.keep("anchor", anchor);
    archive.keep("placed", placed);
    archive.keep("needsSight", needsSight);
    archive.keep("tether", tether);
    archive.keep("tumble", tumble, 0.0, 1.0);
    archive.keep("modifiers", modifiers);
    archive.keep("staged", staged, 0.0, 1.0);
    archive.keep("tracksFocus", tracksFocus, 0.0, 1.0);
    archive.keep("tooClose", tooClose);
}

} // namespace jibarm
