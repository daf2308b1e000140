#include "runtime/takes/Player.h"

#include "runtime/host/ObjectName.h"
#include "runtime/math/Time.h"

namespace jibarm {

using namespace requests;

namespace {

/// A time this near to a frame's end, as a share of that frame, is its end: a game's float is never quite 1/60.
constexpr double frameSlack = 0.02;

Rotation turnedToward(const Rotation &from, const Rotation &to, double weight)
{
    const bool isLevel = std::abs(from.roll) + std::abs(to.roll) < 0.01;
    return isLevel ? wrapped(from + wrapped(to - from) * weight) : slerp(from, to, weight);
}

void pullBack(Pose &goal, const Pose &from, double weight)
{
    goal = {lerp(from.position, goal.position, weight), turnedToward(from.rotation, goal.rotation, weight)};
}

/// The request for `share` of its frame, which is `weight` of what is left of it.
Request partOf(Request request, double share, double weight, const Camera &camera)
{
    if (auto *look = std::get_if<Look>(&request)) {
        look->input.mouse *= share;
        look->input.time *= share;
        look->input.extra = look->input.extra * share;
    } else if (weight >= 1) {
        return request;
    } else if (auto *control = std::get_if<Control>(&request)) {
        control->aim = turnedToward(camera.controlRotation(), control->aim, weight);
    } else if (auto *world = std::get_if<WorldAim>(&request)) {
        world->aim = turnedToward(camera.worldAim(), world->aim, weight);
    } else if (auto *follow = std::get_if<Follow>(&request); follow && camera.hasSubject()) {
        const Subject &from = camera.subject();
        SubjectMove &goal = follow->subject;
        pullBack(goal, from, weight);
        goal.up = lerp(from.up, goal.up, weight);
        goal.velocity = lerp(from.velocity, goal.velocity, weight);
        if (goal.platform && from.platform && goal.platform->id == from.platform->id)
            pullBack(*goal.platform, *from.platform, weight);
    } else if (auto *place = std::get_if<PlaceTarget>(&request)) {
        if (const ViewTarget *from = camera.director().targets().named(place->target.name)) {
            pullBack(place->target, from->subject, weight);
            place->target.up = lerp(from->subject.up, place->target.up, weight);
            place->target.fov = lerp(from->lens.fov, place->target.fov, weight);
        }
    } else if (auto *focus = std::get_if<Focus>(&request)) {
        for (const Group::Target &from : camera.group().targets()) {
            if (from.id == objectNamed(focus->focus.name))
                focus->focus.position = lerp(from.position, focus->focus.position, weight);
        }
    }
    return request;
}

bool breaksMotion(const Request &request)
{
    const bool moves = std::holds_alternative<Follow>(request) || std::holds_alternative<PlaceTarget>(request);
    return (moves && !isContinuous(request)) || std::holds_alternative<Teleport>(request) ||
           std::holds_alternative<LoseTarget>(request) || std::holds_alternative<Restore>(request);
}

} // namespace

void Player::playPart(const TakeFrame &frame, double upTo, const Host &host)
{
    const Requests &requests = frame.requests;
    const double share = upTo - m_played;
    const auto firstSpread = std::find_if(requests.rbegin(), requests.rend(), breaksMotion).base();
    for (auto request = requests.begin(); request != requests.end(); ++request) {
        if (request >= firstSpread && isContinuous(*request))
            host.ask(partOf(*request, share, share / (1 - m_played), host.camera));
        else if (m_played == 0 || std::holds_alternative<FovOffset>(*request))
            host.ask(*request);
    }
    host.update(frame.step * share);
    m_played = upTo;
}

void Player::playTo(double time, std::span<const TakeFrame> frames, const Host &host)
{
    bool hasUpdated = false;
    for (; m_frame < frames.size(); hasUpdated = true) {
        const TakeFrame &frame = frames[m_frame];
        const double slack = std::max(timeSlack, frame.step * frameSlack);
        const double end = m_frameStart + frame.step;
        if (time < end - slack) {
            if (time > m_frameStart + frame.step * m_played + slack)
                playPart(frame, (time - m_frameStart) / frame.step, host);
            else if (!hasUpdated)
                host.update(0);
            return;
        }
        playPart(frame, 1, host);
        ++m_frame;
        m_frameStart = end;
        m_played = 0;
        if (time <= end + slack)
            return;
    }
    host.update(std::max(0.0, time - m_frameStart));
    m_frameStart = std::max(time, m_frameStart);
}

} // namespace jibarm
