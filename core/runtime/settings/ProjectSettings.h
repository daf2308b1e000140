#pragma once

#include "runtime/settings/AuditSettings.h"
#include "runtime/settings/Budgets.h"
#include "runtime/settings/CharacterSettings.h"
#include "runtime/settings/InputSettings.h"
#include "runtime/settings/LevelSettings.h"
#include "runtime/settings/Mode.h"

namespace jibarm {

struct BlendRule : Blend
{
    Ref from{"*"};
    Ref to{"*"};
};

/// A level given in place, or the id of a level asset.
struct LevelChoice
{
    Ref id;
    std::optional<LevelSettings> inlined;
};

struct ReducedMotionSettings
{
    bool enabled = false;
    double shakes = 0.2;
    double fov = 0.25;
    double restFov = 80;
};

struct NetworkSettings
{
    bool enabled = false;
    double interval = 0.1;
    double distance = 100;
    double keepAlive = 2;
};

struct TargetingSettings
{
    Ref mode;
    Ref parameter;
    double fadeTime = 0.5;
    double range = 2000;
    double loseAfter = 3;
};

enum class RuleLevel { Off, Warning, Error };

struct ExportSettings
{
    std::string folder;
    bool onSave = false;
};

struct ProjectSettings
{
    Ref defaultMode;
    Ref graph;
    LevelChoice level;
    bool guard = true;
    std::vector<BlendRule> blends;
    Map<Parameter> parameters;
    CharacterSettings character;
    InputSettings input;
    ReducedMotionSettings reducedMotion;
    int shakePriority = 127;
    NetworkSettings network;
    TargetingSettings targeting;

    // For the tools; exports leave these out.
    Map<RuleLevel> rules;
    ExportSettings exporting;
    Budgets budgets;
    AuditSettings audit;
};

} // namespace jibarm
