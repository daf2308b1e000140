#include "runtime/fields/Tables.h"

namespace jibarm {

using namespace rows;

void describe(Table<StageSettings> &table)
{
    using T = StageSettings;
    const std::vector<std::string> oneRole{"single", "shoulder"};
    table
        .row<&T::type>("type",
                       "Single shows the role, shoulder shows it past the other's head, and both is a two-shot. "
                       "A shoulder shot works out its own field of view.")
        .oneOf({"single", "shoulder", "both"});
    table.row<&T::role>("role", "Who is framed.").naming(NameKind::Role);
    table.row<&T::other>("other", "The far end of the line. With none, the line is the way that the role faces.")
        .naming(NameKind::Role);
    table
        .row<&T::portion>("portion",
                          "How much of a role's height is framed, from the top: 0.15 is the head, 0.5 reaches "
                          "the waist, and 1 is all of it.")
        .range(0.02, 1);
    table.row<&T::size>("size", "How much of the screen that fills.").range(0.02, 4);
    table
        .row<&T::angle>("angle", "Around the role from the line, toward the camera's side: 0 is face on, and 90 a "
                                 "profile. A curve over modeTime makes an orbit.")
        .in("°")
        .range(-3600, 3600)
        .onlyWhen("type", {"single", "both"});
    table.row<&T::elevation>("elevation", "Above 0 the camera looks down.").in("°").range(-85, 85);
    table.row<&T::lookRoom>("lookRoom", "Moves the role from the middle, away from where it looks; 1 is the edge.")
        .range(-1, 1)
        .onlyWhen("type", oneRole);
    table
        .row<&T::screenY>("screenY", "Where the middle of what is framed shows, from -1 at the bottom to 1 at the top.")
        .range(-1, 1);
    table
        .row<&T::behind>("behind",
                         "How far behind the other the camera is, as a share of the distance between the two. "
                         "It is held from 0.45 to 1.5 times the other's height.")
        .range(0, 10)
        .onlyWhen("type", {"shoulder"});
    table.row<&T::gap>("gap", "From the middle of the role to the edge of the other's head; 2 is the screen's width.")
        .range(0, 2)
        .onlyWhen("type", {"shoulder"});
}

void describe(Table<RoleSettings> &table)
{
    using T = RoleSettings;
    const std::vector<std::string> off{"false"};
    table.row<&T::player>("player", "The player takes this role, unless the game gives it to someone else.");
    point<&T::position>(table, "position", "Where its stand-in's feet are in the preview, from the character's.")
        .onlyWhen("player", off);
    table.row<&T::yaw>("yaw", "The way that the stand-in faces; 180 is toward a character behind it.")
        .in("°")
        .range(-360, 360)
        .onlyWhen("player", off);
    table.row<&T::height>("height", "How tall the stand-in is.").in("cm").range(10, 1e4).onlyWhen("player", off);
    table
        .row<&T::figure>("figure",
                         "The preview draws the stand-in. Switch it off for a place or a thing, such as a door.")
        .onlyWhen("player", off);
}

void describe(Table<SequenceCue> &table)
{
    using T = SequenceCue;
    seconds<&T::t>(table, "t", "When it happens, from the start of its shot.");
    table.row<&T::name>("name", "The game gets an event with this name, also when the shot is skipped.");
    table.row<&T::shake>("shake", "A shake to play. An endless one stops with the sequence.").naming(NameKind::Shake);
    table.row<&T::scale>("scale", "The shake's strength.").range(0, 100);
    table.row<&T::fade>("fade", "A fade to start.");
}

void describe(Table<SequenceShot> &table)
{
    using T = SequenceShot;
    table.row<&T::mode>("mode", "The mode that it shows.").naming(NameKind::Mode).mandatory();
    seconds<&T::duration>(table, "duration", "How long it lasts, with its blend.").range(shortestShot, longestTime);
    table.row<&T::hold>("hold", "After that, wait for the game to ask for the next shot.");
    table.row<&T::once>("once", "A loop leaves it out after the first round.");
    seconds<&T::start>(table, "start", "The modeTime at which it begins, which trims the start of the mode's curves.");
    table
        .row<&T::alternatives>("alternatives",
                               "Modes to try, in order, when the level hides a role or leaves no room for the camera.")
        .naming(NameKind::Mode)
        .atMost(mostAlternatives);
    table.row<&T::blend>("blend", "How it comes in. With none it cuts.");
    table.row<&T::cues>("cues", "What happens during it.").atMost(64);
}

void describe(Table<Sequence> &table)
{
    using T = Sequence;
    table.row<&T::loop>("loop", "Start again after the last shot, until the game stops it.");
    table
        .row<&T::side>("side", "Where the camera keeps to, as the player sees the other role, or else the first by "
                               "name. Auto is where the camera was, unless the shots work better on the other side.")
        .oneOf(lineSides);
    table.row<&T::matchAim>("matchAim", "At the end, turn the player's aim the way that the last shot looks.");
    table.row<&T::exit>("exit", "The blend back to play. With none, the project's blends say.");
    table.row<&T::roles>("roles", "Who is in it. The game gives each role to a target.")
        .keyedBy(NameKind::Role)
        .declaring()
        .atMost(8);
    table.row<&T::shots>("shots", "They play in order.").atMost(mostShots).mandatory();
}

} // namespace jibarm
