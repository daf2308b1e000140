#include "runtime/takes/TakeFields.h"

namespace jibarm {

using namespace rows;

namespace {

template <typename T>
void describePose(Table<T> &table)
{
    seconds<&PoseKey::t>(table, "t", "The key's time.").mandatory();
    point<&PoseKey::position>(table, "position", "Where it is; for a subject, the capsule's center.");
    rotation<&PoseKey::rotation>(table, "rotation", "The way that it faces.");
    table.template row<&PoseKey::up>("up", upHelp).labeled(xyz);
    table.template row<&PoseKey::teleport>("teleport", "Reach this key by a jump at its time.");
    table.template row<&PoseKey::radius>("radius", "Its radius along a position track; none is the usual one.")
        .in("cm")
        .range(0, 1e4);
}

} // namespace

void describe(Table<PoseKey> &table)
{
    describePose(table);
    table.row<&PoseKey::fov>("fov", "Its field of view as a camera; none is the target's own.")
        .in("°")
        .range(minFov, maxFov);
}

void describe(Table<TakeKey> &table)
{
    using T = TakeKey;
    const std::vector<std::string> travel{"Forward", "Right"};
    const std::vector<std::string> xy{"X", "Y"};
    describePose(table);
    table.row<&T::carry>("carry", carryHelp).onlyWhen("teleport", {"true"});
    table
        .row<&T::halfHeight>("halfHeight",
                             "The capsule's half-height along a position track; none is the standing one.")
        .in("cm")
        .range(1, 1e4);
    table.row<&T::velocity>("velocity", "Its velocity along a position track; none is that track's slope.")
        .in("cm/s")
        .labeled(xyz);
    point<&T::eyeOffset>(table, "eyeOffset", "Its first-person eye from its center, in world axes.");
    point<&T::sockets>(table, "sockets",
                       "Points on its body, from its center in its own axes, in place of the model's.");
    rotation<&T::control>(table, "control",
                          "Forces the aim, measured about up; with look or mouse, gives only the starting aim.");
    table.row<&T::move>("move", "Drives the preview character, as [forward, right]; full speed is 1.")
        .range(-1, 1)
        .labeled(travel);
    table.row<&T::moveStick>("moveStick", "The same from a stick, before its dead zone.").range(-1, 1).labeled(travel);
    table.row<&T::look>("look", "The look stick; right and up are positive.").range(-1, 1).labeled(xy);
    table.row<&T::mouse>("mouse", "Cumulative mouse counts, whose changes turn the aim; right and up are positive.")
        .labeled(xy);
}

void describe(Table<TakeTarget> &table)
{
    table.row<&TakeTarget::mode>("mode", "The mode that films it as a subject; with none it is a camera itself.")
        .naming(NameKind::Mode);
    table.row<&TakeTarget::fov>("fov", "Its field of view as a camera.").in("°").range(minFov, maxFov);
    table.row<&TakeTarget::keys>("keys", "Its tracks.").atMost(mostTakeItems);
    table
        .row<&TakeTarget::radius>(
            "radius",
            "Above 0, it can be locked on to and framed, at this size. A target with a dummy's name is that dummy.")
        .in("cm")
        .range(0, 1e4);
    table
        .row<&TakeTarget::halfHeight>("halfHeight", "Above 0, it also has a capsule that feelers treat as a character.")
        .in("cm")
        .range(0, 1e4);
    seconds<&TakeTarget::appears>(table, "appears", "From when it can be locked on to and framed.");
}

const Shape &Codec<TakeEvent>::shape()
{
    static const Shape described = [] {
        Table<TakeEvent> table;
        Shape timed = requestShape();
        timed.fields.insert(timed.fields.begin(), seconds<&TakeEvent::t>(table, "t", "When it happens.").mandatory());
        timed.defaults = []() -> const Json & {
            static const Json defaults = [] {
                Json json = {{"t", 0}};
                json.update(requestShape().defaults());
                return json;
            }();
            return defaults;
        };
        return timed;
    }();
    return described;
}

void Codec<TakeEvent>::read(const Json &json, TakeEvent &event, const Field &field, const Symbols &symbols)
{
    if (const Json *t = memberOf(json, "t"))
        readLeaf(*t, event.t, field, symbols);
    readRequests(json, event.requests);
}

Json Codec<TakeEvent>::write(const TakeEvent &event, const Field &)
{
    Json json = {{"t", numberJson(event.t)}};
    for (const Request &request : event.requests)
        json.update(requestJson(request), true);
    return json;
}

void describe(Table<SeenView> &table)
{
    point<&SeenView::position>(table, "position", "Where the eye was.");
    rotation<&SeenView::rotation>(table, "rotation", "The way that it looked.");
    table.row<&SeenView::fov>("fov", "Its field of view.").in("°").range(minFov, maxFov);
}

void describe(Table<TakeFrame> &table)
{
    seconds<&TakeFrame::step>(table, "step", "How far the game's update advanced.");
    table.row<&TakeFrame::requests>("requests", "What the game asked for before that update, in order.")
        .atMost(mostTakeItems);
    table.row<&TakeFrame::seen>(
        "seen", "The view that the game then showed. A replay is compared with it, and is not led by it.");
}

void describe(Table<Arrivals> &table)
{
    seconds<&Arrivals::assets>(table, "assets", "When the camera gets its assets.");
    seconds<&Arrivals::subject>(table, "subject", "When it gets its subject.");
    seconds<&Arrivals::controller>(table, "controller", "When the subject gets a controller.");
    seconds<&Arrivals::player>(table, "player", "When the player's record exists.");
    seconds<&Arrivals::input>(table, "input", "When input exists.");
}

void describe(Table<Take> &table)
{
    seconds<&Take::duration>(table, "duration", "How long it plays.").mandatory();
    table.row<&Take::level>("level", "The level that it was played in; none is the project's.").naming(NameKind::Level);
    table.row<&Take::body>("body", "What the player steers; none is the project's.").oneOf(bodyKinds);
    point<&Take::start>(table, "start", "Where the preview character's feet begin; none is the level's spawn.");
    table
        .row<&Take::keys>("keys",
                          "What the player did. Each field is its own track, linear between the keys that name it.")
        .atMost(mostTakeItems);
    table.row<&Take::events>("events", "What happened, and when.").atMost(100'000);
    table.row<&Take::frames>("frames", "A game's recording, in place of keys: one for each of its updates.")
        .atMost(mostTakeItems);
    table.row<&Take::targets>("targets", "Other cameras, subjects and platforms.")
        .keyedBy(NameKind::Target)
        .declaring()
        .atMost(maxTargets);
    table.row<&Take::arrivals>("arrivals",
                               "Delays at start-up, for trying a camera that exists before its game is ready.");
    table.row<&Take::splitSteps>("splitSteps",
                                 "Off, an event applies before the whole step that it falls in, as in a game.");
    table.row<&Take::budgets>("budgets", "What jibarm test allows in this take, in place of the project's budgets.");
}

} // namespace jibarm
