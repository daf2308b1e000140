#include "runtime/fields/Tables.h"

namespace jibarm {

using namespace rows;

namespace {

template <auto member, typename T>
void limit(Table<T> &table, const char *key, const char *unit, const char *help)
{
    table.template row<member>(key, help).in(unit).range(0);
}

template <typename T>
void describeBudgets(Table<T> &table)
{
    table.template row<&T::clipping>("clipping", "How many frames of a take may have a view that is not clear.")
        .range(0, 1e6);
    table.template row<&T::falls>("falls", "How often the character may fall out of the level.").range(0, 1e6);
    seconds<&T::occlusion>(table, "occlusion", "The longest that the subject may be hidden.");
    seconds<&T::offscreen>(table, "offscreen", "The longest that a following camera may face away from the subject.");
    limit<&T::pop>(table, "pop", "cm", "The farthest that the view may jump, cuts and teleports aside.");
    limit<&T::popAngle>(table, "popAngle", "°", "The most that its rotation or its FOV may jump.");
    limit<&T::turnRate>(table, "turnRate", "°/s", "The fastest that the camera may turn the view by itself.");
    limit<&T::acceleration>(table, "acceleration", "cm/s²", "The hardest that the view may start, stop or swerve.");
    limit<&T::fovRate>(table, "fovRate", "°/s", "The fastest that the FOV may change.");
    limit<&T::fpsDistance>(table, "fpsDistance", "cm", "How far apart the views at 30, 60 and 144 fps may be.");
    limit<&T::fpsAngle>(table, "fpsAngle", "°", "How much their rotations or FOVs may differ.");
    limit<&T::traceDistance>(table, "traceDistance", "cm", "How far the view may be from the accepted trace.");
    limit<&T::traceAngle>(table, "traceAngle", "°", "How much its rotation or its FOV may differ from that trace.");
}

} // namespace

void describe(Table<Budgets> &table)
{
    describeBudgets(table);
}

void describe(Table<TakeBudgets> &table)
{
    describeBudgets(table);
}

} // namespace jibarm
