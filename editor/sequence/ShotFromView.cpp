#include "editor/sequence/ShotFromView.h"

#include "runtime/fields/Codec.h"
#include "runtime/framing/ScreenSpace.h"

namespace jibarm {

std::optional<ViewedShot> shotFromView(const View &view, double screenAspect, std::span<const Roles::Actor> roles,
                                       const Vec3 &side, bool mayCross)
{
    const ScreenSpace screen(view, screenAspect);
    const auto local = [&](const Vec3 &point) { return axesOf(view.rotation).toLocal(point - view.position); };
    const auto offMiddle = [&](const Roles::Actor &actor) {
        const Vec3 head = local(headOf(actor.body));
        const Vec2 shown = glm::abs(screen.project(head));
        return head.x > 0 && std::max(shown.x, shown.y) < 1 ? shown.x : HUGE_VAL;
    };
    const auto role = std::ranges::min_element(roles, {}, offMiddle);
    if (role == roles.end() || offMiddle(*role) > 1)
        return std::nullopt;
    const Roles::Actor *other = roles.size() > 1 ? &roles[role == roles.begin() ? 1 : 0] : nullptr;

    Actors actors{role->body, other ? std::optional(other->body) : std::nullopt};
    actors.side = glm::dot(side, actors.line().right) < 0 ? -1 : 1;
    const bool isAcross = glm::dot(view.position - role->body.position, actors.aside()) < 0;
    actors.side *= isAcross && mayCross ? -1 : 1;

    StageSettings stage;
    const auto depthOf = [&](const SubjectBody &body) { return local(headOf(body)).x; };
    const bool isPair =
        other && offMiddle(*other) < 1 && std::abs(std::log(depthOf(role->body) / depthOf(other->body))) < 0.3;
    stage.type = isPair ? StageType::Both : StageType::Single;
    const auto heightAt = [&](double portion) {
        return role->body.position + role->body.up * (role->body.halfHeight * (1 - 2 * portion));
    };
    int twentieths = 20;
    while (twentieths > 3 && screen.project(local(heightAt(twentieths / 20.0))).y < -1)
        --twentieths;
    stage.portion.constant = twentieths / 20.0;

    // A pair's middle depends a little on the way that it is seen from.
    Vec3 point = heightAt(stage.portion.constant / 2);
    for (int round = 0; round < 3; ++round) {
        const Vec2 shown = glm::clamp(screen.project(local(point)), -1.0, 1.0);
        const Rotation heading = headingOf(actors.line().toLocal(view.position - point));
        stage.angle.constant = heading.yaw * actors.side;
        stage.elevation.constant = std::clamp(heading.pitch, -85.0, 85.0);
        stage.lookRoom.constant = -actors.side * shown.x;
        stage.screenY.constant = shown.y;
        Vec2 sizes(0.02, 4);
        for (int step = 0; step < 30; ++step) {
            stage.size.constant = (sizes.x + sizes.y) / 2;
            const Staged staged = stageShot(stage, actors, view, {}, screenAspect);
            point = staged.point;
            const bool isTooFar = glm::distance(staged.view.position, point) > glm::distance(view.position, point);
            (isTooFar ? sizes.x : sizes.y) = stage.size.constant;
        }
    }

    const auto rounded = [](const Value &value, double scale) {
        return numberJson(std::round(value.constant * scale) / scale);
    };
    Json json = isPair ? Json{{"type", "both"}} : Json::object();
    json["role"] = role->name.text();
    if (other)
        json["other"] = other->name.text();
    json.update({{"portion", rounded(stage.portion, 100)},
                 {"size", rounded(stage.size, 1000)},
                 {"angle", rounded(stage.angle, 10)},
                 {"elevation", rounded(stage.elevation, 10)},
                 {"screenY", rounded(stage.screenY, 100)}});
    if (!isPair)
        json["lookRoom"] = rounded(stage.lookRoom, 100);
    return ViewedShot{json, isAcross};
}

} // namespace jibarm
