#include "runtime/fields/Tables.h"

namespace jibarm {

using namespace rows;

namespace {

constexpr const char *carryHelp =
    "The view goes through the jump with its lag, as through a portal, rather than settling.";

template <typename T>
void describePose(Table<T> &table)
{
    seconds<&PoseKey::t>(table, "t", "The key's time.").mandatory();
    point<&PoseKey::position>(table, "position", "Where it is; for a subject, the capsule's center.");
    rotation<&PoseKey::rotation>(table, "rotation", "The way that it faces.");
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
    rotation<&T::control>(table, "control", "Forces the aim; with look or mouse, gives only the starting aim.");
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
    table.row<&TakeTarget::keys>("keys", "Its tracks.").atMost(1'000'000);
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

void describe(Table<TargetBlend> &table)
{
    blend(table);
    table.row<&TargetBlend::lock>("lock", "Freeze the outgoing view.");
    table.row<&TargetBlend::preBlended>(
        "preBlended", "The target animates the change itself, so show it at once and finish after the time.");
}

void describe(Table<FadeRequest> &table)
{
    using T = FadeRequest;
    table.row<&T::from>("from", "The opacity at the start.").range(0, 1);
    table.row<&T::to>("to", "The opacity at the end.").range(0, 1);
    seconds<&T::time>(table, "time", "How long it takes.");
    table.row<&T::color>("color", "The overlay's color.").range(0, 1).labeled(rgb);
    table.row<&T::hold>("hold", "Stay at the end, rather than vanish.");
    table.row<&T::audio>("audio", "Lower the volume as the opacity rises.");
}

void describe(Table<ColorScaleRequest> &table)
{
    table.row<&ColorScaleRequest::to>("to", "What the picture's colors are multiplied by.").range(0, 16).labeled(rgb);
    seconds<&ColorScaleRequest::time>(table, "time", "How long the change takes.");
}

void describe(Table<ViewOffset> &table)
{
    point<&ViewOffset::position>(table, "position", "Moves the view, in its own frame.");
    rotation<&ViewOffset::rotation>(table, "rotation", "Turns it.");
    table.row<&ViewOffset::fov>("fov", "Added to its field of view.").in("°").range(-maxFov, maxFov);
}

void describe(Table<Rebinding> &table)
{
    table.row<&Rebinding::context>("context", "The context to change.").naming(NameKind::Context).mandatory();
    table.row<&Rebinding::action>("action", "The action, which loses its other controls there.")
        .naming(NameKind::Action)
        .mandatory();
    table.row<&Rebinding::control>("control", "Its new control.").mandatory();
}

void describe(Table<Teleport> &table)
{
    point<&Teleport::to>(table, "to", "Where its feet land.").mandatory();
    table.row<&Teleport::yaw>("yaw", "The way that it then faces; none keeps its yaw.").in("°");
    table.row<&Teleport::carry>("carry", carryHelp);
}

void describe(Table<TakeEvent> &table)
{
    using T = TakeEvent;
    seconds<&T::t>(table, "t", "When it happens.").mandatory();
    table.row<&T::set>("set", "Set parameters.").keyedBy(NameKind::Parameter);
    table.row<&T::addTag>("addTag", "Count a gameplay tag once more.").asTag();
    table.row<&T::removeTag>("removeTag", "Count it once less.").asTag();
    table.row<&T::mode>("override", "Ask for a mode, over the graph and the default.").naming(NameKind::Mode);
    table.row<&T::owner>("owner",
                         "Who asks for the override; none is the mode's id. Each owner has one, and the latest wins.");
    table.row<&T::clear>("clear", "Withdraw this owner's override.");
    table.row<&T::stack>("stack", "Switch the mode stack on or off. While it is off the last view holds.");
    table.row<&T::shake>("shake", "Play a shake.").naming(NameKind::Shake);
    table.row<&T::scale>("scale", "The shake's strength.").range(0, 100);
    point<&T::at>(table, "at", "Where the shake comes from, for its falloff.");
    table.row<&T::stopShake>("stopShake", "Stop a shake.").naming(NameKind::Shake);
    table.row<&T::enable>("enable", "Start a modifier.").naming(NameKind::Modifier);
    table.row<&T::disable>("disable", "Stop a modifier.").naming(NameKind::Modifier);
    table.row<&T::atOnce>("atOnce", "The stopped shake or modifier skips its time out.");
    table.row<&T::target>("target", "Look through one of the take's targets, or through player again.")
        .naming(NameKind::Target);
    table.row<&T::blend>("blend", "How the view gets to that target.");
    table
        .row<&T::loseTarget>(
            "loseTarget",
            "Destroy a target. If it is in use, the view falls back to the player, and without that to the controller.")
        .naming(NameKind::Target);
    table
        .row<&T::interfaceView>("interface",
                                "The user interface rewrites the view with this target's pose; player ends that.")
        .naming(NameKind::Target);
    table.row<&T::fade>("fade", "Fade the picture.");
    table.row<&T::stopFade>("stopFade", "Remove the fade.");
    table.row<&T::colorScale>("colorScale", "Tint the picture.");
    table.row<&T::offset>("offset", "An offset on the player's view, until the next one.");
    table.row<&T::fovOffset>("fovOffset", "Added to the field of view for one frame.").in("°").range(-maxFov, maxFov);
    table.row<&T::lockFov>("lockFov", "Force the field of view; 0 lets go.").in("°").range(0, maxFov);
    table.row<&T::reducedMotion>("reducedMotion", "Switch reduced motion on or off.");
    table.row<&T::press>("press", "Press an action.").naming(NameKind::Action);
    table.row<&T::release>("release", "Release an action.").naming(NameKind::Action);
    table.row<&T::keyDown>("keyDown", "Press a control, which the active contexts turn into an action.");
    table.row<&T::keyUp>("keyUp", "Release a control.");
    table.row<&T::addContext>("addContext", "Activate an input context.").naming(NameKind::Context);
    table.row<&T::removeContext>("removeContext", "Deactivate one.").naming(NameKind::Context);
    table.row<&T::rebind>("rebind", "Give an action another control.");
    table.row<&T::teleport>("teleport", "Move the preview character in one jump.");
    table
        .row<&T::ride>(
            "ride",
            "The target that the subject stands on; player steps off. A position track must carry the subject along.")
        .naming(NameKind::Target);
    table
        .row<&T::protect>("protect", "The target that feelers keep in sight in place of the subject; player ends that.")
        .naming(NameKind::Target);
    table.row<&T::ignore>("ignore", "Name patterns of the level's objects that the camera now passes through.")
        .atMost(1000);
    table.row<&T::grounded>("grounded", "Whether a subject on a position track stands on the ground from now on.");
    table.row<&T::weights>("weights", "Targets' weights in the group; 0 leaves it.")
        .keyedBy(NameKind::Target)
        .range(0, 1000);
    table.row<&T::lock>("lock", "Lock on to a target, which is then the whole group; player lets go.")
        .naming(NameKind::Target);
    table.row<&T::findSubject>("findSubject", "The player's subject is back, after it was lost.");
    rotation<&T::control>(table, "control", "Set the aim once.");
    table.row<&T::level>("level", "Use another level's zones, rails and cameras. The mesh stays.")
        .naming(NameKind::Level);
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
    point<&Take::start>(table, "start", "Where the preview character's feet begin; none is the level's spawn.");
    table
        .row<&Take::keys>("keys",
                          "What the player did. Each field is its own track, linear between the keys that name it.")
        .atMost(1'000'000);
    table.row<&Take::events>("events", "What happened, and when.").atMost(mostTakeEvents);
    table.row<&Take::targets>("targets", "Other cameras, subjects and platforms.")
        .keyedBy(NameKind::Target)
        .declaring()
        .atMost(maxTargets);
    table.row<&Take::arrivals>("arrivals",
                               "Delays at start-up, for trying a camera that exists before its game is ready.");
    table.row<&Take::splitSteps>(
        "splitSteps", "Off, an event applies before the whole step that it falls in, as in the game that recorded it.");
    table.row<&Take::budgets>("budgets", "What jibarm test allows in this take, in place of the project's budgets.");
}

} // namespace jibarm
