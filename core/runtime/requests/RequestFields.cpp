#include "runtime/requests/RequestTable.h"

namespace jibarm {

using namespace rows;

namespace requests {

void describe(Table<OwnModifier> &table)
{
    table.row<&OwnModifier::name>("name", "What the game's callbacks know it by.").mandatory();
    modifierOptions(table);
}

void describe(Table<NamedEffect> &table)
{
    table.row<&NamedEffect::name>("name", "One of the game's own modifiers.").mandatory();
    table.row<&NamedEffect::offset>("offset", "What it does to the view while its strength is above 0.");
    table.row<&NamedEffect::endsChain>("endsChain", "It skips the modifiers and shakes that come after it.");
}

void describe(Table<Placement> &table)
{
    table.row<&Placement::name>("name", "What other requests call it.").mandatory();
    body(table);
    table.row<&Placement::mode>("mode", "The mode that films it as a subject; with none it is a camera itself.")
        .naming(NameKind::Mode);
    table.row<&Placement::fov>("fov", "Its field of view as a camera.").in("°").range(minFov, maxFov);
    table.row<&Placement::teleport>("teleport", "It jumped here.");
}

void describe(Table<FocusPoint> &table)
{
    table.row<&FocusPoint::name>("name", "What other requests call it; #17 is the game's object 17.").mandatory();
    point<&FocusPoint::position>(table, "position", "Its center.");
    table.row<&FocusPoint::radius>("radius", "Its size.").in("cm").range(0, 1e4);
    table.row<&FocusPoint::weight>("weight", "Its weight in the group; none keeps what it has.").range(0, 1000);
}

void describe(Table<Rebinding> &table)
{
    table.row<&Rebinding::context>("context", "The context to change.").naming(NameKind::Context).mandatory();
    table.row<&Rebinding::action>("action", "The action, which loses its other controls there on the same device.")
        .naming(NameKind::Action)
        .mandatory();
    table.row<&Rebinding::control>("control", "Its new control.").mandatory();
}

void describe(Table<SubjectMove> &table)
{
    subject(table);
    table.row<&SubjectMove::teleport>("teleport", "It jumped here, and the aim turns with it.");
    table.row<&SubjectMove::carry>("carry", carryHelp).onlyWhen("teleport", {"true"});
}

void describe(Table<Destination> &table)
{
    point<&Destination::to>(table, "to", "Where its feet land.").mandatory();
    table.row<&Destination::yaw>("yaw", "The way that it then faces; none keeps its yaw.").in("°");
    table.row<&Destination::carry>("carry", carryHelp);
}

void describe(Table<LookInput> &table)
{
    table.row<&LookInput::mouse>("mouse", "Counts; right and up are positive.").labeled({"X", "Y"});
    table.row<&LookInput::stick>("stick", "The look stick, before its dead zone.").range(-1, 1).labeled({"X", "Y"});
    seconds<&LookInput::time>(table, "time", "How long the stick was held there.");
    table.row<&LookInput::extra>("extra", "What the game's own modifiers add to the turn.").in("°").labeled(angles);
}

} // namespace requests

void describeRequests(RequestTable &table)
{
    using namespace requests;
    constexpr const char *atOnceHelp = "The stopped shake or modifier skips its time out.";
    const auto target = NameKind::Target;

    table.row<&Restore::state>("state", "Put the camera in the state that a recording began with.");
    table.row<&Supply::fact>("supply", "Announce something that a camera in staged start-up waits for.")
        .oneOf({"controller", "player", "input"});
    table.row<&Aspect::aspect>("aspect", "Set the screen's width over its height.").range(0.01, 100);
    table.row<&Options::options>("options", "Set all of the player's own options; those left out take their defaults.");

    table.row<&Set::parameter>("set", "Set parameters.").keyedBy(NameKind::Parameter);
    table.row<&Unforce::parameter>("unforce", "Let go of a forced parameter.").naming(NameKind::Parameter);
    table.row<&Force::parameter>("force", "Pin parameters, whatever is set; also those that the camera works out.")
        .keyedBy(NameKind::Parameter);
    table.row<&AddTag::tag>("addTag", "Count a gameplay tag once more.").asTag();
    table.row<&RemoveTag::tag>("removeTag", "Count it once less.").asTag();

    table.row<&Clear::owner>("clear", "Withdraw this owner's override.");
    table.row<&Override::mode>("override", "Ask for a mode, over the graph and the default.").naming(NameKind::Mode);
    table.row<&Override::owner>(
        "owner", "Who asks for the override; none is the mode's id. Each owner has one, and the latest wins.");
    table.row<&Stack::enabled>("stack", "Switch the mode stack on or off. While it is off the last view holds.");

    table.row<&StopShake::shake>("stopShake", "Stop a shake.").naming(NameKind::Shake);
    table.row<&StopShake::atOnce>("atOnce", atOnceHelp);
    table.row<&PlayShake::shake>("shake", "Play a shake.").naming(NameKind::Shake);
    table.row<&PlayShake::scale>("scale", "The shake's strength.").range(0, 100);
    table.row<&PlayShake::at>("at", "Where the shake comes from, for its falloff.").in("cm").labeled(xyz);
    table.row<&RemoveModifier::name>("removeModifier", "Remove one of the game's own modifiers.");
    table.row<&AddModifier::modifier>("addModifier", "Add one of the game's own modifiers.");
    table.row<&Modify::effect>("modify", "Say what one of those does. A recording holds this in place of their code.");
    table.row<&Disable::modifier>("disable", "Stop a modifier.").naming(NameKind::Modifier);
    table.row<&Disable::atOnce>("atOnce", atOnceHelp);
    table.row<&Enable::modifier>("enable", "Start a modifier.").naming(NameKind::Modifier);

    table.row<&StopFade::asked>("stopFade", "Remove the fade.").asTrigger();
    table.row<&Fade::fade>("fade", "Fade the picture.");
    table.row<&ColorScale::change>("colorScale", "Tint the picture.");
    table.row<&Offset::offset>("offset", "An offset on the player's view, until the next one.");
    table.row<&LockFov::fov>("lockFov", "Force the field of view; 0 lets go.").in("°").range(0, maxFov);
    table.row<&ReducedMotion::reduced>("reducedMotion", "Switch reduced motion on or off.");
    table.row<&FovOffset::fov>("fovOffset", "Added to the field of view for one frame.").in("°").range(-maxFov, maxFov);

    table.row<&PlaceTarget::target>("placeTarget", "Create or move a target: another camera, or another subject.");
    table.row<&Focus::focus>("focus", "Create or move something that can be locked on to and framed.");
    table
        .row<&LoseTarget::target>(
            "loseTarget",
            "Destroy a target. If it is in use, the view falls back to the player, and without that to the controller.")
        .naming(target);
    table.row<&LookThrough::target>("target", "Look through a target, or through player again.").naming(target);
    table.row<&LookThrough::blend>("blend", "How the view gets to that target.");
    table
        .row<&Interface::target>("interface",
                                 "The user interface rewrites the view with this target's pose; player ends that.")
        .naming(target);
    table.row<&Weigh::focus>("weights", "Targets' weights in the group; 0 leaves it.").keyedBy(target).range(0, 1000);
    table.row<&Lock::focus>("lock", "Lock on to a target, which is then the whole group; player lets go.")
        .naming(target);

    table
        .row<&StopSequence::asked>("stopSequence",
                                   "Break off the sequence: no more cues come, and its fade is removed.")
        .asTrigger();
    table
        .row<&SkipSequence::asked>("skipSequence",
                                   "End it as if it had played: its remaining cues reach the game, with no shakes.")
        .asTrigger();
    table.row<&BindRole::role>("roles", "Give roles to targets or to player, for the sequence that plays or the next.")
        .keyedBy(NameKind::Role);
    table.row<&PlaySequence::sequence>("sequence", "Play a sequence, over every other mode and in place of another.")
        .naming(NameKind::Sequence);
    table.row<&PlaySequence::side>("side", "The side of its line to keep to; auto leaves that to the sequence.")
        .oneOf(lineSides);
    table.row<&NextShot::asked>("nextShot", "Go on to its next shot, as after a line of dialogue.").asTrigger();
    table.row<&LeaveLevel::asked>("noLevel", "Use no level's zones, rails and cameras.").asTrigger();
    table
        .row<&EnterLevel::level>(
            "level", "Use another level's zones, rails, cameras and tint; * is the project's own. The mesh stays.")
        .naming(NameKind::Level)
        .orAny();

    table.row<&RemoveContext::context>("removeContext", "Deactivate an input context.").naming(NameKind::Context);
    table.row<&AddContext::context>("addContext", "Activate an input context.").naming(NameKind::Context);
    table.row<&Rebind::binding>("rebind", "Give an action another control.");
    table.row<&Press::action>("press", "Press an action.").naming(NameKind::Action);
    table.row<&KeyDown::control>("keyDown", "Press a control, which the active contexts turn into an action.");
    table.row<&Release::action>("release", "Release an action.").naming(NameKind::Action);
    table.row<&KeyUp::control>("keyUp", "Release a control.");

    table.row<&FindSubject::asked>("findSubject", "The player's subject is back, after it was lost.").asTrigger();
    table.row<&Grounded::grounded>("grounded",
                                   "Whether a subject on a position track stands on the ground from now on.");
    table
        .row<&Ride::target>(
            "ride",
            "The target that the subject stands on; player steps off. A position track must carry the subject along.")
        .naming(target);
    table
        .row<&Protect::target>("protect",
                               "The target that feelers keep in sight in place of the subject; player ends that.")
        .naming(target);
    table.row<&Ignore::patterns>("ignore", "Name patterns of the objects that the camera now passes through.")
        .atMost(1000);
    table.row<&Follow::subject>("subject", "Give the subject for the next update, as a game does.");
    table.row<&Teleport::destination>("teleport", "Move the character in one jump.");
    table.row<&LoseSocket::socket>("loseSocket", "The subject no longer has this socket.");
    table
        .row<&Socket::socket>("sockets", "Where points on the subject's body are in the world, for the next update. "
                                         "They then move with the subject.")
        .in("cm")
        .labeled(xyz);
    table.row<&Look::input>("look", "Turn the aim by input, as a game does.");
    table.row<&Steer::stick>("steer", "Hold the move stick, before its dead zone.")
        .range(-1, 1)
        .labeled({"Forward", "Right"});
    table.row<&Control::aim>("control", "Set the aim once, measured about the up direction.").in("°").labeled(angles);
    table.row<&WorldAim::aim>("aim", "The same in the world's axes, as a game does.").in("°").labeled(angles);
    table.row<&Settle::asked>("settle", "Forget lag and collision, so that the view arrives at once.").asTrigger();
}

} // namespace jibarm
