#include "analysis/metrics/FrameSample.h"

#include "analysis/metrics/MoveParts.h"
#include "analysis/metrics/Travel.h"

namespace jibarm {

namespace {

constexpr double unseen = 1e-3;

void collectStates(const Machine &machine, double share, std::vector<IndexedShare> &shares)
{
    for (size_t i = 0; i < machine.children().size(); ++i) {
        const Machine &child = machine.children()[i];
        if (machine.weights()[i] <= 0 && int(i) != machine.current())
            continue;
        shares.push_back({child.settings().number, share * machine.weights()[i]});
        collectStates(child, share * machine.weights()[i], shares);
    }
}

double playerWeightOf(const TargetBlender &targets)
{
    return (targets.current() == playerTarget ? 1 - targets.weight() : 0) +
           (targets.incoming() == playerTarget ? targets.weight() : 0);
}

void readModes(const Playtest &playtest, FrameSample &frame)
{
    const Camera &camera = playtest.camera();
    FrameWorkings &workings = frame.workings;
    const ModeStack &stack = camera.rig().stack();
    const ValueInputs inputs = camera.rig().inputs(camera.controlRotation());
    if (stack.layers().empty()) {
        workings.rig = camera.view();
        workings.looked = playtest.looked();
        return;
    }
    workings.rig.fov = workings.follows = 0;
    for (size_t i = 0; i < stack.layers().size(); ++i) {
        const ModeStack::Layer &layer = stack.layers()[i];
        const Mode &mode = camera.assets().modes[layer.mode];
        const double share = stack.share(i);
        frame.modes.push_back({layer.mode, share});
        workings.rig.rotation = workings.rig.rotation + layer.unwound.value_or(layer.shot.view.rotation) * share;
        workings.framed = workings.framed + layer.shot.framingTurn * share;
        workings.framing += mode.aim.framing != FramingMethod::None ? share : 0;
        workings.rig.fov += layer.shot.view.fov * share;
        workings.follows += layer.shot.placed ? 0 : share;
        if (mode.look.source == LookSource::Control && !mode.isStaged())
            workings.looked = playtest.looked();
        workings.turnsWithIt += mode.look.source == LookSource::Subject ? share : 0;
        workings.firstPerson += saturate(mode.arm.firstPerson.evaluate(inputs)) * share;
        workings.lagsTurn = workings.lagsTurn || mode.lag.rotationSpeed.evaluate(inputs) > 0;
    }
}

std::optional<FeelerHold> feelerHold(const Camera &camera, const FrameSample &frame, const FrameSample *before)
{
    std::optional<FeelerHold> hold;
    double strongest = 0;
    for (const FeelerTrace &trace : camera.explanation().feelers) {
        const auto layer = std::find_if(frame.modes.begin(), frame.modes.end(),
                                        [&](const IndexedShare &each) { return each.index == trace.mode; });
        if (!trace.hit || trace.graced || layer == frame.modes.end())
            continue;
        const double weight =
            trace.feeler == 0 ? 1 : camera.assets().modes[trace.mode].collision.feelers()[trace.feeler].worldWeight;
        const double pull = layer->share * weight * (1 - trace.hit->fraction);
        if (pull > strongest) {
            strongest = pull;
            hold = FeelerHold{trace.mode, trace.feeler, trace.hit->object};
        }
    }
    // Only the main feeler pulls the arm in at once, even where a side one asks for more.
    if (hold && before) {
        const double wasIn = glm::length(before->workings.moved[size_t(Stage::Collision)]);
        const double isIn = glm::length(camera.explanation()[Stage::Collision]);
        for (const FeelerTrace &trace : camera.explanation().feelers) {
            if (trace.feeler != 0 || trace.mode != hold->mode || !trace.hit || trace.graced || isIn <= wasIn)
                continue;
            const double asked = (1 - trace.hit->fraction) * glm::distance(trace.from, trace.to);
            if (asked > (wasIn + isIn) / 2)
                hold = FeelerHold{trace.mode, 0, trace.hit->object};
        }
    }
    if (!hold && before && glm::length(before->workings.moved[size_t(Stage::Collision)]) > unseen) {
        hold = before->workings.feeler;
        if (hold)
            hold->touches = false;
    }
    return hold;
}

/// What the view would have met where it was before the guard moved it.
std::optional<ObjectId> guardedFrom(const Playtest &playtest)
{
    const Camera &camera = playtest.camera();
    const Vec3 pushed = camera.explanation()[Stage::Guard];
    if (glm::length(pushed) <= 0)
        return std::nullopt;
    const Collision &collision = playtest.collision();
    View wanted = camera.view();
    wanted.position -= pushed;
    constexpr double margin = 0.1;
    const CollisionFilter solids{.characters = false, .skipped = playtest.ignoredObjects()};
    if (const std::optional<Hit> hit = collision.sweep(camera.view().position, wanted.position, margin, solids))
        return hit->object;
    const std::optional<Contact> contact =
        collision.overlap(nearPyramid(wanted, camera.screenAspect(), margin), solids);
    return contact ? std::optional(contact->object) : std::nullopt;
}

double armLengthOf(const FrameSample &frame)
{
    const FrameWorkings &workings = frame.workings;
    const Vec3 pivot = frame.subject + workings.moved[size_t(Stage::Pivot)] + workings.moved[size_t(Stage::Lag)];
    const Vec3 eye = frame.view.position - workings.moved[size_t(Stage::FirstPerson)];
    return lerp(glm::distance(frame.subject, frame.view.position),
                glm::distance(pivot, eye) * (1 - workings.firstPerson), workings.follows * workings.playerWeight);
}

void readWorkings(const Playtest &playtest, FrameSample &frame, const FrameSample *before)
{
    const Camera &camera = playtest.camera();
    const Director &director = camera.director();
    FrameWorkings &workings = frame.workings;
    workings.moved = camera.explanation().moved;
    workings.horizon = camera.horizon();
    workings.control = camera.controlRotation();
    workings.jumps = playtest.jumps();
    workings.isReady = camera.startup().isReady();
    workings.isInterface = workings.moved[size_t(Stage::Interface)] != Vec3(0);
    workings.target = director.targets().nameOf(director.blender().current()).text();
    if (const int incoming = director.blender().incoming(); incoming >= 0)
        workings.incomingTarget = director.targets().nameOf(incoming).text();
    workings.playerWeight = playerWeightOf(director.blender());
    workings.recentered = camera.explanation().recentered;
    workings.locked = camera.explanation().steered - workings.recentered;
    workings.easingZone = camera.rig().zones().easing();
    workings.confiningZone = camera.rig().zones().confining();
    for (size_t i = 0; i < camera.assets().shakes.size(); ++i) {
        if (camera.assets().shakes[i].ambient.evaluate(camera.rig().inputs(workings.control)) > 0)
            workings.shake = int(i);
    }
    if (const auto shakes = director.modifiers().shakes().playing(); !shakes.empty())
        workings.shake = shakes.back().shake;
    workings.feeler = feelerHold(camera, frame, before);
    workings.solver = camera.explanation().solver;
    workings.guardedFrom = guardedFrom(playtest);
}

void measureStep(const FrameSample &before, FrameSample &frame)
{
    frame.travel = before.travel;
    frame.playerTravel = before.playerTravel;
    frame.shakeTravel = before.shakeTravel;
    frame.speed = before.speed;
    frame.turnRate = before.turnRate;
    frame.fovRate = before.fovRate;
    if (frame.cut)
        return;
    const ViewChange step = ViewChange::between(before.view, frame.view, before.workings.horizon);
    frame.travel = frame.travel + step;
    for (const MovePart &part : explainMove(before, frame)) {
        if (part.isPlayers())
            frame.playerTravel = frame.playerTravel + part.change;
        else if (part.source == MoveSource::Shake)
            frame.shakeTravel = frame.shakeTravel + part.change;
    }
    if (const double dt = frame.t - before.t; dt > timeSlack) {
        frame.speed = step.size(ViewChannel::Move) / dt;
        frame.turnRate = step.size(ViewChannel::Turn) / dt;
        frame.fovRate = step.zoom / dt;
    }
}

} // namespace

std::optional<ObjectId> occluderOf(const Playtest &playtest)
{
    const Camera &camera = playtest.camera();
    const Vec3 eye = camera.view().position;
    const Subject subject = playtest.subject();
    // A shot about roles need not show the player.
    const Actors *actors = camera.rig().actors();
    const SubjectBody body = actors ? actors->role : subject.protectedBody.value_or(subject);
    if (camera.hidesSubject() || playerWeightOf(camera.director().blender()) < 1 ||
        camera.explanation()[Stage::Interface] != Vec3(0))
        return std::nullopt;

    const Collision &collision = playtest.collision();
    const auto firstSeen = [&](const Vec3 &point) {
        // Camera-only objects are not drawn.
        std::vector<ObjectId> invisible(playtest.ignoredObjects().begin(), playtest.ignoredObjects().end());
        std::optional<Hit> hit;
        while ((hit = collision.sweep(point, eye, 0, {.characters = false, .skipped = invisible})) &&
               hit->kind != ObjectKind::World)
            invisible.push_back(hit->object);
        return hit;
    };
    const std::optional<Hit> hit = firstSeen(body.position);
    if (!hit)
        return std::nullopt;
    const Horizon &horizon = camera.horizon();
    const Vec3 side = horizon.axesOf({0, horizon.headingOf(body.position - eye).yaw, 0}).right * (0.7 * body.radius);
    for (const Vec3 &part : {side, -side, body.up * (0.8 * body.halfHeight), body.up * (-0.5 * body.halfHeight)}) {
        if (!firstSeen(body.position + part))
            return std::nullopt;
    }
    return hit->object;
}

std::vector<IndexedShare> liveStates(const Camera &camera)
{
    std::vector<IndexedShare> states;
    for (const Machine &layer : camera.rig().graph().layers())
        collectStates(layer, 1, states);
    return states;
}

void sampleFrame(const Playtest &playtest, std::vector<FrameSample> &frames)
{
    const Camera &camera = playtest.camera();
    const FrameSample *before = frames.empty() ? nullptr : &frames.back();
    const Subject subject = playtest.subject();
    FrameSample frame{.t = playtest.time(),
                      .view = camera.view(),
                      .subject = subject.position,
                      .cramped = camera.director().cramped(),
                      .fadedOut = camera.director().screen().fadeOpacity() > 1 - unseen,
                      .occluder = occluderOf(playtest),
                      .events = playtest.events(),
                      .workings = {.halfHeight = subject.halfHeight}};
    frame.states = liveStates(camera);
    readModes(playtest, frame);
    readWorkings(playtest, frame, before);
    frame.armLength = armLengthOf(frame);
    frame.cut = !before || before->workings.jumps != frame.workings.jumps;
    if (before)
        measureStep(*before, frame);
    frames.push_back(std::move(frame));
    frames.back().acceleration = glm::length(accelerationAt(frames, frames.size() - 1, TravelOf::All));
}

std::vector<FrameSample> sampleTake(Playtest playtest, double fps, double beyond)
{
    std::vector<FrameSample> frames;
    sampleFrame(playtest, frames);
    const double start = playtest.time();
    const double end = playtest.take().duration + beyond;
    for (size_t frame = 1; playtest.time() < end; ++frame) {
        const double time = start + double(frame) / fps;
        playtest.advanceTo(hasElapsed(time, end) ? end : time);
        sampleFrame(playtest, frames);
    }
    return frames;
}

} // namespace jibarm
