#include "runtime/fields/Tables.h"

// What a game hands to its camera.

namespace jibarm {

using namespace rows;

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

void describe(Table<DeviceOptions> &table)
{
    table.row<&DeviceOptions::sensitivity>("sensitivity", "Multiplies the project's.")
        .range(0, 100)
        .labeled({"X", "Y"});
    table.row<&DeviceOptions::invertX>("invertX", "Turn the project's left and right around.");
    table.row<&DeviceOptions::invertY>("invertY", "Turn the project's up and down around.");
}

void describe(Table<PlayerOptions> &table)
{
    using T = PlayerOptions;
    table.row<&T::mouse>("mouse", "Looking by mouse.");
    table.row<&T::stick>("stick", "Looking by stick.");
    table.row<&T::aiming>("aiming", "Multiplies both while a mode with the project's aim tag shows.").range(0, 100);
    table.row<&T::lookDeadZone>("lookDeadZone", "The tilt at which the look stick starts; none is the project's.")
        .range(0, 0.9);
    table.row<&T::moveDeadZone>("moveDeadZone", "The same for the move stick.").range(0, 0.9);
    table.row<&T::fovScale>("fovScale", "Multiplies the modes' fields of view.").range(0.25, 2);
    table.row<&T::shakeScale>("shakeScale", "Multiplies every shake.").range(0, 10);
}

void describe(Table<Platform> &table)
{
    table.row<&Platform::id>("id", "Tells it from other platforms, such as #17.");
    point<&Platform::position>(table, "position", "Where it is.");
    rotation<&Platform::rotation>(table, "rotation", "The way that it faces.");
}

void describe(Table<Subject> &table)
{
    subject(table);
}

} // namespace jibarm
