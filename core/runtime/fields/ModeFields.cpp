#include "runtime/fields/Tables.h"

namespace jibarm {

using namespace rows;

void describe(Table<Blend> &table)
{
    modeBlend(table);
}

void describe(Table<LookSettings> &table)
{
    using T = LookSettings;
    table
        .row<&T::source>("source", "What turns the camera: the player's aim, the subject, nothing, the view it had "
                                   "when the mode began, or the placed camera or rail that it is anchored to.")
        .oneOf({"control", "subject", "world", "hold", "anchor"});
    table.row<&T::pitchMin>("pitchMin", "How far down the player can look.")
        .in("°")
        .range(-steepestPitch, steepestPitch);
    table.row<&T::pitchMax>("pitchMax", "How far up the player can look.").in("°").range(-steepestPitch, steepestPitch);
    table.row<&T::yawMin>("yawMin", "The left end of the arc that the camera may face. A full circle is no limit.")
        .in("°")
        .range(-360, 360);
    table.row<&T::yawMax>("yawMax", "The right end of that arc.").in("°").range(-360, 360);
    table.row<&T::yawFrame>("yawFrame", "Whether the yaw limits are fixed in the world or turn with the subject.")
        .oneOf({"world", "subject"});
    rotation<&T::offset>(table, "offset", "Added to the source; it swings the whole arm.");
    table
        .row<&T::keepAim>(
            "keepAim",
            "At 1 the aim turns to keep the crosshair on its point while a blend or the graph moves the eye aside.")
        .range(0, 1);
    table
        .row<&T::move>("move", "What the move stick is relative to: the player's aim, or the view. With view, a "
                               "direction holds through a change of mode until the stick is released.")
        .oneOf({"control", "view"});
    table.row<&T::recenter>("recenter", "How the aim drifts behind the subject.");
    table.row<&T::lockOn>("lockOn", "How the aim follows a target.");
}

void describe(Table<PivotSettings> &table)
{
    using T = PivotSettings;
    table
        .row<&T::anchor>("anchor", "What the camera follows: the eyes (easing down in a crouch), the capsule's center, "
                                   "the place it had when the mode began, a camera placed in the level, a rail, or the "
                                   "roles that its stage names.")
        .oneOf({"eyes", "center", "hold", "placed", "rail", "roles"});
    table
        .row<&T::sockets>("sockets", "Follow the middle of these points on the subject's body, such as bones, in place "
                                     "of the anchor. The anchor serves while one is missing.")
        .atMost(8)
        .onlyWhen("anchor", {"eyes", "center"});
    table.row<&T::camera>("camera", "The level's camera to stand at.")
        .naming(NameKind::PlacedCamera)
        .onlyWhen("anchor", {"placed"});
    table
        .row<&T::rail>("rail",
                       "The level's rail to ride, at the point nearest the subject. The first lag speed acts along it.")
        .naming(NameKind::Rail)
        .onlyWhen("anchor", {"rail"});
    table.row<&T::railOffset>("railOffset", "How far along the rail from that point; negative is toward its start.")
        .in("cm")
        .onlyWhen("anchor", {"rail"});
    table.row<&T::railSpeed>("railSpeed", "It never rides faster than this; 0 is no cap.")
        .in("cm/s")
        .range(0)
        .onlyWhen("anchor", {"rail"});
    point<&T::offset>(table, "offset", "Added after lag, in the subject's frame.");
    point<&T::worldOffset>(table, "worldOffset", "Added after lag, in world axes, which tilt with the up direction.");
}

void describe(Table<LagSettings> &table)
{
    using T = LagSettings;
    table
        .row<&T::speed>("speed", "How fast the pivot catches up along the view's forward, right and up. The half-life "
                                 "is 0.69 / speed; 0 is no lag.")
        .in("/s")
        .range(0, 1e4)
        .labeled(xyz);
    table.row<&T::rotationSpeed>("rotationSpeed", "How fast the view catches up with the aim; 0 is no lag.")
        .in("/s")
        .range(0, 1e4);
    table.row<&T::maxDistance>("maxDistance", "The farthest that the pivot may trail; 0 is no cap.").in("cm").range(0);
    table
        .row<&T::frame>("frame",
                        "With platform, the motion of what the subject stands on is not lagged, and turns the aim.")
        .oneOf({"world", "platform"});
    const std::vector<std::string> on{"true"};
    table.row<&T::waitForLanding>("waitForLanding", "Keep the height while the subject is in the air.");
    table.row<&T::airRise>("airRise", "How far the subject may rise before it is followed anyway.")
        .in("cm")
        .range(0)
        .onlyWhen("waitForLanding", on);
    table.row<&T::airDrop>("airDrop", "How far it may fall.").in("cm").range(0).onlyWhen("waitForLanding", on);
    table.row<&T::landingSpeed>("landingSpeed", "How fast the height catches up after a landing; 0 is at once.")
        .in("/s")
        .range(0, 1e4)
        .onlyWhen("waitForLanding", on);
}

void describe(Table<ArmSettings> &table)
{
    point<&ArmSettings::offset>(
        table, "offset", "From the pivot to the camera, in the view's frame: negative X is behind, Y right, Z up.");
    table.row<&ArmSettings::side>("side", "Multiplies the offset's Y: at -1 the camera is over the other shoulder.")
        .range(-1, 1);
    table.row<&ArmSettings::firstPerson>("firstPerson", "How far the camera moves to the eye point, after collision.")
        .range(0, 1);
    table.row<&ArmSettings::eyeSocket>(
        "eyeSocket", "A point on the subject's body that is the eye point. The capsule serves while it is missing.");
}

void describe(Table<Feeler> &table)
{
    table.row<&Feeler::pitch>("pitch", "Its angle from the arm; positive points down.").in("°").range(-90, 90);
    table.row<&Feeler::yaw>("yaw", "Its angle to the side of the arm.").in("°").range(-180, 180);
    table
        .row<&Feeler::worldWeight>("worldWeight",
                                   "How hard the level pulls the camera in; the main feeler always uses 1.")
        .range(0, 1);
    table.row<&Feeler::characterWeight>("characterWeight", "How hard other characters pull it in; 0 looks past them.")
        .range(0, 1);
    table.row<&Feeler::radius>("radius", "Its thickness; 0 is a ray.").in("cm").range(0, 1000);
    table.row<&Feeler::interval>("interval", "The pause between its sweeps while it finds nothing.")
        .in("/60 s")
        .range(0, 600);
}

void describe(Table<CollisionSettings> &table)
{
    using T = CollisionSettings;
    const std::vector<std::string> feelers{"feelers"};
    const std::vector<std::string> sweep{"sweep"};
    const std::vector<std::string> either{"feelers", "sweep"};
    table
        .row<&T::type>("type",
                       "Feelers ease away from walls before they block the view; a sweep is one sphere along the arm.")
        .oneOf({"feelers", "sweep", "none"});
    table
        .row<&T::set>("set", "Sides feels to the left and right. Wide also feels farther out, up and down; narrow lets "
                             "the camera come close.")
        .oneOf({"wide", "narrow", "custom", "sides"})
        .onlyWhen("type", feelers);
    table
        .row<&T::customFeelers>("feelers",
                                "Your own feelers. The first is the main one, which is never eased or skipped.")
        .atMost(maxFeelers)
        .onlyWhen("set", {"custom"});
    table.row<&T::predictive>("predictive", "Use the feelers beside the main one.").onlyWhen("type", feelers);
    table.row<&T::pushOut>("pushOut", "The gap kept beyond a feeler's radius.")
        .in("cm")
        .range(0, 1000)
        .onlyWhen("type", feelers);
    seconds<&T::timeIn>(table, "timeIn", "The time constant for moving in ahead of an obstacle.")
        .onlyWhen("type", feelers);
    seconds<&T::timeOut>(table, "timeOut", "The time constant for moving back out.").onlyWhen("type", feelers);
    table.row<&T::radius>("radius", "The sphere's radius.").in("cm").range(0, 1000).onlyWhen("type", sweep);
    table.row<&T::origin>("origin", "Where the sweep starts: the capsule's center, or the pivot without its lag.")
        .oneOf({"center", "pivot"})
        .onlyWhen("type", sweep);
    seconds<&T::delay>(table, "delay", "The wait before moving back out.").onlyWhen("type", sweep);
    table.row<&T::recoverySpeed>("recoverySpeed", "How fast it moves back out; 0 is at once.")
        .in("/s")
        .range(0, 1e4)
        .onlyWhen("type", sweep);
    seconds<&T::maxHidden>(
        table, "maxHidden",
        "How long the level may hide the subject while the eye travels around it. At 0 the eye keeps "
        "sight on every frame, and jumps when it must.");
    table
        .row<&T::characters>("characters",
                             "Whether other characters shorten the arm, or the camera passes through them.")
        .oneOf({"pass", "block"})
        .onlyWhen("type", either);
    seconds<&T::grace>(
        table, "grace",
        "How long something may hide the subject before the camera moves. What touches the camera gets no grace.")
        .onlyWhen("type", either);
    table
        .row<&T::reportBelow>("reportBelow",
                              "Tell the game to hide the subject while less than this fraction of the arm is left.")
        .range(0, 1)
        .onlyWhen("type", either);
}

void describe(Table<LensSettings> &table)
{
    using T = LensSettings;
    table.row<&T::fov>("fov", "The horizontal field of view at 16:9.").in("°").range(minFov, maxFov);
    table.row<&T::focalLength>("focalLength", "Above 0, this and the sensor give the field of view in place of fov.")
        .in("mm")
        .range(0, 1e4);
    table.row<&T::sensorWidth>("sensorWidth", "The width of the sensor's 16:9 picture; 36 is full frame.")
        .in("mm")
        .range(1, 1000);
    table
        .row<&T::aperture>("aperture", "The f-stop: a lower one blurs more of what is out of focus. 0 keeps all sharp.")
        .range(0, 128);
    table.row<&T::focus>("focus", "The depth that is sharp; 0 follows the head of whoever is framed.")
        .in("cm")
        .range(0);
    table.row<&T::focusOn>("focusOn", "A role whose head is sharp, in place of that.").naming(NameKind::Role);
    table.row<&T::pullTo>("pullTo", "A role to pull the focus to; none is whoever is framed.").naming(NameKind::Role);
    table.row<&T::pull>("pull", "How far the focus has gone to it. A curve over modeTime makes a focus pull.")
        .range(0, 1);
    table.row<&T::shiftX>("shiftX", "Slides the picture to the right without turning the camera; 1 is its whole width.")
        .range(-mostShift, mostShift);
    table.row<&T::shiftY>("shiftY", "The same upward, which keeps walls upright.").range(-mostShift, mostShift);
    table.row<&T::roll>("roll", "Tilts the picture; positive lowers the right side.").in("°").range(-180, 180);
    table.row<&T::nearDistance>("near", "The near plane. Larger needs more room around the camera.")
        .in("cm")
        .range(0.01, 1e5);
    table.row<&T::farDistance>("far", "The far plane.").in("cm").range(1);
    table.row<&T::projection>("projection", "Whether things shrink with distance.")
        .oneOf({"perspective", "orthographic"});
    table.row<&T::orthoWidth>("orthoWidth", "The width of the picture at 16:9.")
        .in("cm")
        .range(1)
        .onlyWhen("projection", {"orthographic"});
    table
        .row<&T::orthoNear>("orthoNear",
                            "Its own near plane; below 0 it shows what is behind the camera. None is near.")
        .in("cm")
        .onlyWhen("projection", {"orthographic"});
    table.row<&T::orthoFar>("orthoFar", "Its own far plane; none is far.")
        .in("cm")
        .range(1)
        .onlyWhen("projection", {"orthographic"});
    table.row<&T::keep>("keep", "The angle that stays the same on a screen that is not 16:9.")
        .oneOf({"vertical", "horizontal"});
    table.row<&T::lockAspect>("lockAspect", "Give the picture a fixed shape, with bars.");
    table.row<&T::aspect>("aspect", "That shape, as width over height.")
        .range(0.1, 10)
        .onlyWhen("lockAspect", {"true"});
    table.row<&T::postProcess>("postProcess", "A weight that the game can give its post-processing.").range(0, 1);
    table.row<&T::hold>("hold", "Keep the lens that the view had when the mode began, in place of these settings.");
}

void describe(Table<Mode> &table)
{
    table.row<&Mode::extends>("extends", "A parent mode, whose fields this one inherits.").naming(NameKind::Mode);
    table.row<&Mode::tag>("tag", "A dotted name that gameplay can query, such as Camera.Aim.").asTag();
    table.row<&Mode::stage>("stage", "Where the camera stands, while its pivot's anchor is roles.");
    table.row<&Mode::arm>("arm", "Where the camera sits.");
    table.row<&Mode::lens>("lens", "What the camera sees.");
    table.row<&Mode::pivot>("pivot", "The point that the arm hangs from.");
    table.row<&Mode::lag>("lag", "How the camera trails the subject.");
    table.row<&Mode::collision>("collision", "How the arm shortens.");
    table.row<&Mode::look>("look", "Where the arm points.");
    table.row<&Mode::aim>("aim", "Where the view points.");
    table.row<&Mode::blend>("blend", "How this mode comes in, unless the project's blends say otherwise.");
    table.row<&Mode::modifiers>("modifiers", "How much shakes and modifiers affect this mode.").range(0, 1);
    table
        .row<&Mode::outputs>("outputs",
                             "Named values, such as a focus distance, that blend by share and that the game reads.")
        .keyedBy(NameKind::ModeOutput)
        .declaring();
}

} // namespace jibarm
