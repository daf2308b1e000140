#pragma once

#include "runtime/fields/Codec.h"
#include "runtime/host/Subject.h"
#include "runtime/settings/Effects.h"
#include "runtime/settings/Graph.h"
#include "runtime/settings/PlayerOptions.h"
#include "runtime/settings/Sequence.h"

// The field table. Reading, writing, validation, the inspector and the format reference all come from these rows,
// and each default from the struct that a row points into.

namespace jibarm {

void describe(Table<CurveKey> &table);
void describe(Table<Curve> &table);
void describe(Table<Blend> &table);
void describe(Table<Mode> &table);
void describe(Table<AimSettings> &table);
void describe(Table<RecenterSettings> &table);
void describe(Table<LockOnSettings> &table);
void describe(Table<TargetingSettings> &table);
void describe(Table<StageSettings> &table);
void describe(Table<Sequence> &table);
void describe(Table<SequenceShot> &table);
void describe(Table<SequenceCue> &table);
void describe(Table<RoleSettings> &table);
void describe(Table<Graph> &table);
void describe(Table<Shake> &table);
void describe(Table<ModifierSettings> &table);
void describe(Table<InputSettings> &table);
void describe(Table<Parameter> &table);
void describe(Table<LevelSettings> &table);
void describe(Table<Zone> &table);
void describe(Table<Rail> &table);
void describe(Table<PlacedCamera> &table);
void describe(Table<Dummy> &table);
void describe(Table<MovingPlatform> &table);
void describe(Table<MoverSettings> &table);
void describe(Table<ModelSettings> &table);
void describe(Table<CarSettings> &table);
void describe(Table<FlierSettings> &table);
void describe(Table<Budgets> &table);
void describe(Table<TakeBudgets> &table);
void describe(Table<AcceptedPlace> &table);
void describe(Table<AuditSettings> &table);
void describe(Table<ProjectSettings> &table);
void describe(Table<TargetBlend> &table);
void describe(Table<FadeRequest> &table);
void describe(Table<ColorScaleRequest> &table);
void describe(Table<ViewOffset> &table);
void describe(Table<PlayerOptions> &table);
void describe(Table<Platform> &table);
void describe(Table<Subject> &table);

namespace rows {

inline constexpr double longestTime = 86'400;
inline const std::vector<std::string> xyz{"X", "Y", "Z"};
inline const std::vector<std::string> angles{"Pitch", "Yaw", "Roll"};
inline const std::vector<std::string> rgb{"R", "G", "B"};
inline const std::vector<std::string> lineSides{"auto", "left", "right"};
inline const std::vector<std::string> bodyKinds{"walker", "car", "flier"};

template <auto member, typename T>
Field &seconds(Table<T> &table, const char *key, const char *help)
{
    return table.template row<member>(key, help).in("s").range(0, longestTime);
}

template <auto member, typename T>
Field &point(Table<T> &table, const char *key, const char *help)
{
    return table.template row<member>(key, help).in("cm").labeled(xyz);
}

template <auto member, typename T>
Field &rotation(Table<T> &table, const char *key, const char *help)
{
    return table.template row<member>(key, help).in("°").labeled(angles);
}

/// For any record with `shape` and `exponent`.
template <typename T>
void easing(Table<T> &table)
{
    table.template row<&T::shape>("shape", "How the weight rises: in starts slowly, out ends slowly, smooth does both.")
        .oneOf({"linear", "in", "out", "in_out", "smooth", "root"});
    table.template row<&T::exponent>("exponent", "How strong the easing is; 1 is linear, and 0 counts as 1.")
        .range(0, 100)
        .onlyWhen("shape", {"in", "out", "in_out", "root"});
}

template <typename T>
void blend(Table<T> &table)
{
    seconds<&T::time>(table, "time", "How long the blend takes; 0 cuts.");
    easing(table);
}

/// A blend between two modes.
template <typename T>
void modeBlend(Table<T> &table)
{
    blend(table);
    table
        .template row<&T::path>("path",
                                "Move in a straight line, or around the pivot so as not to pass through the subject.")
        .oneOf({"straight", "around"});
}

template <typename T>
void modifierOptions(Table<T> &table)
{
    table.template row<&T::enabled>("enabled", "Run from the start.");
    table.template row<&T::priority>("priority", "Modifiers run from the lowest number to the highest.").range(0, 255);
    table.template row<&T::exclusive>("exclusive", "Refuse to share its priority.");
    seconds<&T::timeIn>(table, "timeIn", "How long it takes to reach full strength.");
    seconds<&T::timeOut>(table, "timeOut", "How long it takes to die away.");
}

inline constexpr const char *upHelp =
    "Its up direction, of any length: the axis of its capsule, and the up of its camera.";

template <typename T>
void body(Table<T> &table)
{
    point<&T::position>(table, "position", "Where it is; for a subject, the capsule's center.");
    rotation<&T::rotation>(table, "rotation", "The way that it faces.");
    table.template row<&T::radius>("radius", "Its capsule's radius; 0 is the project's.").in("cm").range(0, 1e4);
    table.template row<&T::halfHeight>("halfHeight", "Its capsule's half-height; 0 is the project's.")
        .in("cm")
        .range(0, 1e4);
    table.template row<&T::object>("object", "The game's number for it in collision, such as #17.");
    table.template row<&T::up>("up", upHelp).labeled(xyz);
}

template <typename T>
void subject(Table<T> &table)
{
    body(table);
    table.template row<&T::velocity>("velocity", "Gives the parameter speed.").in("cm/s").labeled(xyz);
    table.template row<&T::grounded>("grounded", "Whether it stands on the ground.");
    point<&T::eyeOffset>(table, "eyeOffset", "Its first-person eye from its center, in world axes.");
    table.template row<&T::platform>("platform", "The moving thing that it stands on.");
}

} // namespace rows

} // namespace jibarm
