#include "runtime/fields/Tables.h"

namespace jibarm {

using namespace rows;

namespace {

template <typename T>
void describeInversion(Table<T> &table)
{
    table.template row<&Inversion::invertX>("invertX", "Swap left and right.");
    table.template row<&Inversion::invertY>("invertY", "Swap up and down.");
}

} // namespace

void describe(Table<DeadZone> &table)
{
    table.row<&DeadZone::lower>("lower", "Tilts below this count as none.").range(0, 1);
    table.row<&DeadZone::upper>("upper", "Tilts above this count as full.").range(0, 1);
    table.row<&DeadZone::shape>("shape", "Radial keeps the direction; axial treats each axis alone.")
        .oneOf({"radial", "axial"});
}

void describe(Table<MouseSettings> &table)
{
    table
        .row<&MouseSettings::degreesPerCount>("degreesPerCount",
                                              "The turn for one count of the mouse, at any frame rate.")
        .in("°")
        .range(0, 10);
    table.row<&MouseSettings::sensitivity>("sensitivity", "Multiplies each axis.").range(0, 10).labeled({"X", "Y"});
    describeInversion(table);
}

void describe(Table<StickSettings> &table)
{
    using T = StickSettings;
    table.row<&T::yawRate>("yawRate", "The turn at full tilt and a sensitivity of 1.").in("°/s").range(0, 1e4);
    table.row<&T::pitchRate>("pitchRate", "The same, up and down.").in("°/s").range(0, 1e4);
    table.row<&T::level>("level", "Sensitivity, from 0.5 at level 1 through 1 at level 4 to 2.5 at level 10.")
        .range(1, 10);
    table.row<&T::aimLevel>("aimLevel", "Sensitivity while aiming, from 0.25 through 0.5 at level 4 to 1.1.")
        .range(1, 10);
    table.row<&T::aimTag>("aimTag", "Modes with this tag count as aiming, by their share.").asTag();
    describeInversion(table);
    table.row<&T::deadZone>("deadZone", "The look stick's dead zone.");
}

void describe(Table<MoveSettings> &table)
{
    table.row<&MoveSettings::diagonalBoost>("diagonalBoost",
                                            "Strengthen diagonals by up to a fifth, never beyond full tilt.");
    table.row<&MoveSettings::deadZone>("deadZone", "The move stick's dead zone.");
}

void describe(Table<InputContext> &table)
{
    table.row<&InputContext::priority>("priority", "Of the active contexts that bind a control, the highest gets it.")
        .range(-1e6, 1e6);
    table.row<&InputContext::active>("active", "Active from the start.");
    table
        .row<&InputContext::bindings>("bindings",
                                      "Each control, such as W or MouseRight, and the action that it presses.")
        .naming(NameKind::Action);
}

void describe(Table<ActionEffect> &table)
{
    using T = ActionEffect;
    table.row<&T::when>("when", "A press has these effects only while this condition holds.");
    table.row<&T::mode>("override", "A mode to use while the action is held.").naming(NameKind::Mode);
    table.row<&T::modifier>("modifier", "A modifier to run while the action is held.").naming(NameKind::Modifier);
    table.row<&T::toggle>("toggle", "The mode and the modifier last until the next press instead.");
    table.row<&T::set>("set", "Parameters to set.").keyedBy(NameKind::Parameter);
    table.row<&T::add>("add", "Amounts to add to parameters, such as one notch of zoom.").keyedBy(NameKind::Parameter);
    table.row<&T::cycle>("cycle", "A choice or flag to move to its next value.").naming(NameKind::Parameter);
    table.row<&T::shake>("shake", "A shake to play.").naming(NameKind::Shake);
    table.row<&T::sequence>("sequence", "A sequence to play. While it plays, a press goes on to its next shot.")
        .naming(NameKind::Sequence);
    table
        .row<&T::lock>(
            "lock",
            "Lock on to the target nearest the middle of the view and let go, or switch to the next one at a side.")
        .oneOf({"none", "toggle", "left", "right"});
}

void describe(Table<InputSettings> &table)
{
    using T = InputSettings;
    table.row<&T::mouse>("mouse", "Looking with a mouse.");
    table.row<&T::stick>("stick", "Looking with a stick.");
    table.row<&T::move>("move", "Moving.");
    table.row<&T::actions>("actions", "The project's own actions, and what the camera does when any action is pressed.")
        .keyedBy(NameKind::Action)
        .declaring();
    table.row<&T::contexts>("contexts", "Sets of bindings that can be switched on and off.")
        .keyedBy(NameKind::Context)
        .declaring();
}

} // namespace jibarm
